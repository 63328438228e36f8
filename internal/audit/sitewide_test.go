package audit_test

import (
	"fmt"
	"maps"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// ownPages returns n pages, each with a title and text of its own, and all with the same head.
func ownPages(format string, n int, head string) served {
	pages := served{}
	for i, target := range numberedURLs(format, n) {
		pages[target] = sitetest.Page{Title: target, Head: head, Body: numberedWords(fmt.Sprintf("w%d_", i), 30)}
	}
	return pages
}

func together(parts ...served) served {
	all := served{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

func siteWideFixtures() []fixture {
	toHome := canonicalTag(shop + "/")
	folded := allLinked(ownPages("/p%d", 20, toHome))
	hidden := allLinked(ownPages("/p%d", 20, keptOut))
	shells, copies := served{}, served{"/boot": {Title: "Boot", Body: "Boot"}}
	for _, target := range numberedURLs("/c%d/boot", 30) {
		shells[target] = sitetest.Page{Head: toHome, Body: "Loading"}
		copies[target] = sitetest.Page{Title: "Boot", Head: canonicalTag(shop + "/boot"), Body: "Boot"}
	}
	return []fixture{
		{check: "canonical-to-start", name: "a fixed address in the template", pages: folded,
			finds: finds{"/": "is the canonical of 20 pages with other content, such as " + shop + "/p0"}},
		{check: "canonical-to-start", name: "by way of a redirect", finds: finds{"/": "5 pages"},
			pages: together(allLinked(ownPages("/p%d", 5, canonicalTag(shop+"/home"))), served{"/home": {Redirect: "/"}})},
		{check: "canonical-to-start", name: "a few, parameters, later pages or one text", nearMiss: true,
			pages: allLinked(together(ownPages("/p%d", 3, toHome), ownPages("/?tab=%d", 6, toHome), ownPages("/page/1%d/", 6, toHome), shells))},
		{check: "canonical-to-start", name: "a small part of the site", nearMiss: true,
			pages: allLinked(together(ownPages("/p%d", 5, toHome), ownPages("/q%d", 50, "")))},
		{check: "canonicalized", name: "left to canonical-to-start", pages: folded, nearMiss: true},

		{check: "indexable-few", name: "each cause", pages: allLinked(together(
			ownPages("/a%d", 9, keptOut), ownPages("/b%d", 7, canonicalTag(shop+"/gone")), ownPages("/c/%d", 3, ""), ownPages("/d?x=%d", 9, ""),
			served{"/robots.txt": disallowing("/c/"), "/c/terms.pdf": {}},
		)), finds: finds{"/": "1 of 20 pages without parameters can be indexed; 9 with noindex, such as " + shop + "/a0; " +
			"7 with a canonical to another URL, such as " + shop + "/b0; 3 blocked by robots.txt"}},
		{check: "indexable-few", name: "left to canonical-to-start", pages: folded, nearMiss: true},
		{check: "indexable-few", name: "left to start-noindex", pages: fromHome(ownPages("/p%d", 20, keptOut)), nearMiss: true},
		{check: "indexable-few", name: "noindex ignored", settings: []string{"ignore=noindex"}, pages: hidden, nearMiss: true},
		{check: "indexable-few", name: "true copies do not count", settings: []string{"threshold=indexable-few-pages=2"}, pages: allLinked(copies), nearMiss: true},
	}
}

// withLogins is a site of four pages, each of which links to a login with its own number in the URL.
func withLogins(format, head string) served {
	pages := allLinked(ownPages("/p%d", 4, ""))
	for i, login := range numberedURLs(format, 4) {
		p := pages[fmt.Sprint("/p", i)]
		p.Links = []string{login}
		pages[fmt.Sprint("/p", i)], pages[login] = p, sitetest.Page{Title: "Log in", Head: head, Body: numberedWords("login", 30)}
	}
	return pages
}

func returnFixtures() []fixture {
	magento, keptOutLogins := withLogins("/login/referer/aHR0cA%d/", ""), withLogins("/login?redirect_to=/p%d", keptOut)
	return []fixture{
		{check: "url-return-address", name: "in the path", pages: magento,
			finds: finds{"/login/": "4 indexable URLs differ only in the page to return to, held in “/referer/”, such as " + shop + "/login/referer/aHR0cA0/; link"}},
		{check: "url-return-address", name: "in a parameter", pages: withLogins("/login?back=/p%d", ""), finds: finds{"/login": "“back”"}},
		{check: "url-return-address", name: "kept out", pages: keptOutLogins, nearMiss: true},
		{check: "url-return-address", name: "different pages", pages: allLinked(ownPages("/help/referer/policy%d", 4, "")), nearMiss: true},
		{check: "content-duplicate", name: "left to url-return-address", pages: magento, nearMiss: true},
		{check: "url-uppercase", name: "once for return addresses", pages: magento, finds: finds{"/login/referer/aHR0cA0/": "capitals"}},
		{check: "noindex", name: "once for return addresses", pages: keptOutLogins, finds: finds{"/login?redirect_to=/p0": "noindex"}},
	}
}
