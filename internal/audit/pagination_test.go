package audit_test

import "github.com/crawlgauge/crawlgauge/internal/sitetest"

func paginationFixtures() []fixture {
	list := func(text, canonical, previous, next string) sitetest.Page {
		p := sitetest.Page{Head: canonicalTag(shop + canonical), Body: text}
		if previous != "" {
			p.Head += `<link rel=prev href="` + previous + `">`
		}
		if next != "" {
			p.Head += `<link rel=next href="` + next + `">`
		}
		return p
	}
	sound := linkedFromHome(served{
		"/l": list("one", "/l", "", "/l?page=2"), "/l?page=1": list("1", "/l", "", "/l?page=2"), "/l?page=2": list("two", "/l?page=2", "/l?page=1", ""),
		"/l?page=9": list("one", "/l", "", ""), "/l?sort=a&page=2": list("sorted", "/l", "", ""),
	}, "/l", "/l?page=2", "/l?page=9", "/l?sort=a&page=2")
	folded := allLinked(served{
		"/a": list("one", "/a", "", "/a2"), "/a2": list("two", "/a", "/a", "/a3"), "/a3": list("three", "/a", "/a2", ""),
		"/b/": list("one", "/b/", "", ""), "/b/page/2/": list("two", "/b/", "", ""), "/b/?p=12": list("twelve", "/b/", "", ""),
		"/c?q=x": list("one", "/c?q=x", "", ""), "/c?page=3&q=x": list("three", "/c?q=x", "", ""),
	})
	return []fixture{
		{check: "pagination-broken", name: "past the end", pages: homeOnly(list("", "/", "", "/2")), finds: finds{"/": "rel=next names https://shop.test/2, which answers 404"}},
		{check: "pagination-broken", name: "once for both neighbours", pages: allLinked(served{"/1": list("", "/1", "", "/2"), "/3": list("", "/3", "/2", "")}),
			finds: finds{"/1": "answers 404; it is named 1 more time"}},
		{check: "pagination-broken", name: "left to status-4xx", pages: homeOnly(list(`<a href="/2">Next</a>`, "/", "", "/2")), nearMiss: true},
		{check: "pagination-broken", name: "sound", pages: sound, nearMiss: true},
		{check: "pagination-broken", name: "target not requested", settings: []string{"exclude=/2"}, pages: homeOnly(list("", "/", "", "/2")), notChecked: "--exclude"},
		{check: "pagination-canonical-to-first", name: "by rel and by number", pages: folded,
			finds: finds{"/a2": "/a, the first page", "/a3": "/a,", "/b/page/2/": "/b/,", "/b/?p=12": "/b/,", "/c?page=3&q=x": "/c?q=x,"}},
		{check: "pagination-canonical-to-first", name: "the first has a number too", pages: allLinked(served{
			"/l?page=1": list("one", "/l?page=1", "", ""), "/l?page=2": list("two", "/l?page=1", "", ""),
			"/m/page/1/": list("one", "/m/page/1/", "", ""), "/m/page/3/": list("three", "/m/page/1/", "", ""), "/m/page/4/": list("four", "/m/page/3/", "", ""),
		}), finds: finds{"/l?page=2": "/l?page=1,", "/m/page/3/": "/m/page/1/,"}},
		{check: "pagination-canonical-to-first", name: "true copies", pages: sound, nearMiss: true},
		{check: "canonicalized", name: "has a graver finding", pages: folded, nearMiss: true},
		{check: "pagination-unlinked", name: "where the links end", pages: served{
			"/": list("one", "/", "", "/2"), "/2": list("two", "/2", "/", "/3"), "/3": list("three", "/3", "/2", ""),
		}, finds: finds{"/2": "rel=next on https://shop.test/ names it"}},
		{check: "pagination-unlinked", name: "sound", pages: sound, nearMiss: true},
	}
}
