package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// analysisGrace is how long the analysis may go on after a stop, which then takes under two seconds in
// all. A crawl too large for that is analysed when it is next opened.
const analysisGrace = 1200 * time.Millisecond

// Job asks for a crawl.
type Job struct {
	Values setup.Values
	// Proxies are the named ones of the config.
	Proxies map[string]string
	// Output is the file of a new crawl. Without one it goes in the data folder.
	Output string
	// Date, unless zero, is recorded as the start of a new crawl. It is for samples.
	Date time.Time
	// Options.Previous is filled in from the settings.
	crawl.Options
	// Claim, unless nil, is told the id of a new crawl before its file is made, and again if that id turns
	// out to be taken. It may say so itself with store.ErrExists; any other error ends the job.
	Claim func(id string) error
	// Began, unless nil, is told the file and scope before the first level. Analysing is told when
	// the analysis begins and when it is done.
	Began     func(path, scope string)
	Analysing func(done bool)
	// OnWorker says that a worker with the label that the settings ask for runs it.
	OnWorker bool
	// Listed, unless 0, asks for the summary, with lists of this length. It is worked out while the disk is awaited.
	Listed int
}

// Result is how a job ended.
type Result struct {
	// Path is empty when the job ended before it had a file.
	Path   string
	Ending store.Ending
	Note   string
	// Analysed is false when a stop left no time for the analysis.
	Analysed bool
	// Summary is nil unless the job asked for it and there was time.
	Summary *report.Summary
}

// Crawl runs a new crawl and analyses it. When ctx ends it stops, saved.
func (w *Workspace) Crawl(ctx context.Context, job Job) (Result, error) {
	s, err := w.Build(job.Values, job.Proxies)
	if err != nil {
		return Result{}, err
	}
	// The file must not be taken for "latest", a flag or a stored crawl when it is named again.
	if strings.HasPrefix(job.Output, "latest") || strings.HasPrefix(job.Output, "-") || w.isID(job.Output) {
		job.Output = "." + string(filepath.Separator) + job.Output
	}
	if err := w.prepare(job.Output); err != nil {
		return Result{}, err
	}
	closePrevious, err := w.openPrevious(ctx, &job, s, job.Output)
	if err != nil {
		return Result{}, err
	}
	defer closePrevious()
	started := cmp.Or(job.Date, time.Now())
	var entry crawl.Entry
	crawler, s, err := w.reach(&job, func(c *crawl.Crawler, _ *setup.Setup) (err error) {
		entry, err = c.Enter(ctx)
		return err
	})
	if err != nil {
		return Result{}, err
	}
	defer crawler.Close()
	info := store.Info{
		Name:  cmp.Or(s.Name, entry.Page.Host()+started.Format(" 2006-01-02")),
		Start: entry.Start, Entry: entry.Page, Settings: job.Values.Stored(), Started: started,
	}
	var file *store.File
	if job.Output == "" {
		file, err = w.create(context.WithoutCancel(ctx), info, job.Claim)
	} else {
		file, err = store.Create(context.WithoutCancel(ctx), job.Output, info)
	}
	if err != nil {
		return Result{}, err
	}
	return w.run(ctx, job, s, crawler, file, info)
}

// prepare finds out before the first request whether the crawl can be stored.
func (w *Workspace) prepare(output string) error {
	if output == "" {
		if err := os.MkdirAll(w.Dir, 0o700); err != nil {
			return fmt.Errorf("cannot make the data folder (%w); name another with --data-dir, or a file with -o", err)
		}
		return nil
	}
	if stat, err := os.Stat(output); err == nil && stat.IsDir() {
		return fmt.Errorf("%s is a folder; -o takes the name of a new file", output)
	} else if err == nil {
		return fmt.Errorf("%s %w", output, store.ErrExists)
	}
	if stat, err := os.Stat(filepath.Dir(output)); err != nil || !stat.IsDir() {
		return fmt.Errorf("there is no folder %s; create it first", filepath.Dir(output))
	}
	return nil
}

// Stored returns the settings and description of a crawl, for a caller that must supply its secrets again.
func (w *Workspace) Stored(ctx context.Context, path string) (setup.Values, store.Info, error) {
	info, err := readInfo(ctx, path)
	if err != nil {
		return setup.Values{}, info, err
	}
	values, err := setup.FromStored(info.Settings)
	return values, info, err
}

// Retryable reports whether a crawl has failed sitemaps, so that it is worth resuming though it is complete.
func (w *Workspace) Retryable(ctx context.Context, path string) (bool, error) {
	file, err := store.Open(ctx, path)
	if err != nil {
		return false, err
	}
	sitemaps, err := file.Sitemaps(ctx)
	return sitemaps.Retryable(), errors.Join(err, file.Close())
}

// Resume continues a crawl. The job's values are its stored ones with any changes.
func (w *Workspace) Resume(ctx context.Context, path string, job Job) (Result, error) {
	s, err := w.Build(job.Values, job.Proxies)
	if err != nil {
		return Result{}, err
	}
	// Trends can do without a previous crawl that has been deleted since. Conditional requests cannot.
	if s.Conditional {
		closePrevious, err := w.openPrevious(ctx, &job, s, path)
		if err != nil {
			return Result{}, err
		}
		defer closePrevious()
	}
	file, err := store.OpenToWrite(ctx, path)
	if err != nil {
		return Result{}, err
	}
	info, err := file.Info(ctx)
	if err == nil {
		err = file.Reopen(ctx, cmp.Or(s.Name, info.Name), job.Values.Stored())
	}
	if err != nil {
		return Result{}, errors.Join(err, file.Close())
	}
	crawler := crawl.New(s, job.Options)
	defer crawler.Close()
	return w.run(ctx, job, s, crawler, file, info)
}

// run crawls into a file, analyses it and closes it.
func (w *Workspace) run(ctx context.Context, job Job, s *setup.Setup, crawler *crawl.Crawler, file *store.File, info store.Info) (result Result, err error) {
	result.Path = file.Path()
	defer func() { err = cmp.Or(err, file.Close()) }()
	if s.WorkerLabel != "" && !job.OnWorker && job.Notice != nil {
		job.Notice("This machine runs the crawl itself, so --worker-label has no effect.")
	}
	if job.Began != nil {
		job.Began(file.Path(), scope.New(s, info.Entry).Describe())
	}
	if err := crawler.Run(ctx, file); err != nil {
		return result, err
	}
	if info, err = file.Info(context.WithoutCancel(ctx)); err != nil {
		return result, err
	}
	result.Ending, result.Note = info.Ending, info.Note
	if job.Analysing != nil {
		job.Analysing(false)
		defer job.Analysing(true)
	}
	graced, cancel := withGrace(ctx, analysisGrace)
	defer cancel()
	c, err := w.derive(graced, file, s, false)
	if result.Analysed = err == nil; result.Analysed && job.Listed > 0 {
		file.FoldLog()
		result.Summary, _ = report.Summarize(graced, c, job.Listed) // Whoever needs it tries again, and learns why not.
	}
	if previous := job.Values.Get("previous"); err == nil && len(previous) > 0 && previous[0] != "" {
		if err = file.Close(); err == nil && ctx.Err() == nil {
			err = w.StoreComparisonAt(graced, result.Path, previous[0])
		}
	}
	if err != nil && graced.Err() == nil {
		return result, err
	}
	return result, nil
}

// withGrace returns a context that ends some time after ctx does.
func withGrace(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	graced, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return graced, func() {
		stop()
		cancel()
	}
}
