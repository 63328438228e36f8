// Package tables is the screens that list a crawl's rows: its tables, one URL, its groups and its structure.
package tables

import (
	"embed"

	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

//go:embed templates
var templates embed.FS

type screens struct {
	*ui.Screens
	app *ui.App
}

// Routes adds the screens.
func Routes(mux ui.Mux, app *ui.App) {
	s := screens{app.Screens(templates), app}
	mux.Handle("GET /crawls/{crawl}/tables/{table}", app.HandleCrawl(s.table))
	mux.Handle("GET /crawls/{crawl}/tables/{table}/export", app.Handle(s.export))
	mux.Handle("GET /crawls/{crawl}/url", app.HandleCrawl(s.url))
	mux.Handle("GET /crawls/{crawl}/groups", app.HandleCrawl(s.groups))
	mux.Handle("POST /crawls/{crawl}/groups", app.Handle(s.saveGroups))
	mux.Handle("GET /crawls/{crawl}/structure", app.HandleCrawl(s.structure))
}

// address returns that of a query's table, with more parameters as names and values in turn.
func address(p ui.Paths, q store.Query, more ...string) string {
	return p.To("/tables/"+q.Table, append(q.Pairs(), more...)...)
}
