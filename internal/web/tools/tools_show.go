package tools

import (
	"net/http"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// sitesShown is how many sites' latest crawls the tools page leads to.
const sitesShown = 8

type toolsView struct {
	Sitemap sitemapForm
	Robots  robotsForm
	Latest  []latestCrawl
}

type latestCrawl struct {
	ui.Paths
	report.About
}

func (s screens) showTools(w http.ResponseWriter, r *http.Request) error {
	listing, err := s.List(r.Context())
	if err != nil {
		return err
	}
	v := toolsView{Sitemap: newSitemapForm(&entered{}), Robots: newRobotsForm(&entered{})}
	for _, c := range listing.Crawls {
		if len(v.Latest) < sitesShown && !slices.ContainsFunc(v.Latest, func(l latestCrawl) bool { return l.URL.Host() == c.URL.Host() }) {
			v.Latest = append(v.Latest, latestCrawl{ui.Paths{CrawlID: c.ID}, c})
		}
	}
	return s.Show(w, r, ui.Page{Title: "Tools", Lead: "Check a sitemap or a robots.txt without a crawl, or build on a crawl that you have.",
		Template: "tools", View: v, Scripts: []string{"tools.js"}})
}

func (s screens) showCheck(w http.ResponseWriter, r *http.Request, title, template string, view any, e *entered) error {
	return s.Show(w, r, ui.Page{Title: title, Trail: []ui.Link{{Text: "Tools", Href: "/tools"}},
		Template: template, View: view, Status: e.status(), Scripts: []string{"tools.js"}})
}
