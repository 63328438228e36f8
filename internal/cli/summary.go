package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// summaryListed is the length of a summary's lists.
const summaryListed = 10

func (a *App) summaryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "summary CRAWL",
		Short:   "Print the summary of a stored crawl",
		Example: "  crawlgauge summary latest\n  crawlgauge summary latest:example.com --hide noindex --json",
		Args:    arguments, ValidArgsFunction: a.completeCrawl(),
	}
	view := bindView(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.printSummary(cmd.Context(), args[0], view) }
	return cmd
}

func (a *App) printSummary(ctx context.Context, ref string, view *viewFlags) error {
	return a.reading(ctx, ref, view, func(c *workspace.Crawl) error {
		summary, err := report.Summarize(ctx, c.Crawl, summaryListed)
		if err != nil {
			return err
		}
		return a.print(summary, func(p *termtext.Printer) { terminal.Summary(p, summary) })
	})
}
