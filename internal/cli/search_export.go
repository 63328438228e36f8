package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/static"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (a *App) searchExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "export CRAWL", Short: "Write a search box that needs no server",
		Long: "Write a search box and its index as static files, for any web host or an offline copy. A visitor downloads only\n" +
			"the parts that a query needs. An earlier export in the folder is replaced, and other files are left alone.",
		Example: "  crawlgauge search export latest --dir public/search\n" +
			"  crawlgauge search export latest:staging.example.com --dir public/search --base-url https://example.com/",
		Args: arguments, ValidArgsFunction: a.completeCrawl(),
	}
	var o static.Options
	view, flags := bindLens(cmd), cmd.Flags()
	dir := flags.String("dir", "search", "Write the files into this `DIR`, which is made if need be.")
	flags.StringVar(&o.Base, "base-url", "", "Lead results to this `URL` or path, in place of the folder where the crawl began.")
	flags.BoolVar(&o.Offline, "offline", false, "Lead results to the files of a copy of the site on a disk, which has DIR at its top.")
	_ = cmd.MarkFlagDirname("dir") // The flag exists.
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *dir == "" {
			return exitWith(exitUsage, "--dir is empty; name a folder, such as public/search")
		}
		if err := o.Check(); err != nil {
			return usage(err)
		}
		ctx := cmd.Context()
		return a.reading(ctx, args[0], view, func(c *workspace.Crawl) error {
			return a.indexing(ctx, c, func(x *search.Index) error {
				if x.Info().Pages == 0 {
					return workspace.ErrNothingToSearch
				}
				d := a.display()
				o.Progress = d.pages("Writing")
				written, err := static.Export(ctx, x, *dir, o)
				if d.status(); err != nil {
					return err
				}
				a.warnOfPublishing(c.HadLogin(), c.Complete())
				return a.print(written, func(p *tt.Printer) { printExport(p, written, o.Offline) })
			})
		})
	}
	return cmd
}

func (a *App) warnOfPublishing(hadLogin, complete bool) {
	if hadLogin {
		a.notice(loginWarning)
	}
	if !complete {
		a.notice("This crawl is partial, so the search lacks the pages that it did not reach.")
	}
}

func printExport(p *tt.Printer, s static.Summary, offline bool) {
	p.Line(tt.Text(fmt.Sprintf("Wrote the search of %s to %s: %s, %s.", tt.Count(s.Pages, "page"), s.Dir, tt.Count(s.Files, "file"), tt.Bytes(s.Bytes))))
	if s.Page != "" {
		p.Line(tt.Text("To try it, open " + s.Page + " in a browser."))
	}
	if !offline {
		p.Line(tt.Text("Publish the folder, say as /search/, and put this where the box should be:"))
		printTag(p, projects.SearchTag("/"+projects.SearchFolder))
	}
}

func printTag(p *tt.Printer, tag string) {
	p.Line()
	p.Line(tt.Text("  "), tt.Styled(tt.Bold, tag))
}
