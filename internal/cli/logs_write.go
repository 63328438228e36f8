package cli

import (
	"context"
	"io"

	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/report/logview"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func (a *App) writeLogs(ctx context.Context, r *botload.Result, f *logsFlags) error {
	switch o := f.out; o.format {
	case textFormat, jsonFormat:
		return a.writeOutput(ctx, o.output, func(w io.Writer) error {
			return a.printTo(w, r, func(p *termtext.Printer) {
				terminal.Logs(p, r, o.layout)
				terminal.NextSteps(p, f.nextSteps(r))
			})
		})
	case htmlFormat:
		return a.writeLogReport(ctx, r, o)
	default:
		a.logNotes(r)
		if omitted := o.table.Omitted(r); omitted > 0 && o.listed == 0 {
			a.notice("The table has the costliest rows and lacks at least %s more; --since, --until or --log-host narrow the logs.", termtext.Number(omitted))
		}
		return a.writeTable(ctx, &o.tableFlags, o.writer, func(w io.Writer) (int, error) { return o.writer.LogTable(ctx, w, r, o.table) })
	}
}

// logNotes tells what a result has to say, where the output has no place for it.
func (a *App) logNotes(r *botload.Result) {
	if r.SkippedLines > 0 {
		a.notice("%s of the logs could not be read; crawlgauge logs FILE shows samples.", termtext.Count(int(r.SkippedLines), "line"))
	}
	for _, note := range logview.AllNotes(r) {
		a.notice("%s", note)
	}
}

// replayNotes is logNotes for logs that rules are replayed on. The savings repeat what matters of the notes on the crawl.
func (a *App) replayNotes(r *botload.Result) {
	read := *r
	read.Crawl = nil
	a.logNotes(&read)
}

func (a *App) writeLogReport(ctx context.Context, r *botload.Result, o *logOutput) error {
	result := reportWritten{File: o.output}
	err := a.writeOutput(ctx, o.output, func(w io.Writer) (err error) {
		result.Bytes, err = htmlreport.WriteLogs(w, r, o.report)
		return err
	})
	if err != nil || !o.toFile() {
		return err
	}
	return a.print(result, func(p *termtext.Printer) {
		terminal.LogsHeadline(p, r)
		a.notice("Wrote the report to %s (%s)", result.File, termtext.Bytes(result.Bytes))
	})
}
