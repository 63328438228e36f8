// Package reports is the screens that show what a crawl found.
package reports

import (
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

type screens struct {
	*ui.Screens
	app *ui.App
}

// Routes adds the screens.
func Routes(mux ui.Mux, app *ui.App) {
	s := screens{app.Screens(joined{htmlreport.Templates(), templates}), app}
	prepared := func(handle ui.CrawlHandler) http.Handler {
		return app.HandlePrepared("reports", prepare(app.Workspace), handle)
	}
	for path, screen := range map[string]func(htmlreport.Screens) htmlreport.Screen{
		"/findings": htmlreport.Screens.Findings, "/levels": htmlreport.Screens.Levels, "/titles": htmlreport.Screens.Titles,
		"/links": htmlreport.Screens.Links, "/status": htmlreport.Screens.Status, "/indexability": htmlreport.Screens.Indexability,
		"/load-times": htmlreport.Screens.Speed, "/duplicates": htmlreport.Screens.Duplicates,
	} {
		mux.Handle("GET /crawls/{crawl}"+path, prepared(s.showReport(screen)))
	}
	mux.Handle("GET /crawls/{crawl}", prepared(s.showOverview))
	mux.Handle("GET /crawls/{crawl}/findings/{check}", prepared(s.showCheck))
	mux.Handle("GET /crawls/{crawl}/changes", prepared(s.showChanges))
	mux.Handle("POST /crawls/{crawl}/changes", app.Handle(s.choosePrevious))
	mux.Handle("GET /crawls/{crawl}/report.html", app.HandleCrawl(s.download))
}
