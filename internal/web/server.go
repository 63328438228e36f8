// Package web serves the web app: it guards every request, and routes it to a screen or the API.
package web

import (
	"net/http"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/web/crawling"
	"github.com/crawlgauge/crawlgauge/internal/web/home"
	"github.com/crawlgauge/crawlgauge/internal/web/recurring"
	"github.com/crawlgauge/crawlgauge/internal/web/reports"
	"github.com/crawlgauge/crawlgauge/internal/web/searching"
	"github.com/crawlgauge/crawlgauge/internal/web/tables"
	"github.com/crawlgauge/crawlgauge/internal/web/tools"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// Where servers and workers answer those who watch them.
const (
	HealthPath  = "/healthz"
	MetricsPath = "/metrics"
)

// Options say how the app is served.
type Options struct {
	Access Access
	// API serves all below /api/.
	API http.Handler
	// Health and Metrics, unless nil, answer at their paths. Anyone may ask for the first, and the API's clients for the second.
	Health, Metrics http.Handler
	// Log, unless nil, is told of the errors that are the server's own.
	Log func(error)
	// Warm, unless nil, has a crawl's reports made ready in the background.
	Warm func(crawl string)
	// Now is the clock of logins, and nil for the real one.
	Now func() time.Time
}

// Handler returns the whole app.
func Handler(m *projects.Manager, o Options) http.Handler {
	if o.Log == nil {
		o.Log = func(error) {}
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	app, mux := ui.NewApp(m, o.Access.locked(), o.Log), http.NewServeMux()
	if o.Warm != nil {
		app.Warm = o.Warm
	}
	g := &guard{app: app, access: o.Access, origins: http.NewCrossOriginProtection(), patience: stallTime, health: o.Health, next: mux}
	if o.Access.locked() {
		g.door = newDoor(o.Access, o.Now)
	}
	g.routes(mux, o)
	return g
}

// routes adds all that lies behind the guard.
func (g *guard) routes(mux ui.Mux, o Options) {
	app := g.app
	for _, routes := range []func(ui.Mux, *ui.App){home.Routes, crawling.Routes, reports.Routes, tables.Routes, tools.Routes, searching.Routes, recurring.Routes} {
		routes(mux, app)
	}
	// Strangers may ask for all below /assets/, so none of it reaches a screen.
	mux.Handle("/assets/", http.NotFoundHandler())
	mux.Handle("GET /assets/{version}/{name}", http.HandlerFunc(app.Assets))
	if o.API != nil {
		mux.Handle("/api/", o.API)
	}
	if o.Metrics != nil {
		mux.Handle("GET "+MetricsPath, o.Metrics)
	}
	mux.Handle("/", app.Handle(func(http.ResponseWriter, *http.Request) error {
		return ui.Refuse(http.StatusNotFound, "there is no page at this address")
	}))
	if g.door != nil {
		g.door.routes(mux, app)
	}
}
