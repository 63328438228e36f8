package cli

import (
	"cmp"
	"context"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/mapgen"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/sitemap/write"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (a *App) sitemapGenerateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate CRAWL|URL",
		Short: "Write the sitemap of a stored crawl, or crawl a site for one",
		Long: "Write a sitemap for each host: the indexable, canonical pages that answered 200. With a URL the site is\n" +
			"crawled first, under any crawl settings. A stored crawl takes --hide, --group, --group-by, --previous and\n" +
			"--ignore noindex,canonical. With --previous, lastmod moves only for pages whose main text changed.",
		Example: "  crawlgauge sitemap generate https://example.com/ --dir public\n" +
			"  crawlgauge sitemap generate latest --dir public --previous last-week.crawl --gzip --images\n" +
			"  crawlgauge sitemap generate latest --dry-run --explain --priority /sale/=0.9",
		Args: arguments, ValidArgsFunction: a.completeCrawl(),
	}
	options, settings, output := a.bindGenerate(cmd), bindSettings(cmd), bindCrawlOutput(cmd)
	only := cmd.Flags().String("only", "", "List only the URL group with this `NAME`.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, ref := cmd.Context(), args[0]
		o, err := options()
		if err != nil {
			return usage(err)
		}
		// The layers are read once, since a list may come from standard input.
		l, err := a.readLayers(settings)
		if err != nil {
			return err
		}
		view := workspace.View{Only: *only}
		fresh := !strings.HasPrefix(ref, "latest:") && namesSite(ref)
		switch {
		case *output != "" && (!fresh || namesSitemap(*output)):
			err = exitWith(exitUsage, "-o names the file of a new crawl; the sitemap goes in the folder that --dir names")
		case fresh:
			ref, err = a.crawlForSitemap(ctx, ref, l, *output)
		default:
			view.Values = l.typed.Over(l.config).Only(workspace.ViewSettings()...)
			err = applyToStored(&o, l)
		}
		if err != nil {
			return err
		}
		err = a.readingThrough(ctx, ref, view, func(c *workspace.Crawl) error {
			r, err := mapgen.Generate(ctx, c.Crawl, o)
			if err != nil {
				return err
			}
			return a.print(r, func(p *termtext.Printer) { terminal.SitemapGenerated(p, r) })
		})
		if err != nil && fresh {
			a.notice("To try again without crawling, give %s in place of the URL.", termtext.Word(ref))
		}
		return err
	}
	return cmd
}

// namesSitemap catches the habit of other generators, whose -o is the sitemap. Here it would publish a crawl's database.
func namesSitemap(path string) bool {
	return slices.Contains([]string{".xml", ".gz", ".txt", ".html"}, strings.ToLower(filepath.Ext(path)))
}

// bindGenerate adds the flags about the sitemap itself. The returned function is for after parsing.
func (a *App) bindGenerate(cmd *cobra.Command) func() (mapgen.Options, error) {
	var o mapgen.Options
	f := cmd.Flags()
	f.StringVar(&o.Dir, "dir", ".", "Write to this `DIR`. Other hosts than the site's own each get a folder in it.")
	format := f.String("format", "xml", "The `FORMAT`: xml, txt, html or ror.")
	completeFlag(cmd, "format", []string{"xml", "txt", "html", "ror"})
	base := f.String("base-url", "", "The public `URL` of that folder. The site's pages get its scheme and host too, but keep their paths.")
	f.BoolVar(&o.Gzip, "gzip", false, "Compress the files.")
	f.BoolVar(&o.PerGroup, "per-group", false, "Give each URL group files of its own.")
	f.BoolVar(&o.Images, "images", false, "Add each page's own content images.")
	f.BoolVar(&o.Hreflang, "hreflang", false, "Add each page's language versions.")
	f.BoolVar(&o.Timestamps, "timestamps", false, "Write lastmod as a full timestamp, not as a date.")
	f.BoolVar(&o.NoHints, "no-hints", false, "Omit changefreq and priority, which Google and Bing ignore.")
	changefreqs := f.StringArray("changefreq", nil, "A rule `PATTERN=FREQUENCY`, from always to never. The first that matches wins.")
	priorities := f.StringArray("priority", nil, "A rule `PATTERN=NUMBER`, from 0.0 to 1.0. The first that matches wins.")
	f.BoolVar(&o.Force, "force", false, "Replace the sitemap even if the crawl is partial or lost many of its URLs.")
	f.BoolVar(&o.DryRun, "dry-run", false, "Say what would be listed, and write no sitemap.")
	explain := f.Bool("explain", false, "List each page with its kind, the evidence for it, and its values.")
	f.Int("limit", 1000, "With --explain, list at most `N` pages; 0 is all.")
	return func() (mapgen.Options, error) {
		var errs [5]error
		o.Format, errs[0] = write.ParseFormat(*format)
		o.Changefreqs, errs[1] = mapgen.ParseChangefreqs(*changefreqs)
		o.Priorities, errs[2] = mapgen.ParsePriorities(*priorities)
		if f.Changed("base-url") {
			o.Base, errs[3] = mapgen.ParseBase(*base)
		}
		var limit int
		if limit, errs[4] = listLimit(cmd, false); *explain {
			o.Listed = cmp.Or(limit, math.MaxInt)
		}
		o.HistoryDir = a.workspace().HistoryDir()
		o.Open = func(ctx context.Context, ref string, read func(*analyze.Crawl) error) error {
			return a.reading(ctx, ref, nil, func(c *workspace.Crawl) error { return read(c.Crawl) })
		}
		o.Now = time.Now
		return o, cmp.Or(errors.Join(errs[:]...), o.Validate())
	}
}
