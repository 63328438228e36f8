package cli

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/sitemap"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func (a *App) sitemapCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE|URL",
		Short: "Check a sitemap against the protocol",
		Long: "Check an XML, text, RSS or Atom sitemap, plain or gzip, and the sitemaps that an index names.\n" +
			"A site's address checks those in its robots.txt, or else /sitemap.xml. \"-\" reads standard input.\n" +
			"The exit code is 3 if there is an error.",
		Example: "  crawlgauge sitemap check example.com\n  crawlgauge sitemap check https://example.com/sitemap.xml\n" +
			"  crawlgauge sitemap check public/sitemap.xml --published-at https://example.com/",
		Args: arguments,
	}
	published := cmd.Flags().String("published-at", "", "Check host and directory by this `URL`, which FILE or its folder will have.")
	namer := cmd.Flags().String("named-by", "", "The robots.txt of the site at this `URL` names the sitemap, which may then list that site's pages from anywhere.")
	access := bindAccess(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var result *sitemap.Checked
		namedBy, err := robotsAddress(*namer)
		switch {
		case err != nil:
		case !namesSite(args[0]):
			result, err = a.checkSitemapFile(cmd.Context(), args[0], *published, namedBy)
		case *published != "":
			err = usage(errors.New("--published-at is for a file; leave it out with a URL"))
		default:
			err = a.visit(cmd.Context(), args[0], access, func(c *crawl.Crawler, u weburl.URL) (err error) {
				result, err = projects.CheckSitemapsOf(cmd.Context(), c, u, namedBy)
				return err
			})
		}
		if err != nil {
			return err
		}
		if err := a.print(result, func(p *termtext.Printer) { terminal.SitemapCheck(p, result) }); err != nil || result.Valid {
			return err
		}
		return exitWith(exitGate, "the sitemap is invalid: %s", termtext.Count(result.Errors, "error"))
	}
	return cmd
}

// robotsAddress reads --named-by.
func robotsAddress(site string) (weburl.URL, error) {
	if site == "" {
		return "", nil
	}
	u, err := weburl.Parse(site)
	if err != nil {
		return "", usage(fmt.Errorf("--named-by %s is no full URL; write it like https://example.com/", site))
	}
	return weburl.URL(u.Origin() + "/robots.txt"), nil
}

func (a *App) checkSitemapFile(ctx context.Context, arg, published string, namedBy weburl.URL) (*sitemap.Checked, error) {
	local := sitemap.Local{NamedBy: namedBy}
	if published != "" {
		u, err := weburl.Parse(published)
		if err == nil && arg != "-" && strings.HasSuffix(u.Target(), "/") {
			u, err = weburl.Parse(string(u) + url.PathEscape(filepath.Base(arg)))
		}
		if err != nil {
			return nil, usage(fmt.Errorf("--published-at %s is no full URL; write it like https://example.com/sitemap.xml", published))
		}
		local.URL = u
	}
	file, name, err := a.openFile(arg)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if local.Name, local.Content = name, file; arg != "-" {
		local.Folder = os.DirFS(filepath.Dir(arg))
	}
	return local.Check(ctx, time.Now())
}
