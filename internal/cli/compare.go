package cli

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (a *App) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Show what changed between two crawls",
		Long: "Show what changed between two crawls: figures, URLs and findings. Both are judged by the new crawl's\n" +
			"thresholds, mutes and filters. What one crawl did not reach is counted apart, never as gone or fixed.",
		Example: "  crawlgauge compare last-month.crawl latest\n" +
			"  crawlgauge compare latest:example.com latest:staging.example.com --map-host example.com=staging.example.com",
		Args: arguments,
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			return a.completeCrawl()(cmd, args[min(len(args), 1):], typed)
		},
	}
	view, mapHosts := bindView(cmd), bindMapHosts(cmd)
	cmd.Flags().Int("limit", 0, "List at most `N` URLs or findings of each sort; 0 is all. Otherwise text has 10 and JSON has all.")
	var output string
	bindOutput(cmd, &output)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var o report.CompareOptions
		if o.MapHosts, err = setup.ParseHostMaps(*mapHosts); err != nil {
			return err
		}
		if o.Listed, err = listLimit(cmd, !a.json); err != nil {
			return err
		}
		ctx := cmd.Context()
		return a.reading(ctx, args[1], view, func(newer *workspace.Crawl) error {
			older, err := a.workspace().OpenBeside(ctx, args[0], newer)
			if err != nil {
				return err
			}
			c, err := report.Compare(ctx, older.Crawl, newer.Crawl, o)
			if err := cmp.Or(err, older.Close()); err != nil {
				return err
			}
			return a.writeOutput(ctx, output, func(w io.Writer) error {
				return a.printTo(w, c, func(p *termtext.Printer) { terminal.Comparison(p, c) })
			})
		})
	}
	return cmd
}

func bindMapHosts(cmd *cobra.Command) *[]string {
	return cmd.Flags().StringArray("map-host", nil, "Take the hosts `A=B` for one, such as staging and production, whichever crawl is on which.")
}
