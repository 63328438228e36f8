package cli

import (
	"cmp"
	"math"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (a *App) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain CRAWL URL",
		Short: "Say why a URL is in a crawl, or missing from it",
		Long: "Say why a URL is in a crawl or missing from it: the deciding setting or robots.txt line, the shortest\n" +
			"click path, who links to it, its redirects and canonical. The URL may be a path, and one the crawl never saw.",
		Example: "  crawlgauge explain latest /shoes/red",
		Args:    arguments, ValidArgsFunction: a.completeCrawl(),
	}
	view := bindView(cmd)
	cmd.Flags().Int("limit", summaryListed, "Name at most `N` of the URLs that link to it; 0 is all.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		limit, err := listLimit(cmd, false)
		if err != nil {
			return err
		}
		return a.reading(cmd.Context(), args[0], view, func(c *workspace.Crawl) error {
			u, err := report.ResolveURL(c.Crawl, args[1])
			if err != nil {
				return usage(err)
			}
			explanation, err := report.Explain(cmd.Context(), c.Crawl, u, cmp.Or(limit, math.MaxInt32))
			if err != nil {
				return err
			}
			return a.print(explanation, func(p *termtext.Printer) { terminal.Explanation(p, explanation) })
		})
	}
	return cmd
}
