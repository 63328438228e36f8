package audit_test

import "github.com/crawlgauge/crawlgauge/internal/sitetest"

func directiveFixtures() []fixture {
	saying := func(content string) sitetest.Page { return sitetest.Page{Head: robotsTag(content)} }
	until := func(date string) sitetest.Page { return saying("unavailable_after: " + date) }
	hidden := served{"/": {Header: oneHeader("X-Robots-Tag", "googlebot: noindex")}}
	return []fixture{
		{check: "start-noindex", name: "header", pages: hidden, finds: finds{"/": "X-Robots-Tag header “googlebot: noindex”"}},
		{check: "start-noindex", name: "another page", pages: allLinked(served{"/a": saying("noindex")}), nearMiss: true},
		{check: "start-noindex", name: "ignored", settings: []string{"ignore=noindex"}, pages: hidden, notChecked: "--ignore noindex"},
		{check: "directives-conflict", name: "tag and header", pages: allLinked(served{
			"/a": {Head: robotsTag("index"), Header: oneHeader("X-Robots-Tag", "none")}, "/b": saying("follow, nofollow"),
			"/c": {Head: robotsTag("noindex") + `<meta name=googlebot content=index>`},
		}), finds: finds{"/a": "“index” against X-Robots-Tag header “none”; noindex wins", "/b": "nofollow wins", "/c": "meta googlebot"}},
		{check: "directives-conflict", name: "stricter for one robot", pages: allLinked(served{
			"/a": {Head: robotsTag("all") + `<meta name=googlebot content=noindex>`}, "/b": saying("noindex, follow"), "/c": saying("index, max-image-preview:none"),
		}), nearMiss: true},
		{check: "unavailable-after-passed", name: "each form", pages: allLinked(served{
			"/a": until("2020-09-21"), "/b": until("2020-09-21T10:00:00+02:00"), "/c": until("Friday, 25-Jun-10 15:00:00 PST"),
			"/d": until("Fri, 25 Jun 2010 15:00:00 GMT, noarchive"), "/e": until("25-Aug-2007 15:00:00 EST"),
		}), finds: finds{"/a": "2020-09-21", "/b": "2020", "/c": "Friday", "/d": "25 Jun 2010", "/e": "2007"}},
		{check: "unavailable-after-passed", name: "future or invalid", pages: allLinked(served{
			"/a": until("2999-01-01"), "/b": until("soon"), "/c": until("5-Aug-2099"), "/d": until("25-Aug-2099 15:00:00 EST"), "/e": until(""),
		}), nearMiss: true},
		{check: "noindex", name: "page and file", pages: allLinked(served{
			"/a": saying("NONE"), "/b.pdf": {Raw: "%PDF", ContentType: "application/pdf", Header: oneHeader("X-Robots-Tag", "noindex")},
		}), finds: finds{"/a": "meta robots “none”", "/b.pdf": "X-Robots-Tag"}},
		{check: "noindex", name: "another robot's", pages: allLinked(served{"/a": {Head: `<meta name=bingbot content=noindex>`}}), nearMiss: true},
		{check: "noindex", name: "has a graver finding", pages: hidden, nearMiss: true},
		{check: "nofollow", name: "page", pages: allLinked(served{"/a": saying("nofollow")}), finds: finds{"/a": "“nofollow”"}},
		{check: "nofollow", name: "one link", pages: homeOnly(sitetest.Page{Body: `<a rel=nofollow href=/a>A</a>`}), nearMiss: true},
		{check: "robots-meta-in-body", name: "body", pages: homeOnly(sitetest.Page{Body: robotsTag("noarchive")}), finds: finds{"/": "“noarchive” in the body"}},
		{check: "robots-meta-in-body", name: "head, also one that ends early", pages: allLinked(served{
			"/a": saying("noarchive"), "/b": {Head: "<div></div>" + robotsTag("noarchive")},
		}), nearMiss: true},
	}
}
