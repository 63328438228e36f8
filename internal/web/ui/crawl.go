package ui

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// Crawl is the crawl that a request is about, as its address says to look at it.
type Crawl struct {
	*workspace.Held
	Paths
	request *http.Request
	// project is the name of its project, or empty.
	project string
}

// Paths makes the addresses of one crawl's screens. They keep the URL group being looked at.
type Paths struct{ CrawlID, Only string }

// To returns the address of a screen, such as "/levels", with a query given as names and values in turn.
func (p Paths) To(screen string, query ...string) string {
	values := url.Values{}
	for i := 0; i+1 < len(query); i += 2 {
		values.Add(query[i], query[i+1])
	}
	if p.Only != "" && !values.Has("only") {
		values.Set("only", p.Only)
	}
	return strings.TrimSuffix("/crawls/"+url.PathEscape(p.CrawlID)+screen+"?"+values.Encode(), "?")
}

// ToURL returns the address of a URL's page.
func (p Paths) ToURL(u weburl.URL) string { return p.To("/url", "u", string(u)) }

// CrawlBar says which crawl a screen is of.
type CrawlBar struct {
	Paths
	About report.About
	// Previous is nil when the crawl is compared with none.
	Previous *report.About
	// Unopened says that Previous is not known yet.
	Unopened bool
}

func pathsOf(r *http.Request) Paths { return Paths{r.PathValue("crawl"), r.URL.Query().Get("only")} }

// HandleCrawl is Handle for a route with {crawl} in it.
func (a *App) HandleCrawl(handle func(http.ResponseWriter, *http.Request, *Crawl) error) http.Handler {
	return a.HandlePrepared("open", justOpen, handle)
}

func justOpen(context.Context, *workspace.Held) error { return nil }

// HandlePrepared is HandleCrawl with a first step that may take long, and that Await knows as what.
func (a *App) HandlePrepared(what string, prepare func(context.Context, *workspace.Held) error, handle func(http.ResponseWriter, *http.Request, *Crawl) error) http.Handler {
	return a.Handle(func(w http.ResponseWriter, r *http.Request) error {
		paths := pathsOf(r)
		project, err := a.open(r, what, prepare)
		if err != nil {
			return err
		}
		return paths.explain(a.Shelf.Read(r.Context(), paths.CrawlID, paths.Only, func(h *workspace.Held) error {
			return handle(w, r, &Crawl{h, paths, r, project})
		}))
	})
}

// OpenCrawl is the first step of HandleCrawl, for a handler that has something to do before the second.
func (a *App) OpenCrawl(r *http.Request) error {
	_, err := a.open(r, "open", justOpen)
	return err
}

// open returns the name of the crawl's project.
func (a *App) open(r *http.Request, what string, prepare func(context.Context, *workspace.Held) error) (string, error) {
	paths := pathsOf(r)
	project, err := await(a, r, what+" "+paths.Only, openingPatience, func(ctx context.Context) (string, error) {
		err := a.Shelf.Read(ctx, paths.CrawlID, paths.Only, func(h *workspace.Held) error { return prepare(ctx, h) })
		if err == nil {
			_, _ = a.Crawl(ctx, paths.CrawlID) // This files a crawl that is new to the catalog. It has opened.
		}
		return a.filedUnder(ctx, paths.CrawlID), err
	})
	return project, paths.explain(err)
}

func (p Paths) explain(err error) error {
	if problem, ok := errors.AsType[*setup.Problem](err); ok && problem.Setting == "only" {
		return Refuse(http.StatusNotFound, "this crawl has no URL group named %q; its screen of URL groups lists those it has", p.Only)
	}
	return err
}

// filedUnder returns the name of a crawl's project, or "" if the catalog has none.
func (a *App) filedUnder(ctx context.Context, crawl string) string {
	c, _ := a.Catalog.Crawl(ctx, crawl)
	p, _ := a.Catalog.Project(ctx, c.Project)
	return p.Name
}

// Page returns a screen of the crawl, with its menus and trail.
func (c *Crawl) Page(title, template string, view any) Page {
	bar := &CrawlBar{Paths: c.Paths, About: describe(c.Crawl)}
	if c.Previous != nil {
		bar.Previous = new(describe(c.Previous))
	}
	p := crawlPage(c.request, bar, c.project)
	p.Title, p.Template, p.View = title, template, view
	return p
}

func crawlPage(r *http.Request, bar *CrawlBar, project string) Page {
	menus, here := crawlMenus(), strings.TrimPrefix(r.URL.Path, "/crawls/"+bar.CrawlID)
	for _, menu := range menus {
		for i, l := range menu.Links {
			first, _, _ := strings.Cut(strings.TrimPrefix(l.Href, "/"), "/")
			menu.Links[i] = Link{l.Text, bar.To(l.Href), here == l.Href || first != "" && strings.HasPrefix(here, "/"+first+"/")}
		}
	}
	return Page{Menus: menus, Crawl: bar, Trail: []Link{{Text: "Projects", Href: "/"}, {Text: cmp.Or(project, bar.About.URL.Host()), Href: bar.To("/project")}}}
}

func describe(c *workspace.Crawl) report.About {
	return report.Describe(c.ID, c.Path, c.Info, c.Running)
}
