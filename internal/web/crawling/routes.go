// Package crawling is the screens that set a crawl up and watch it run.
package crawling

import (
	"embed"

	"github.com/crawlgauge/crawlgauge/internal/web/form"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

//go:embed templates
var templates embed.FS

type screens struct {
	*ui.Screens
	app *ui.App
	kit *form.Kit
}

// Routes adds the screens.
func Routes(mux ui.Mux, app *ui.App) {
	s := &screens{app.Screens(templates), app, form.NewKit()}
	mux.Handle("GET /projects/{project}/crawl", app.Handle(s.showSetup))
	mux.Handle("POST /projects/{project}/crawl", ui.Upload(form.MaxPostBytes, app.Handle(s.start)))
	mux.Handle("GET /runs/{run}", app.Handle(s.showRun))
	mux.Handle("GET /runs/{run}/live", app.Handle(s.showLive))
	mux.Handle("POST /runs/{run}/pause", app.Handle(s.steer(app.Pause)))
	mux.Handle("POST /runs/{run}/resume", app.Handle(s.steer(app.Resume)))
	mux.Handle("POST /runs/{run}/stop", app.Handle(s.steer(app.Stop)))
	mux.Handle("GET /crawls/{crawl}/resume", app.Handle(s.showResume))
	mux.Handle("POST /crawls/{crawl}/resume", app.Handle(s.resume))
}
