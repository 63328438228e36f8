package ui

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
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

// CrawlBar says which crawl a screen is of.
type CrawlBar struct {
	Paths
	About report.About
	// Previous is nil when the crawl is compared with none.
	Previous *report.About
	// Unopened says that Previous is not known yet.
	Unopened bool
}

// CrawlHandler answers a request about a crawl, which it holds meanwhile.
type CrawlHandler func(http.ResponseWriter, *http.Request, *Crawl) error

// HandleCrawl is Handle for a route with {crawl} in it.
func (a *App) HandleCrawl(handle CrawlHandler) http.Handler {
	return a.HandlePrepared("open", justOpen, handle)
}

func justOpen(context.Context, *workspace.Held) error { return nil }

// HandlePrepared is HandleCrawl with a first step that may take long, and that Await knows as what.
func (a *App) HandlePrepared(what string, prepare func(context.Context, *workspace.Held) error, handle CrawlHandler) http.Handler {
	return a.Handle(func(w http.ResponseWriter, r *http.Request) error { return a.hold(w, r, what, prepare, handle) })
}

// WithCrawl ends as HandleCrawl does, for a handler that has done its work without taking the crawl's turn on the shelf.
func (a *App) WithCrawl(w http.ResponseWriter, r *http.Request, handle CrawlHandler) error {
	return a.hold(w, r, "open", justOpen, handle)
}

func (a *App) hold(w http.ResponseWriter, r *http.Request, what string, prepare func(context.Context, *workspace.Held) error, handle CrawlHandler) error {
	paths := PathsOf(r)
	project, err := a.open(r, what, prepare)
	if err != nil {
		return err
	}
	return paths.explain(a.Shelf.Read(r.Context(), paths.CrawlID, paths.Only, func(h *workspace.Held) error {
		return handle(w, r, &Crawl{h, paths, r, project})
	}))
}

// OpenCrawl is the first step of HandleCrawl, for a handler that has something to do before the second.
func (a *App) OpenCrawl(r *http.Request) error {
	_, err := a.open(r, "open", justOpen)
	return err
}

// open returns the name of the crawl's project.
func (a *App) open(r *http.Request, what string, prepare func(context.Context, *workspace.Held) error) (string, error) {
	paths := PathsOf(r)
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
	return Page{Menus: menus, Crawl: bar, Trail: append(Trail(nil), Link{Text: cmp.Or(project, bar.About.URL.Host()), Href: bar.To("/project")})}
}

func describe(c *workspace.Crawl) report.About {
	return report.Describe(c.ID, c.Path, c.Info, c.Running)
}
