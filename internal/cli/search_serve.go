package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/search/public"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// searchServing is the result of search serve, printed once it is ready.
type searchServing struct {
	URL string `json:"url"`
	// Tag is the HTML that puts the box on a page.
	Tag   string       `json:"tag"`
	Crawl report.About `json:"crawl"`
	Pages int          `json:"pages"`
}

type searchServeFlags struct {
	listen, project, publicURL string
	proxies                    []string
	refresh                    time.Duration
	options                    public.Options
}

func (a *App) searchServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve [CRAWL]", Short: "Serve a search box and its public endpoint",
		Long: "Serve a search box for the site's visitors, and the read-only endpoint behind it. Nothing else is served.\n" +
			"With latest, latest:HOST or --project it changes to each new finished crawl of that site, without a pause.",
		Example: "  crawlgauge search serve latest\n" +
			"  crawlgauge search serve --project example.com --origin https://example.com --trusted-proxy 127.0.0.1",
		Args: arguments, ValidArgsFunction: a.completeCrawl(),
	}
	var f searchServeFlags
	view, flags := bindLens(cmd), cmd.Flags()
	flags.StringVar(&f.listen, "listen", "127.0.0.1:8401", "Serve on this `ADDRESS`.")
	flags.StringVar(&f.project, "project", "", "Follow the crawls of the project with this `ID`, in place of CRAWL.")
	flags.StringVar(&f.publicURL, "public-url", "", "Print the tag for this `URL`, at which visitors reach the server.")
	flags.DurationVar(&f.refresh, "refresh", 30*time.Second, "Look for a newer crawl after each `DURATION`; 0 never looks.")
	flags.IntVar(&f.options.Rate, "rate", public.DefaultRate, "Allow each visitor `N` searches a minute; 0 is no limit.")
	flags.StringArrayVar(&f.options.Origins, "origin", nil, "Let only pages of this `ORIGIN`, such as https://example.com, use the box. It may repeat.")
	flags.StringArrayVar(&f.proxies, "trusted-proxy", nil, "Believe X-Forwarded-For from this `ADDRESS` or network, so that visitors behind it are counted apart. It may repeat.")
	_ = cmd.RegisterFlagCompletionFunc("project", a.completeProject) // The flag exists.
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err := f.check(args); err != nil {
			return usage(err)
		}
		ctx, follower := cmd.Context(), new(workspace.Follower)
		if follower.View, err = a.view(view); err != nil {
			return err
		}
		follower.Workspace = a.workspace()
		if f.project == "" {
			if err := follow(ctx, follower, args[0]); err != nil {
				return err
			}
			return a.serveSearch(ctx, follower, f)
		}
		return a.withProjects(ctx, func(m *projects.Manager) error {
			follower.Workspace = m.Workspace
			follower.Crawls = func(ctx context.Context) ([]report.About, error) { return m.CrawlsOf(ctx, f.project) }
			return a.serveSearch(ctx, follower, f)
		})
	}
	return a.withCluster(cmd)
}

// check refuses wrong flags before an index is built for them.
func (f *searchServeFlags) check(args []string) (err error) {
	_, _, badAddress := net.SplitHostPort(f.listen)
	switch {
	case (len(args) == 0) == (f.project == ""):
		return errors.New("give either a CRAWL, such as latest:example.com, or --project ID")
	case badAddress != nil:
		return fmt.Errorf("--listen takes HOST:PORT, such as 127.0.0.1:8401, and not %q", f.listen)
	case f.refresh < 0:
		return errors.New("--refresh must be 0 or more")
	case f.options.Rate < 0:
		return errors.New("--rate must be 0 or more")
	}
	if f.publicURL != "" {
		u, err := weburl.Parse(f.publicURL)
		if err != nil || strings.Contains(string(u), "?") {
			return errors.New("--public-url takes an http or https URL without a query, such as https://example.com/find")
		}
		f.publicURL = strings.TrimSuffix(string(u), "/")
	}
	if f.options.Proxies, err = public.ParseProxies(f.proxies); err != nil {
		return err
	}
	_, err = public.Handler(nil, f.options)
	return err
}

// follow says which crawls a CRAWL stands for. A bare latest stays with the site that it is now of, so that
// crawling another site never publishes that.
func follow(ctx context.Context, f *workspace.Follower, ref string) error {
	path, err := f.Workspace.Find(ctx, ref)
	if err != nil {
		return err
	}
	named, err := f.Workspace.About(ctx, path)
	if host, isLatest := strings.CutPrefix(ref, "latest:"); isLatest || ref == "latest" {
		if !isLatest || host == "" {
			host = named.URL.Host()
		}
		f.Crawls = func(ctx context.Context) ([]report.About, error) { return f.Workspace.CrawlsOf(ctx, host) }
		return err
	}
	f.Unfinished = true
	f.Crawls = func(ctx context.Context) ([]report.About, error) {
		c, err := f.Workspace.About(ctx, path)
		return []report.About{c}, err
	}
	return err
}

// serveSearch runs the server until ctx ends.
func (a *App) serveSearch(ctx context.Context, follower *workspace.Follower, f searchServeFlags) (err error) {
	listener, err := listen(ctx, f.listen)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	log, d := a.serverLog(), a.display()
	follower.Progress, follower.PassedOver = d.pages("Indexing"), log
	first, err := follower.Refresh(ctx)
	if d.status(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, follower.Close()) }()
	follower.Progress, f.options.Site, f.options.Failed = nil, first.Crawl.URL.Host(), log
	handler, err := public.Handler(follower, f.options)
	if err != nil {
		return err
	}
	origin := browsable(listener.Addr())
	ready := searchServing{origin + "/", projects.SearchTag(cmp.Or(f.publicURL, origin)), first.Crawl, first.Pages}
	a.warnOfPublishing(first.HadLogin, first.Crawl.Complete)
	if err := a.print(ready, ready.print); err != nil {
		return err
	}
	var background sync.WaitGroup
	defer background.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if f.refresh > 0 {
		background.Go(func() { a.keepFresh(ctx, follower, f.refresh, log) })
	}
	return web.Serve(ctx, listener, handler)
}

func (s searchServing) print(p *tt.Printer) {
	p.Line(tt.Text(fmt.Sprintf("The search of %s from %s is at %s", tt.Count(s.Pages, "page"), cmp.Or(s.Crawl.ID, s.Crawl.File), s.URL)))
	p.Line(tt.Text("Ctrl-C stops it. Put this where the box should be:"))
	printTag(p, s.Tag)
}

// keepFresh looks for a newer crawl until ctx ends. A failure that lasts is logged once.
func (a *App) keepFresh(ctx context.Context, f *workspace.Follower, every time.Duration, log func(error)) {
	for logged := ""; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(every):
		}
		switch next, err := f.Refresh(ctx); {
		case ctx.Err() != nil:
		case err == nil:
			if logged = ""; next != nil {
				a.notice("Now searching %s from %s.", tt.Count(next.Pages, "page"), cmp.Or(next.Crawl.ID, next.Crawl.File))
			}
		case err.Error() != logged:
			logged = err.Error()
			log(fmt.Errorf("the search stays as it is: %w", err))
		}
	}
}
