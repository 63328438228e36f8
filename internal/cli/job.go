package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// runJob runs a crawl, and prints its summary however it ends.
func (a *App) runJob(ctx context.Context, job workspace.Job, gate *gateFlags, run runner) error {
	job.Listed = summaryListed
	result, err := a.watchJob(ctx, job, run)
	if err != nil {
		return err
	}
	if result.Ending == store.Interrupted || ctx.Err() != nil {
		// Whoever stopped it, be it in the analysis, wants the prompt back, not a comparison.
		ctx := context.WithoutCancel(ctx)
		flags := summaryFlags{previous: "none", known: result.Summary}
		err := a.reading(ctx, result.Path, nil, func(c *workspace.Crawl) error { return a.printSummary(ctx, c, flags) })
		return cmp.Or(err, exitWith(exitSignaled, ""))
	}
	return a.conclude(ctx, result, gate)
}

// watchJob runs a crawl under the progress display. Without an error, the crawl is analysed.
func (a *App) watchJob(ctx context.Context, job workspace.Job, run runner) (workspace.Result, error) {
	// Without a browser no folder is made and no file reopened.
	if s, err := a.workspace().Build(job.Values, job.Proxies); err == nil {
		if err := crawl.CheckBrowser(s, a.chromium()); err != nil {
			return workspace.Result{}, err
		}
	}
	d := a.display()
	job.Options = crawl.Options{Hosts: pace.NewHosts(), Network: a.Network, Chromium: a.chromium(), Progress: d.progress, Notice: d.notice}
	job.Began = func(path, scope string) { d.notice("Crawling " + scope); d.notice("Saving to " + path) }
	job.Analysing = d.analysing
	d.status("Connecting…")
	result, err := run(ctx, job)
	d.status()
	resume := "crawlgauge resume " + termtext.Word(result.Path)
	switch {
	case err != nil && result.Path != "":
		err = fmt.Errorf("%w, then go on with: %s", err, resume)
	case err != nil && ctx.Err() != nil:
		err = exitWith(exitSignaled, "stopped before the crawl began, so there was nothing to save")
	case err == nil && !result.Analysed:
		err = exitWith(exitSignaled, "stopped with everything saved; crawlgauge summary shows it, and to go on: %s", resume)
	}
	return result, err
}

// conclude prints the summary of a crawl that has ended by itself, and decides the exit code.
func (a *App) conclude(ctx context.Context, result workspace.Result, gate *gateFlags) error {
	return a.reading(ctx, result.Path, nil, func(c *workspace.Crawl) error {
		if err := a.printSummary(ctx, c, summaryFlags{known: result.Summary}); err != nil {
			return err
		}
		if err := checkEnding(ctx, c, result.Path); err != nil {
			return err
		}
		return a.applyGate(ctx, gate, c)
	})
}

// checkEnding fails a crawl that the site shut out or did not answer.
func checkEnding(ctx context.Context, c *workspace.Crawl, path string) error {
	if c.Info.Ending == store.Blocked || c.Info.Ending == store.Unreachable {
		return fmt.Errorf("%s, then go on with: crawlgauge resume %s", c.Info.Note, termtext.Word(path))
	}
	if len(c.Setup.List) > 0 {
		return checkAnswered(ctx, c)
	}
	return nil
}

// checkAnswered fails a list of which nothing answered. Any other crawl has at least its entry page.
func checkAnswered(ctx context.Context, c *workspace.Crawl) error {
	answered, detail := false, "the crawl stopped first"
	err := c.EachRow(ctx, func(row *store.Row) {
		if answered = answered || row.State == page.Fetched; row.URL == c.Info.Start && row.Detail != "" {
			detail = row.Detail
		}
	})
	if err != nil || answered {
		return err
	}
	return fmt.Errorf("no URL of the list answered (%s: %s); check the addresses, and export pages for each one's reason", c.Info.Start.Display(), detail)
}
