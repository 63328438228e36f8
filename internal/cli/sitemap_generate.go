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
	"github.com/crawlgauge/crawlgauge/internal/setup"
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
		err = a.withCrawl(ctx, ref, view, func(c *analyze.Crawl) error {
			r, err := mapgen.Generate(ctx, c, o)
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
	format := f.String("format", "xml", "The `FORM`: xml, txt, html or ror.")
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
	limit := f.Int("limit", 1000, "With --explain, list at most `N` pages; 0 is all.")
	return func() (mapgen.Options, error) {
		var errs [5]error
		o.Format, errs[0] = write.ParseFormat(*format)
		o.Changefreqs, errs[1] = a.parseRules("changefreq", *changefreqs, mapgen.ParseChangefreqs)
		o.Priorities, errs[2] = a.parseRules("priority", *priorities, mapgen.ParsePriorities)
		if f.Changed("base-url") {
			o.Base, errs[3] = mapgen.ParseBase(*base)
		}
		if *limit < 0 {
			errs[4] = errors.New("--limit is a number from 1, or 0 for all")
		} else if *explain {
			o.Listed = cmp.Or(*limit, math.MaxInt)
		}
		o.HistoryDir = filepath.Join(a.workspace().Dir, "lastmod")
		o.Open = func(ctx context.Context, ref string, read func(*analyze.Crawl) error) error {
			return a.withCrawl(ctx, ref, workspace.View{}, read)
		}
		o.Now = time.Now
		return o, cmp.Or(errors.Join(errs[:]...), o.Validate())
	}
}

// parseRules reads a list flag, in which @FILE stands for a rule a line.
func (a *App) parseRules(flag string, typed []string, parse func([]string) ([]mapgen.Rule, error)) ([]mapgen.Rule, error) {
	// Any list of patterns reads its files in the same way.
	const like = "exclude"
	var values setup.Values
	if len(typed) == 0 {
		return nil, nil
	}
	if problems := setup.Problems(values.SetFromShell(a.Stdin, like, typed...)); len(problems) > 0 {
		return nil, &setup.Problem{Setting: flag, Message: problems[0].Message}
	}
	return parse(values.Get(like))
}
