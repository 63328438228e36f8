package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// logJob is what a command wants from logs, besides what the flags say.
type logJob struct {
	// Crawl, unless nil, is joined to the logs, and gives the URL groups and the robots.txt.
	Crawl *workspace.Crawl
	// Groups and Rules, unless nil, replace those of the crawl.
	Groups *setup.Setup
	Rules  *botload.Rules
	// Listed and Spool are as in botload.Options. The caller closes the spool.
	Listed int
	Spool  bool
}

// readLogs makes one pass over the logs, showing its progress.
func (a *App) readLogs(ctx context.Context, f *logFlags, job logJob) (*botload.Result, error) {
	o, err := a.logOptions(f)
	if err != nil {
		return nil, err
	}
	inputs, err := accesslog.Find(f.files, a.Stdin)
	if err != nil {
		return nil, err
	}
	o.Groups, o.Listed, o.Spool = job.Groups, job.Listed, job.Spool
	var crawl *analyze.Crawl
	if job.Crawl != nil {
		crawl, o.Groups = job.Crawl.Crawl, cmp.Or(o.Groups, job.Crawl.Setup)
	}
	if o.Site, err = botload.NewSite(ctx, crawl, job.Rules); err != nil {
		return nil, err
	}
	if slices.Contains(f.files, "-") && terminalWidth(a.Stdin) > 0 {
		a.notice("Reading a log from the keyboard; end it with Ctrl-D.")
	}
	d := a.display()
	defer d.status()
	o.Progress = d.readingLogs(inputs, f.verify)
	return botload.Read(ctx, inputs, o)
}

// readingLogs returns a function that shows how many bytes of the inputs were read.
func (d *display) readingLogs(inputs []accesslog.Input, thenDNS bool) func(int64) {
	const redraw = 100 * time.Millisecond
	var total int64
	for _, in := range inputs {
		total += in.Size
	}
	if slices.ContainsFunc(inputs, func(in accesslog.Input) bool { return in.Size == 0 && !in.Swept }) {
		total = 0
	}
	start := time.Now()
	last, gap := start, 5*plainGap
	return func(read int64) {
		ended := thenDNS && total > 0 && read >= total
		if since := time.Since(last); d.live && since < redraw && !ended || !d.live && since < gap {
			return
		}
		last, gap = time.Now(), min(2*gap, maxPlainGap)
		line := fmt.Sprintf("%s Reading logs: %s", clock(time.Since(start)), termtext.Bytes(read))
		if ended {
			line = "Verifying the bots' addresses by DNS…"
		} else if total > 0 {
			line += fmt.Sprintf(" of %s (%d%%)", termtext.Bytes(total), min(100*read/total, 100))
		}
		if d.live {
			d.status(line)
		} else {
			d.notice(line)
		}
	}
}
