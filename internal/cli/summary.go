package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// summaryListed is the length of a summary's lists.
const summaryListed = 10

type summaryFlags struct {
	clusterProject string
	full           bool
	previous       string
	// known is the summary that a job has worked out, or nil.
	known *report.Summary
}

func (a *App) summaryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "summary CRAWL",
		Short:   "Print the summary of a stored crawl",
		Example: "  crawlgauge summary latest --full\n  crawlgauge summary latest:example.com --group-by first-directory --hide noindex",
		Args:    arguments, ValidArgsFunction: a.completeCrawl(),
	}
	var f summaryFlags
	view := bindView(cmd)
	cmd.Flags().BoolVar(&f.full, "full", false, "Add all structure analyses: anchors, redirect chains, duplicates, parameters and more.")
	cmd.Flags().StringVar(&f.previous, "previous", "", "Show trends since this `CRAWL`. Otherwise the crawl's own --previous applies; none turns that off.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.reading(cmd.Context(), args[0], view, func(c *workspace.Crawl) error { return a.printSummary(cmd.Context(), c, f) })
	}
	return cmd
}

func (a *App) printSummary(ctx context.Context, c *workspace.Crawl, f summaryFlags) (err error) {
	options := report.OverviewOptions{Listed: summaryListed, Full: f.full, Summary: f.known}
	previous, err := a.openPrevious(ctx, c, f.previous)
	if err != nil {
		return err
	}
	if previous != nil {
		defer func() { err = cmp.Or(err, previous.Close()) }()
		options.Previous = previous.Crawl
		if f.previous == "" {
			if err := a.workspace().StoreComparison(ctx, c, previous); err != nil {
				return err
			}
		}
	}
	overview, err := report.NewOverview(ctx, c.Crawl, options)
	if err != nil {
		return err
	}
	overview.ClusterProject = f.clusterProject
	return a.print(overview, func(p *termtext.Printer) { terminal.Overview(p, overview, f.full) })
}
