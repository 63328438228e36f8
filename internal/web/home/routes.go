// Package home is the screens of projects and of page credits.
package home

import (
	"embed"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/web/form"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

//go:embed templates
var templates embed.FS

type screens struct {
	*ui.App
	*ui.Screens
	kit *form.Kit
}

// Routes adds the screens.
func Routes(mux ui.Mux, app *ui.App) {
	s := screens{app, app.Screens(templates), form.NewKit()}
	for pattern, handle := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /{$}":                         s.listProjects,
		"GET /projects/new":                s.newProject,
		"POST /projects/new":               s.addProject,
		"GET /projects/{project}":          s.showProject,
		"GET /projects/{project}/settings": s.showSettings,
		"POST /projects/{project}/delete":  s.deleteProject,
		"GET /crawls/{crawl}/project":      s.goToProject,
		"POST /crawls/{crawl}/delete":      s.deleteCrawl,
		"GET /credits":                     s.showCredits,
		"POST /credits/switch":             s.switchCredits,
		"POST /credits":                    s.grantCredits,
	} {
		mux.Handle(pattern, app.Handle(handle))
	}
	mux.Handle("POST /projects/{project}/settings", ui.Upload(form.MaxPostBytes, app.Handle(s.saveSettings)))
}
