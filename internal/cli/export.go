package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func tableNames() (names []string) {
	for _, t := range store.Tables() {
		names = append(names, t.Name)
	}
	return names
}

func (a *App) exportCommand() *cobra.Command {
	tables := tableNames()
	cmd := &cobra.Command{
		Use:   "export CRAWL TABLE",
		Short: "Write a table of a stored crawl",
		Long:  "Write a table of a stored crawl. The tables are " + strings.Join(tables, ", ") + ".",
		Example: "  crawlgauge export latest pages -o pages.csv\n" +
			"  crawlgauge export latest links --where 'target_status >= 400' --columns source,target,anchor",
		Args: arguments, ValidArgsFunction: a.completeCrawl(tables...),
	}
	var q store.Query
	view, f := bindView(cmd), bindTable(cmd, export.FormatNames(), "csv")
	cmd.Flags().StringSliceVar(&q.Columns, "columns", nil, "Only the columns in this `LIST`, in that order.")
	cmd.Flags().StringVar(&q.Where, "where", "", "Only the rows for which this `SQL` condition holds.")
	cmd.Flags().BoolVar(&q.SpecialCodes, "special-codes", false, "Put the reason, noindex or canonicalized in the status column where one applies.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		q.Table = args[1]
		format, err := export.Choose(f.format, f.output)
		if err == nil {
			err = format.Check(q)
		}
		if err != nil {
			return usage(err)
		}
		if a.json && !f.toFile() {
			return exitWith(exitUsage, "a table is not one JSON object; use --format jsonl for an object a line")
		}
		return a.reading(ctx, args[0], view, func(c *workspace.Crawl) error {
			return a.writeTable(ctx, f, format, func(w io.Writer) (int, error) { return format.Table(ctx, w, c.Crawl, q) })
		})
	}
	return cmd
}
