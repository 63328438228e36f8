package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (a *App) migrationCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migration CRAWL",
		Short: "Say what became of each old URL in a list crawl",
		Long: "Say what became of each URL of a crawl made with --list: which are lost, sent to the home page or kept\n" +
			"out of search, and which take a temporary redirect or several. With -o or --format it writes a row for each.",
		Example: "  crawlgauge crawl --list old-urls.csv\n  crawlgauge migration latest\n" +
			"  crawlgauge migration latest --fail-on error -o redirects.xlsx",
		Args: arguments, ValidArgsFunction: a.completeCrawl(),
	}
	view, f := bindView(cmd), bindTable(cmd, anyTableFormats(), "a summary in text")
	bindFailOn(cmd, "a URL with an outcome", "")
	cmd.Flags().Int("limit", 0, "List at most `N` URLs of each outcome; 0 is all. Otherwise text has 10, and JSON and tables have all.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, asTable := cmd.Context(), f.format != "" || f.toFile()
		severity, severityErr := failOn(cmd)
		listed, limitErr := listLimit(cmd, !a.json && !asTable)
		format, formatErr := a.anyTableFormat(f)
		if err := errors.Join(severityErr, limitErr, formatErr); err != nil {
			return usage(err)
		}
		return a.reading(ctx, args[0], view, func(c *workspace.Crawl) error {
			m, err := report.Migrated(ctx, c.Crawl, listed, severity)
			switch {
			case errors.Is(err, report.ErrNoList):
				return usage(err)
			case err != nil:
			case asTable:
				err = a.writeTable(ctx, f, format, func(w io.Writer) (int, error) { return format.Records(ctx, w, "migration", m.URLs.Items) })
			default:
				err = a.print(m, func(p *termtext.Printer) { terminal.Migration(p, m) })
			}
			if err != nil {
				return err
			}
			return a.exitBy(m.Gate, asTable)
		})
	}
	return cmd
}
