package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
)

// The lengths of lists, unless --limit is given.
const logsListed, logsListedInJSON = 20, 1000

const textFormat, htmlFormat, jsonFormat = "text", "html", "json"

func logFormats() []string {
	return []string{textFormat, jsonFormat, htmlFormat, "csv", "jsonl", "xlsx", "parquet"}
}

// logOutput says what logs writes, and where.
type logOutput struct {
	tableFlags
	report    htmlreport.Options
	layout    terminal.LogsLayout
	tableName string

	// These follow from the flags. Unless format names a whole result, table is written by writer.
	table  export.LogTable
	writer export.Format
	listed int
}

func bindLogOutput(cmd *cobra.Command) *logOutput {
	o, flags := &logOutput{}, cmd.Flags()
	formats := logFormats()
	flags.StringVarP(&o.output, "output", "o", "", "Write to this `FILE` instead of standard output: the report for .html, a table for .csv, .jsonl, .xlsx or .parquet.")
	flags.StringVar(&o.format, "format", "", "The `FORMAT`: "+strings.Join(formats, ", ")+". Otherwise the file's extension decides.")
	flags.StringVar(&o.tableName, "table", "", "Write the whole table with this `NAME`: "+strings.Join(export.LogTableNames(), ", ")+".")
	flags.BoolVar(&o.layout.Full, "full", false, "Print all tables: groups, URLs, statuses, days, levels and more.")
	flags.Int("limit", 0, "List at most `N` rows of a ranking; 0 is all. Otherwise --full has 20 and JSON 1000.")
	flags.StringVar(&o.report.Title, "title", "", "Head the HTML report with this `TEXT` instead of the site's host.")
	flags.StringVar(&o.report.Author, "author", "", "Say that the HTML report was prepared by this `NAME`.")
	completeFlag(cmd, "format", formats)
	completeFlag(cmd, "table", export.LogTableNames())
	return o
}

// settleLogOutput works out what to write, so that no mistake shows only after a long log has been read.
func (a *App) settleLogOutput(f *logsFlags) error {
	o := f.out
	if err := checkFolderOf(o.output); err != nil {
		return err
	}
	if err := a.spareLogs(f.files, o.output); err != nil {
		return err
	}
	if o.format = strings.ToLower(o.format); o.format == "" && o.tableName == "" {
		extension := strings.ToLower(filepath.Ext(o.output))
		o.format = map[string]string{"": textFormat, ".txt": textFormat, ".html": htmlFormat, ".htm": htmlFormat, ".json": jsonFormat}[extension]
	}
	if o.format == textFormat && a.json {
		o.format = jsonFormat
	}
	usual, whole := map[string]int{textFormat: logsListed, jsonFormat: logsListedInJSON, htmlFormat: htmlreport.LogRows}[o.format]
	switch {
	case a.json && o.format != jsonFormat && !o.toFile():
		return exitWith(exitUsage, "that output is not one JSON object; give -o a file, or leave out --json")
	case whole && o.tableName != "":
		return exitWith(exitUsage, "a table is written as csv, jsonl, xlsx or parquet; choose one of those, or leave out --table")
	case !whole:
		return usage(o.settleTable(f))
	case !o.layout.Asked:
		o.layout.Limit = usual
	}
	o.listed, a.json = o.layout.Limit, a.json || o.format == jsonFormat
	return nil
}

func (o *logOutput) settleTable(f *logsFlags) (err error) {
	extension := strings.ToLower(filepath.Ext(o.output))
	o.writer, err = export.Choose(o.format, o.output)
	switch {
	case o.format != "" && !slices.Contains(logFormats(), o.format):
		return fmt.Errorf("there is no format %q; choose one of %s", o.format, strings.Join(logFormats(), ", "))
	case o.format == "" && o.tableName == "" && !slices.Contains(o.writer.Extensions, extension):
		return fmt.Errorf("there is no format for %s files; end the name in .html for the report, in .txt or .json, "+
			"or in .csv, .jsonl, .xlsx or .parquet for a table", extension)
	case err != nil:
		return err
	}
	if o.table, err = export.FindLogTable(cmp.Or(o.tableName, "bots")); err != nil {
		return err
	}
	o.listed = o.layout.Limit
	return o.table.Check(f.crawl != "", f.robots != "")
}

// spareLogs refuses an output that would replace one of the logs.
func (a *App) spareLogs(files []string, output string) error {
	inputs, err := accesslog.Find(files, a.Stdin)
	if err != nil {
		return err
	}
	target, _ := os.Stat(output)
	for _, in := range inputs {
		// A folder or pattern also sweeps up the reports of earlier runs, which have extensions that logs do not.
		report := in.Swept && slices.Contains([]string{".html", ".htm", ".csv", ".xlsx", ".parquet"}, strings.ToLower(filepath.Ext(output)))
		if source, err := os.Stat(in.Name); err == nil && target != nil && os.SameFile(source, target) && !report {
			return exitWith(exitUsage, "%s is one of the logs, which are never overwritten; give -o another name", output)
		}
	}
	return nil
}
