package cli

import (
	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func (a *App) listCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the crawls in the data folder, newest first",
		Args:  arguments, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			w := a.workspace()
			listing, err := w.List(cmd.Context())
			if err != nil {
				return err
			}
			for _, problem := range listing.Problems {
				a.notice("%s", problem)
			}
			return a.print(listing, func(p *termtext.Printer) {
				if len(listing.Crawls) == 0 {
					a.notice("There is no crawl in %s yet. Try crawlgauge demo, or crawlgauge crawl URL.", w.Dir)
					return
				}
				terminal.List(p, listing.Crawls)
			})
		},
	}
}
