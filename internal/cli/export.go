package cli

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// exported is the result of an export to a file.
type exported struct {
	File   string `json:"file"`
	Format string `json:"format"`
	Rows   int    `json:"rows"`
}

type exportFlags struct {
	store.Query
	format, output string
}

func (a *App) exportCommand() *cobra.Command {
	var tables []string
	for _, t := range store.Tables() {
		tables = append(tables, t.Name)
	}
	cmd := &cobra.Command{
		Use:   "export CRAWL TABLE",
		Short: "Write a table of a stored crawl",
		Long:  "Write a table of a stored crawl. The tables are " + strings.Join(tables, ", ") + ".",
		Example: "  crawlgauge export latest pages -o pages.csv\n" +
			"  crawlgauge export latest links --where 'target_status >= 400' --columns source,target,anchor",
		Args: arguments, ValidArgsFunction: a.completeCrawl(tables...),
	}
	var f exportFlags
	view := bindView(cmd)
	cmd.Flags().StringVar(&f.format, "format", "", "The `FORMAT`: "+strings.Join(export.FormatNames(), ", ")+". Otherwise the file's extension decides, or it is csv.")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "Write to this `FILE` instead of standard output.")
	cmd.Flags().StringSliceVar(&f.Columns, "columns", nil, "Only the columns in this `LIST`, in that order.")
	cmd.Flags().StringVar(&f.Where, "where", "", "Only the rows for which this `SQL` condition holds.")
	cmd.Flags().BoolVar(&f.SpecialCodes, "special-codes", false, "Put the reason, noindex or canonicalized in the status column where one applies.")
	completeFlag(cmd, "format", export.FormatNames())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err := export.Choose(f.format, f.output)
		if err != nil {
			return usage(err)
		}
		if a.json && (f.output == "" || f.output == "-") {
			return exitWith(exitUsage, "a table is not one JSON object; use --format jsonl for an object a line")
		}
		f.Table = args[1]
		return a.reading(cmd.Context(), args[0], view, func(c *workspace.Crawl) error { return a.export(cmd.Context(), c, f, format) })
	}
	return cmd
}

func (a *App) export(ctx context.Context, c *workspace.Crawl, f exportFlags, format export.Format) (err error) {
	reader, err := c.File.Reader(c.Lens)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, reader.Close()) }()
	result := exported{File: f.output, Format: format.Name}
	err = a.writeOutput(ctx, f.output, func(w io.Writer) error {
		rows, err := reader.Select(ctx, f.Query)
		if err == nil {
			result.Rows, err = format.Write(w, f.Table, rows)
		}
		return err
	})
	if err != nil || f.output == "" || f.output == "-" {
		return err
	}
	return a.print(result, func(*termtext.Printer) { a.notice("Wrote %s to %s", termtext.Count(result.Rows, "row"), f.output) })
}
