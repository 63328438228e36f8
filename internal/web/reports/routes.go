// Package reports is the screens that show what a crawl found.
package reports

import (
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

type handlers struct {
	app     *ui.App
	screens *ui.Screens
}

// Routes adds the screens.
func Routes(mux *http.ServeMux, app *ui.App) {
	h := handlers{app, app.Screens(joined{htmlreport.Templates(), templates})}
	prepared := func(handle func(http.ResponseWriter, *http.Request, *ui.Crawl) error) http.Handler {
		return app.HandlePrepared("reports", prepare(app.Workspace), handle)
	}
	for path, screen := range map[string]func(htmlreport.Screens) htmlreport.Screen{
		"/findings": htmlreport.Screens.Findings, "/levels": htmlreport.Screens.Levels, "/titles": htmlreport.Screens.Titles,
		"/links": htmlreport.Screens.Links, "/status": htmlreport.Screens.Status, "/indexability": htmlreport.Screens.Indexability,
		"/speed": htmlreport.Screens.Speed, "/duplicates": htmlreport.Screens.Duplicates,
	} {
		mux.Handle("GET /crawls/{crawl}"+path, prepared(h.showReport(screen)))
	}
	mux.Handle("GET /crawls/{crawl}", prepared(h.showOverview))
	mux.Handle("GET /crawls/{crawl}/findings/{check}", prepared(h.showCheck))
	mux.Handle("GET /crawls/{crawl}/changes", prepared(h.showChanges))
	mux.Handle("POST /crawls/{crawl}/changes", app.Handle(h.choosePrevious))
	mux.Handle("GET /crawls/{crawl}/report.html", app.HandleCrawl(download))
}
