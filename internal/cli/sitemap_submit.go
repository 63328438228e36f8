package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/indexnow"
	"github.com/crawlgauge/crawlgauge/internal/mapgen"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (a *App) sitemapSubmitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "submit CRAWL",
		Short: "Tell search engines which pages changed, through IndexNow",
		Long: "Tell Bing, Yandex and the other search engines of IndexNow which pages are new, changed or gone.\n" +
			"A key file on the site shows that it is yours. Without a key, one is made and nothing is sent.",
		Example: "  crawlgauge sitemap submit latest --dry-run\n" +
			"  crawlgauge sitemap submit latest --since last-week.crawl --key-dir /var/www/html",
		Args: arguments, ValidArgsFunction: a.completeCrawl(),
	}
	var o indexnow.Options
	flags := cmd.Flags()
	since := flags.String("since", "", "Send only what changed since this `CRAWL`. Otherwise the crawl's own --previous applies; none sends all.")
	flags.StringVar(&o.Key, "key", "", "The site's IndexNow `KEY`. Otherwise CRAWLGAUGE_INDEXNOW_KEY applies.")
	keyDir := flags.String("key-dir", "", "Use the key file in `DIR`, the folder that the site is served from, or write one there.")
	flags.StringVar(&o.KeyLocation, "key-location", "", "The key file's `URL` or path, if it is not /KEY.txt. It covers only its own directory.")
	flags.BoolVar(&o.NoVerify, "no-verify", false, "Send without first fetching the key file.")
	flags.StringVar(&o.Endpoint, "endpoint", indexnow.DefaultEndpoint, "Send to this `URL`.")
	baseURL := flags.String("base-url", "", "The site's public `URL`, if it was crawled at another.")
	flags.BoolVar(&o.DryRun, "dry-run", false, "Show what would be sent; request and write nothing.")
	view := bindView(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		// An unset variable in a script must not send the site's URLs to another place than was meant.
		if o.Endpoint == "" {
			return exitWith(exitUsage, "--endpoint is empty; give a URL, or leave the flag out")
		}
		o.Key = cmp.Or(o.Key, a.Getenv("CRAWLGAUGE_INDEXNOW_KEY"))
		o.Client, o.RetryWait, o.Notice = indexnow.NewClient(a.Network), a.Network.RetryWait, func(text string) { a.notice("%s", text) }
		if err := o.Validate(); err != nil {
			return err
		}
		changes, earlier, err := a.changedPages(cmd.Context(), args[0], *since, *baseURL, view)
		if err != nil {
			return err
		}
		if *keyDir != "" {
			if o.Key, err = a.keepKey(*keyDir, o); err != nil {
				return err
			}
		}
		s, err := indexnow.Submit(cmd.Context(), changes, o)
		if s == nil {
			return err
		}
		s.Since = earlier
		return cmp.Or(a.print(s, func(p *termtext.Printer) { terminal.Submission(p, s) }), err)
	}
	return cmd
}

func (a *App) keepKey(dir string, o indexnow.Options) (string, error) {
	key, found, err := indexnow.FindKey(dir, o.Key)
	if err != nil || found || o.DryRun {
		return key, err
	}
	key = cmp.Or(key, indexnow.NewKey())
	path, err := indexnow.WriteKey(dir, key)
	if err == nil {
		a.notice("Wrote the key file %s.", path)
	}
	return key, err
}

// changedPages also returns the name of the crawl that it compared with, if any.
func (a *App) changedPages(ctx context.Context, ref, since, baseURL string, view *viewFlags) (changes *mapgen.Changes, earlier string, err error) {
	var base weburl.URL
	if baseURL != "" {
		if base, err = mapgen.ParseBase(baseURL); err != nil {
			return nil, "", err
		}
	}
	err = a.reading(ctx, ref, view, func(c *workspace.Crawl) error {
		from := cmp.Or(since, c.Setup.Previous, "none")
		if from == "none" {
			changes, err = mapgen.Changed(ctx, c.Crawl, nil, base)
			return err
		}
		older, err := a.workspace().OpenBeside(ctx, from, c)
		if err != nil && since == "" {
			return fmt.Errorf("the crawl's --previous cannot be opened, so name an earlier crawl with --since, or send all with --since none: %w", err)
		} else if err != nil {
			return err
		}
		earlier = older.Info.Name
		changes, err = mapgen.Changed(ctx, c.Crawl, older.Crawl, base)
		return cmp.Or(err, older.Close())
	})
	return changes, earlier, err
}
