package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// reportWritten is the result of a report to a file.
type reportWritten struct {
	File  string `json:"file"`
	Bytes int64  `json:"bytes"`
	// Previous is the file of the crawl that it compares with, or empty.
	Previous string `json:"previous"`
}

type reportFlags struct {
	htmlreport.Options
	output, previous string
}

func (a *App) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report CRAWL",
		Short: "Write the audit as one HTML file to send or print",
		Long: "Write the audit as one HTML file to send or print. It loads nothing from the network, and stays\n" +
			"under 5 MB by shortening long lists and saying so.",
		Example: "  crawlgauge report latest\n  crawlgauge report latest --previous march.crawl --title 'Spring audit' -o audit.html",
		Args:    arguments, ValidArgsFunction: a.completeCrawl(),
	}
	var f reportFlags
	view := bindView(cmd)
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "Write to this `FILE`, or to standard output for -. Otherwise a new file in the current folder is named after the site and date.")
	cmd.Flags().StringVar(&f.previous, "previous", "", "Show trends and changes since this `CRAWL`. Otherwise the crawl's own --previous applies; none turns that off.")
	cmd.Flags().StringVar(&f.Title, "title", "", "Head the report with this `TEXT` instead of the site's host.")
	cmd.Flags().StringVar(&f.Author, "author", "", "Say that it was prepared by this `NAME`.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if a.json && f.output == "-" {
			return exitWith(exitUsage, "a report is not JSON; give -o a file, or leave out --json")
		}
		return a.reading(cmd.Context(), args[0], view, func(c *workspace.Crawl) error { return a.writeReport(cmd.Context(), c, f) })
	}
	return cmd
}

func (a *App) writeReport(ctx context.Context, c *workspace.Crawl, f reportFlags) (err error) {
	result := reportWritten{File: cmp.Or(f.output, newReportName(c))}
	previous, err := a.openPrevious(ctx, c, f.previous)
	if err != nil {
		return err
	}
	if previous != nil {
		defer func() { err = cmp.Or(err, previous.Close()) }()
		f.Previous, result.Previous = previous.Crawl, previous.Path
	}
	err = a.writeOutput(ctx, result.File, func(w io.Writer) (err error) {
		result.Bytes, err = htmlreport.Write(ctx, w, c.Crawl, f.Options)
		return err
	})
	if err != nil || result.File == "-" {
		return err
	}
	return a.print(result, func(*termtext.Printer) {
		a.notice("Wrote the report to %s (%s)", result.File, termtext.Bytes(result.Bytes))
	})
}

// openPrevious opens the crawl to compare with, or returns nil. The crawl's own may have been deleted since,
// which is no reason to fail.
func (a *App) openPrevious(ctx context.Context, c *workspace.Crawl, asked string) (*workspace.Crawl, error) {
	ref := cmp.Or(asked, c.Setup.Previous)
	if ref == "" || ref == "none" {
		return nil, nil
	}
	previous, err := a.workspace().OpenBeside(ctx, ref, c)
	switch {
	case err == nil || ctx.Err() != nil:
		return previous, err
	case asked != "":
		return nil, usage(fmt.Errorf("--previous: %w", err))
	default:
		a.notice("Nothing is compared, because the previous crawl does not open: %v", err)
		return nil, nil
	}
}

// newReportName returns a name that is not taken: nobody asked for a report that is there to be replaced.
func newReportName(c *workspace.Crawl) string {
	base := c.ReportStem()
	for name, n := base+".html", 2; ; name, n = fmt.Sprintf("%s-%d.html", base, n), n+1 {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
