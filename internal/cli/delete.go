package cli

import (
	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// deletion is the result of delete.
type deletion struct {
	Deleted string `json:"deleted"`
}

func (a *App) deleteCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "delete CRAWL",
		Short: "Delete a stored crawl",
		Long:  "Delete a stored crawl. A crawl that is running, and a file that is no crawl, are left alone.",
		Args:  arguments, ValidArgsFunction: a.completeCrawl(),
		RunE: func(cmd *cobra.Command, args []string) error {
			path, err := a.workspace().Delete(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return a.print(deletion{path}, func(p *termtext.Printer) { p.Line(termtext.Text("Deleted " + path)) })
		},
	}
}
