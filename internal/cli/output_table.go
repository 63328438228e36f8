package cli

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// exported is the result of an export to a file.
type exported struct {
	File   string `json:"file"`
	Format string `json:"format"`
	Rows   int    `json:"rows"`
}

// tableFlags say how and where rows are written.
type tableFlags struct{ format, output string }

// bindTable adds the flags. otherwise names the format when neither a flag nor an extension does.
func bindTable(cmd *cobra.Command, formats []string, otherwise string) *tableFlags {
	f := &tableFlags{}
	cmd.Flags().StringVar(&f.format, "format", "", "The `FORMAT`: "+strings.Join(formats, ", ")+". Otherwise the file's extension decides, or it is "+otherwise+".")
	bindOutput(cmd, &f.output)
	completeFlag(cmd, "format", formats)
	return f
}

func (f *tableFlags) toFile() bool { return namesFile(f.output) }

// anyTableFormats names the formats that take any columns.
func anyTableFormats() (names []string) {
	for _, f := range export.Formats() {
		if f.CheckAnyColumns() == nil {
			names = append(names, f.Name)
		}
	}
	return names
}

// anyTableFormat chooses the format for rows that are not those of a public table.
func (a *App) anyTableFormat(f *tableFlags) (export.Format, error) {
	if a.json && f.format != "" && !f.toFile() {
		return export.Format{}, errors.New("--json and --format both say how to print the rows; leave one out")
	}
	format, err := export.Choose(f.format, f.output)
	if err != nil {
		return format, err
	}
	return format, format.CheckAnyColumns()
}

// writeTable writes rows where the flags say, and reports on a file.
func (a *App) writeTable(ctx context.Context, f *tableFlags, format export.Format, write func(io.Writer) (int, error)) error {
	result := exported{File: f.output, Format: format.Name}
	err := a.writeOutput(ctx, f.output, func(w io.Writer) (err error) {
		if format.Binary && terminalWidth(w) > 0 {
			return exitWith(exitUsage, "the format %s is not text for a terminal; add -o FILE%s", format.Name, format.Extensions[0])
		}
		result.Rows, err = write(w)
		return err
	})
	if err != nil || !f.toFile() {
		return err
	}
	return a.print(result, func(*termtext.Printer) { a.notice("Wrote %s to %s", termtext.Count(result.Rows, "row"), f.output) })
}
