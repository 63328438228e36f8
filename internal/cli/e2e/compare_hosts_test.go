package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/report"
)

// portable is the same site on any origin. Its canonicals name the given one.
func portable(origin, title string) pages {
	return pages{
		"/":      {Title: "Home", Head: canonical(origin + "/"), Links: []string{"/moved", "/page", "/missing"}},
		"/moved": {Redirect: "{origin}/page"}, "/page": {Title: title, Head: canonical(origin + "/page")},
	}
}

// wantOnlyTheTitleChanged is for two crawls of portable.
func (w *world) wantOnlyTheTitleChanged(c report.Comparison, origin, from, to string) {
	w.Helper()
	w.wantSet("changes", listedChanges(c), short(origin+"/page")+" title: "+from+" > "+to)
	w.wantSet("other URLs", slices.Concat(listedURLs(c.URLs.Gone), listedURLs(c.URLs.NotReached)))
	w.wantSet("broken links", slices.Concat(listedFindings(c.Findings.New, "status-4xx"), listedFindings(c.Findings.Fixed, "status-4xx")))
	want(w, "comparable", c.Comparable, true)
}

func TestMapHostComparesStagingWithProduction(t *testing.T) {
	const production, staging = "https://www.shop.test", "http://staging.test:8080"
	w := newWorld(t, nil)
	w.serve(production, portable("{origin}", "Live"))
	w.serve(staging, portable("{origin}", "Next"))
	live, next := w.keep("live", production), w.keep("next", staging)

	apart := w.compared(live, next)
	w.wantText(apart.Warnings[0].Message, "--map-host www.shop.test=staging.test:8080")
	w.wantSet("without the map", slices.Concat(listedURLs(apart.URLs.Gone), listedURLs(apart.URLs.Added), listedFindings(apart.Findings.Fixed)))
	for _, hosts := range []string{"www.shop.test=staging.test:8080", staging + "=" + production, "shop.test=staging.test"} {
		w.wantOnlyTheTitleChanged(w.compared(live, next, "--map-host", hosts), staging, "Live", "Next")
		w.wantOnlyTheTitleChanged(w.compared(next, live, "--map-host", hosts), production, "Next", "Live")
	}
}

func TestACrawlsOwnMapHostServesForComparing(t *testing.T) {
	const staging = "http://staging.test"
	w := newWorld(t, portable(shop, "Live"))
	w.serve(staging, portable(shop, "Next"))
	c := w.compared(w.keep("live", shop), w.keep("next", staging, "--map-host", "shop.test=staging.test"))
	w.wantOnlyTheTitleChanged(c, staging, "Live", "Next")
}

func TestASiteThatMovedToHTTPSOrItsTwinCompares(t *testing.T) {
	for _, origin := range []string{"https://shop.test", "http://www.shop.test"} {
		t.Run(strings.ReplaceAll(origin, "/", ""), func(t *testing.T) {
			w := newWorld(t, portable("{origin}", "Before"))
			older := w.keep("old", shop)
			w.serve(origin, portable("{origin}", "After"))
			w.edit(pages{"/": {Redirect: origin + "/"}})
			c := w.compared(older, w.keep("new", shop))
			w.wantOnlyTheTitleChanged(c, origin, "Before", "After")
			w.wantSet("added", listedURLs(c.URLs.Added))
			w.wantSet("warnings", warningCodes(c))
		})
	}
}

func TestPreviousLatestIsTheSitesOwnCrawlIfItHasOne(t *testing.T) {
	w := newWorld(t, home())
	w.serve("http://staging.test", home())
	previous := func(site, name string) string {
		var o report.Overview
		w.decode(w.exits(0, "crawl", site, "--name", name, "--previous", "latest", "--json"), &o)
		return o.Comparison.Old.Name
	}
	w.exits(0, "crawl", shop, "--name", "live")
	want(w, "without one", previous("http://staging.test", "staging"), "live")
	want(w, "with one", previous(shop, "live again"), "live")
	w.exits(0, "crawl", "--list", w.write("old.txt", shop+"\n"))
	want(w, "after a list", previous(shop, "live once more"), "live again")
}
