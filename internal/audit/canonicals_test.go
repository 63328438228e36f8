package audit_test

import (
	"maps"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// faultyCanonicals has one page for each thing that can be wrong with a canonical, so that each check also shows
// that it leaves the others' pages alone.
func faultyCanonicals() served {
	pages := allLinked(served{
		"/self": canonicalPage("/self"), "/copy": canonicalPage("/self"), "/none": {},
		"/file": {Head: canonicalTag("file:///doc/a.html")}, "/empty": {Head: canonicalTag("")},
		"/media": {Head: `<link rel=canonical media=print href=` + shop + `/media>`},
		"/two":   {Head: canonicalTag(shop + "/two"), Header: oneHeader("Link", `<`+shop+`/self>; rel="canonical"`)},
		"/body":  {Body: canonicalTag(shop + "/body")}, "/late": {Head: "<img>" + canonicalTag(shop+"/late")},
		"/to-gone": canonicalPage("/gone"), "/to-moved-gone": canonicalPage("/moved-gone"), "/to-moved": canonicalPage("/moved"),
		"/loop-a": canonicalPage("/loop-b"), "/loop-b": canonicalPage("/loop-a"), "/to-loop": canonicalPage("/loop-b"),
		"/to-hidden": canonicalPage("/hidden"), "/to-blocked": canonicalPage("/blocked"), "/to-copy": canonicalPage("/copy"),
		"/to-http": {Head: canonicalTag("http://shop.test/to-http")}, "/both": {Head: robotsTag("noindex") + canonicalTag(shop+"/self")},
		"/to-unlinked": canonicalPage("/unlinked"), "/relative": {Head: canonicalTag("/relative")},
	})
	maps.Copy(pages, served{
		"/moved": {Redirect: "/self"}, "/moved-gone": {Redirect: "/gone"}, "/hidden": {Head: robotsTag("noindex")},
		"/unlinked": canonicalPage("/unlinked"), "/robots.txt": disallowing("/blocked"),
	})
	return pages
}

func canonicalFixtures() (all []fixture) {
	sound := served{
		"/":       {Head: canonicalTag(shop + "/"), Links: []string{"/twice", "/pixel", "/stray", "/basket", "/header"}},
		"/twice":  {Head: canonicalTag(shop+"/twice") + canonicalTag(shop+"/twice#top")},
		"/pixel":  {Head: `<noscript><img src="https://pixel.test/p"></noscript>` + canonicalTag(shop+"/pixel")},
		"/stray":  {Head: canonicalTag(shop + "/stray"), Body: canonicalTag("/elsewhere")},
		"/basket": {Head: robotsTag("noindex") + canonicalTag(shop+"/basket")},
		"/header": {Header: oneHeader("Link", `<`+shop+`/header>; rel="canonical"`)},
	}
	withCopy := maps.Clone(sound)
	withCopy["/twice"] = canonicalPage("/pixel")
	for check, want := range map[string]finds{
		"canonical-invalid":      {"/file": "“file:///doc/a.html” is no http", "/empty": "empty", "/media": "Google ignores it"},
		"canonical-conflict":     {"/two": "/self in the header, and https://shop.test/two in the head"},
		"canonical-broken":       {"/to-gone": "/gone, which answers 404", "/to-moved-gone": "redirects to https://shop.test/gone, which answers 404"},
		"canonical-loop":         {"/loop-a": "/loop-b, whose canonical is this page"},
		"canonical-outside-head": {"/body": "stands in the body", "/late": "after <img>, which ends the head"},
		"canonical-to-redirect":  {"/to-moved": "/moved: 301 to https://shop.test/self"},
		"canonical-to-noindex":   {"/to-hidden": "/hidden, which says noindex"},
		"canonical-to-blocked":   {"/to-blocked": "Disallow: /blocked"},
		"canonical-to-http":      {"/to-http": "http://shop.test/to-http"},
		"canonical-chain":        {"/to-copy": "whose canonical is https://shop.test/self", "/to-loop": "/loop-a"},
		"canonical-with-noindex": {"/both": "its canonical is https://shop.test/self"},
		"canonical-unlinked":     {"/unlinked": "canonical of https://shop.test/to-unlinked"},
		"canonical-missing":      {"/": "no canonical", "/none": "no canonical"},
		"canonical-relative":     {"/relative": "“/relative”"},
		"canonicalized":          {"/copy": "/self", "/to-unlinked": "/unlinked"},
	} {
		near := withCopy
		if check == "canonicalized" {
			near = sound
		}
		all = append(all,
			fixture{check: check, name: "among all faults", pages: faultyCanonicals(), hosts: hosts{"http://shop.test": {"/to-http": {Redirect: shop + "/to-http"}}}, finds: want},
			fixture{check: check, name: "sound", pages: near, nearMiss: true})
	}
	elsewhere := homeOnly(sitetest.Page{Head: canonicalTag("https://other.test/")})
	return append(all, []fixture{
		{check: "canonical-broken", name: "target not requested", pages: elsewhere, notChecked: "https://other.test/ was not requested"},
		{check: "canonical-to-noindex", name: "target not read", settings: []string{"check-external"}, pages: elsewhere,
			hosts: hosts{"https://other.test": {"/": {Head: robotsTag("noindex")}}}, notChecked: "was not read"},
		{check: "canonical-to-noindex", name: "noindex ignored", settings: []string{"ignore=noindex"},
			pages: allLinked(served{"/a": canonicalPage("/b"), "/b": {Head: robotsTag("noindex")}}), nearMiss: true},
		{check: "canonical-missing", name: "noindex ignored", settings: []string{"ignore=noindex"}, pages: homeOnly(sitetest.Page{Head: robotsTag("noindex")}),
			finds: finds{"/": "no canonical"}},
		{check: "canonical-unlinked", name: "partial crawl", settings: []string{"max-pages=2"}, pages: faultyCanonicals(), notChecked: "complete crawl"},
	}...)
}
