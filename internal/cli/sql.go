package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (a *App) sqlCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sql CRAWL QUERY",
		Short: "Query a stored crawl with SQL",
		Long:  "Run one SELECT, in SQLite's dialect, on a stored crawl. It can change nothing. The tables are " + strings.Join(tableNames(), ", ") + ".",
		Example: "  crawlgauge sql latest 'SELECT status, count(*) AS pages FROM pages GROUP BY status'\n" +
			"  crawlgauge sql latest 'SELECT url, load_ms FROM pages ORDER BY load_ms DESC LIMIT 100' -o slowest.xlsx",
		Args: arguments, ValidArgsFunction: a.completeCrawl(),
	}
	view, f := bindView(cmd), bindTable(cmd, anyTableFormats(), "a table on a terminal and csv elsewhere")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		format, err := a.sqlFormat(f)
		if err != nil {
			return usage(err)
		}
		return a.reading(ctx, args[0], view, func(c *workspace.Crawl) error {
			return a.writeTable(ctx, f, format, func(w io.Writer) (int, error) { return format.SQL(ctx, w, c.Crawl, args[1]) })
		})
	}
	return cmd
}

func (a *App) sqlFormat(f *tableFlags) (export.Format, error) {
	switch {
	case f.toFile() || f.format != "":
	case a.json:
		return export.JSONObject(), nil
	case terminalWidth(a.Stdout) > 0:
		return export.Aligned(a.printer(a.Stdout)), nil
	}
	return a.anyTableFormat(f)
}
