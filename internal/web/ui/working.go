package ui

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// How long a screen of a heavy crawl waits before it says that it is working: for the crawl to open, and for a tool.
const (
	openingPatience = 200 * time.Millisecond
	ToolPatience    = 60 * time.Millisecond
)

// copyPatience is for a cluster's crawl that is not large. It comes in a moment, sooner than a screen would come back for it.
const copyPatience = 5 * time.Second

// working is the error of a screen that cannot be shown yet.
type working struct {
	error
	about report.About
}

// Await returns what work on a request's crawl gives. If the crawl is heavy and the work takes long, it goes on in the
// background, and the error has Handle show a screen that comes back for it. what must differ where the result does.
func Await[T any](a *App, r *http.Request, what string, work func(context.Context) (T, error)) (T, error) {
	return await(a, r, what, ToolPatience, work)
}

func await[T any](a *App, r *http.Request, what string, patience time.Duration, work func(context.Context) (T, error)) (none T, _ error) {
	// A form's answer and a script's cannot be asked for again by the browser.
	if r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Dest") == "empty" {
		return work(r.Context())
	}
	id := r.PathValue("crawl")
	if err := a.fetched(r.Context(), id); err != nil {
		return none, err
	}
	path, err := a.Workspace.PathOf(id)
	if err != nil {
		return work(r.Context())
	}
	state, err := a.Workspace.Readiness(r.Context(), path)
	// What is worked out from a snapshot would be out of date by the time the screen came back.
	if err != nil || !state.Heavy || !state.Large && state.About.Ending == report.Running {
		return work(r.Context())
	}
	value, err := projects.Soon(r.Context(), a.Manager, path, what, patience, work)
	if errors.Is(err, projects.ErrWorking) || errors.Is(err, workspace.ErrUnsettled) {
		err = &working{err, state.About}
	}
	return value, err
}

// fetched returns nil once this server has a cluster's crawl to read.
func (a *App) fetched(ctx context.Context, id string) error {
	err := a.AwaitCopy(ctx, id, openingPatience)
	if !errors.Is(err, projects.ErrWorking) {
		return err
	}
	c, err := a.Crawl(ctx, id)
	if err != nil {
		return err
	}
	if err = projects.ErrWorking; !a.Workspace.IsLarge(c.PagesRequested) {
		err = a.AwaitCopy(ctx, id, copyPatience)
	}
	if errors.Is(err, projects.ErrWorking) {
		return &working{err, c.About}
	}
	return err
}

type workingView struct {
	Paths
	Running bool
}

func (a *App) showWorking(w http.ResponseWriter, r *http.Request, state *working) error {
	bar := &CrawlBar{Paths: PathsOf(r), About: state.about, Unopened: true}
	p := crawlPage(r, bar, a.filedUnder(r.Context(), bar.CrawlID))
	p.Title, p.Status, p.Template, p.View = "Working", http.StatusAccepted, "working", workingView{bar.Paths, state.about.Ending == report.Running}
	for _, menu := range p.Menus {
		for _, l := range menu.Links {
			if l.Current {
				p.Title = l.Text
			}
		}
	}
	w.Header().Set("Refresh", "1")
	if state.about.Ending == report.Running {
		w.Header().Set("Refresh", "10")
	}
	return a.shared.Show(w, r, p)
}
