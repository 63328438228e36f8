// Package tools is the screens for sitemaps, robots.txt and logs.
package tools

import (
	"embed"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitemap"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

//go:embed templates
var templates embed.FS

// formBytes is room for what a form sends besides its files.
const formBytes = 1 << 20

type screens struct {
	*ui.App
	*ui.Screens
}

// Routes adds the screens.
func Routes(mux ui.Mux, app *ui.App) {
	s := screens{app, app.Screens(templates)}
	for pattern, handle := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /tools":                                  s.showTools,
		"GET /tools/sitemap":                          toTools,
		"GET /tools/robots":                           toTools,
		"POST /tools/robots":                          s.checkRobots,
		"GET /crawls/{crawl}/sitemap":                 s.showSitemap,
		"GET /crawls/{crawl}/sitemap/download":        s.downloadSitemap,
		"GET /crawls/{crawl}/robots":                  s.startEditor,
		"POST /crawls/{crawl}/robots":                 s.showEdited,
		"POST /crawls/{crawl}/robots/effect":          s.showEffect,
		"POST /crawls/{crawl}/robots/download":        s.downloadEdited,
		"GET /crawls/{crawl}/bots":                    s.showLoad,
		"GET /crawls/{crawl}/bots/report.html":        s.downloadReport,
		"GET /crawls/{crawl}/bots/export":             s.downloadTable,
		"GET /crawls/{crawl}/bots/advice":             s.showAdvice,
		"GET /crawls/{crawl}/bots/advice/{file}":      s.downloadAdvice,
		"GET /crawls/{crawl}/bots/logs":               s.showLogs,
		"POST /crawls/{crawl}/bots/logs/{log}/delete": s.deleteLog,
	} {
		mux.Handle(pattern, app.Handle(handle))
	}
	mux.Handle("POST /tools/sitemap", ui.Upload(sitemap.MaxBytes+formBytes, app.Handle(s.checkSitemap)))
	mux.Handle("POST /crawls/{crawl}/bots/logs", ui.Upload(projects.MaxLogBytes+formBytes, app.Handle(s.uploadLogs)))
}

func toTools(w http.ResponseWriter, r *http.Request) error { return ui.GoTo(w, r, "/tools") }

// showInCrawl puts a finished page among a crawl's screens. Only this takes the crawl's turn on the shelf.
// Unless grouped, the page is about the whole site, whatever URL group is being looked at.
func (s screens) showInCrawl(w http.ResponseWriter, r *http.Request, p ui.Page, grouped bool) error {
	return s.WithCrawl(w, r, func(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
		page := c.Page(p.Title, p.Template, p.View)
		page.Lead, page.Actions, page.Report, page.Status, page.Scripts = p.Lead, p.Actions, p.Report, p.Status, []string{"tools.js"}
		if !grouped && c.Only != "" {
			page.Crawl.Only, page.Lead = "", page.Lead+" This is about the whole site, not one URL group."
		}
		return s.Show(w, r, page)
	})
}
