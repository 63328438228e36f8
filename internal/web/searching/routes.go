// Package searching is the screen that searches a crawl's text and offers that search for the site.
package searching

import (
	"embed"

	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

//go:embed templates
var templates embed.FS

type screens struct {
	*ui.App
	*ui.Screens
}

// Routes adds the screens.
func Routes(mux ui.Mux, app *ui.App) {
	s := screens{app, app.Screens(templates)}
	mux.Handle("GET /crawls/{crawl}/search", app.Handle(s.show))
	mux.Handle("GET /crawls/{crawl}/search/download", app.Handle(s.download))
}
