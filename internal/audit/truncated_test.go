package audit_test

import (
	"fmt"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// brokenOff is a page of which only the start arrives.
func brokenOff(start string) sitetest.Page {
	return sitetest.Page{Handler: func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Content-Length", "5000")
		_, _ = fmt.Fprint(w, start)
	}}
}

func truncatedFixtures() []fixture {
	const cut = shop + "/a was cut short (the body ended after"
	cutAfter := func(start string) served { return fromHome(served{"/a": brokenOff(start)}) }
	opening := numberedWords("w", 30)
	twoCut := fromHome(served{"/a": brokenOff("<title>Boots</title>" + opening), "/b": brokenOff("<title>Tents</title>" + opening), "/c": {Body: numberedWords("c", 30)}})
	fixtures := []fixture{
		{check: "title-missing", name: "cut after the head", pages: cutAfter("<p>Boots"), finds: finds{"/a": "no <title>"}},
		{check: "title-short", name: "cut within it", pages: cutAfter("<title>Boo"), notChecked: cut},
		{check: "jsonld-invalid", name: "cut within it", pages: cutAfter(`<p>Boots<script type="application/ld+json">{"name": "Bo`), notChecked: cut},
		{check: "jsonld-invalid", name: "broken before the cut", pages: cutAfter(`<script type="application/ld+json">{,}</script>`), finds: finds{"/a": "breaks at"}},
		{check: "content-duplicate", name: "cut after the same opening", pages: twoCut, nearMiss: true},
		{check: "content-near-duplicate", name: "cut after the same opening", pages: twoCut, nearMiss: true},
		{check: "pagination-unlinked", name: "cut before its links", notChecked: cut,
			pages: linkedFromHome(served{"/a": brokenOff(`<link rel=next href="/a2"><p>Boots`), "/a2": {}}, "/a")},
		{check: "orphan", name: "a page that was cut short may link it", finds: finds{"/lost": "1 unread page may link to it: " + shop + "/a was cut short"},
			pages: mapped(served{"/": linksTo("/a"), "/a": brokenOff("<p>Boots"), "/lost": {}}, "/lost")},
	}
	for _, check := range []string{
		"title-missing", "description-missing", "canonical-missing", "lang-missing", "viewport-missing", "charset-missing",
		"open-graph-missing", "hreflang-no-self", "hreflang-no-default",
	} {
		fixtures = append(fixtures, fixture{check: check, name: "cut within the head", pages: cutAfter("<head>" + alternateTags("de=/")), notChecked: cut})
	}
	return fixtures
}
