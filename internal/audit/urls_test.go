package audit_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// answering is a site whose home page has these links, and which answers every URL.
func answering(targets ...string) sitetest.Pages {
	return sitetest.Pages{"/": linksTo(targets...), "/robots.txt": {Raw: "User-agent: *\nDisallow: /private"}, "*": {}}
}

// numberedURLs fills in a format with each number under n.
func numberedURLs(format string, n int) (urls []string) {
	for i := range n {
		urls = append(urls, fmt.Sprintf(format, i))
	}
	return urls
}

func urlFixtures() []fixture {
	mixes := append(numberedURLs("/boots?colour=red&size=%d", 6), "/boots")
	return []fixture{
		{check: "url-session-id", name: "once for each parameter", pages: answering("/a?PHPSESSID=1f", "/b?PHPSESSID=1f", "/c;jsessionid=2E"),
			finds: finds{"/a": "is linked with “PHPSESSID”, here and in 1 more URL; link", "/c": "jsessionid"}},
		{check: "url-session-id", name: "whatever the ids", pages: answering("/a?PHPSESSID=1&p=2", "/a?PHPSESSID=2f&p=1"), finds: finds{"/a?p=1": "PHPSESSID"}},
		{check: "url-session-id", name: "a story, a talk, or disallowed", pages: answering("/a?sid=42", "/a?session=opening-talk-2024", "/private?PHPSESSID=1f"), nearMiss: true},

		{check: "crawl-trap", name: "a relative link that grows", pages: sitetest.Pages{"/": linksTo("/shop/"), "/robots.txt": {}, "*": linksTo("more/")},
			finds: finds{"/shop/more/": "leads to " + shop + "/shop/more/*, where --trap-repeats 3 skipped 1 URL"}},
		{check: "crawl-trap", name: "deep but finite, or a session id", nearMiss: true,
			pages: answering(append(numberedURLs("/a?PHPSESSID=%d", 8), "/more/more/more/")...)},

		{check: "parameter-explosion", name: "mixes of filters", pages: answering(mixes...), settings: []string{"threshold=parameter-explosion=5"},
			finds: finds{"/boots": "6 crawlable URLs mix the parameters “colour, size”"}},
		{check: "parameter-explosion", name: "at the limit, ids, pages, or disallowed", settings: []string{"threshold=parameter-explosion=6"}, nearMiss: true,
			pages: answering(slices.Concat(mixes, numberedURLs("/p?lang=en&id=%d", 7), numberedURLs("/list?sort=new&page=%d", 7), numberedURLs("/private?a=1&b=%d", 7))...)},

		{check: "parameter-order", name: "two orders", pages: answering("/a?size=9&colour=red", "/a?colour=red&size=9"),
			finds: finds{"/a?size=9&colour=red": "the same parameters as " + shop + "/a?colour=red&size=9; link"}},
		{check: "parameter-order", name: "other values, a sequence, or a canonical", nearMiss: true, pages: fromHome(sitetest.Pages{
			"/a?x=1&y=2": {}, "/a?y=1&x=2": {}, "/a?via=1&via=2": {}, "/a?via=2&via=1": {}, "/a?y=2&x=1": {Head: `<link rel="canonical" href="/a?x=1&y=2">`},
		})},

		{check: "internal-search-crawlable", name: "once for each search", pages: fromHome(sitetest.Pages{
			"/search?q=hat": {}, "/search?q=tent": {}, "/?s=hat": {Title: "You searched for hat"},
		}), finds: finds{"/search?q=hat": "parameter “q”, here and in 1 more URL", "/?s=hat": "parameter “s”"}},
		{check: "internal-search-crawlable", name: "kept out, the form, or no search", nearMiss: true, pages: fromHome(sitetest.Pages{
			"/search?q=hat": {Head: keptOut}, "/search": {}, "/?q=node/7": {Title: "Our research"}, "/boots?s=42": {Title: "Boots"},
		})},

		{check: "url-tracking-parameter", name: "campaign tags", pages: answering("/a?utm_source=banner", "/b?x=1&gclid=7"),
			finds: finds{"/a?utm_source=banner": "has “utm_source”; link", "/b?x=1&gclid=7": "gclid"}},
		{check: "url-tracking-parameter", name: "to another site", pages: answering("https://other.test/?utm_source=shop", "/map?utm=32N"), nearMiss: true},

		{check: "url-long", name: "over the limit", pages: answering("/" + strings.Repeat("a", 98)), finds: finds{"/" + strings.Repeat("a", 98): "116 characters"}},
		{check: "url-long", name: "at the limit, or long from tracking", nearMiss: true,
			pages: answering("/"+strings.Repeat("д", 97), "/a?fbclid="+strings.Repeat("a", 120))},

		{check: "url-uppercase", name: "in the path", pages: answering("/shop/Boots"), finds: finds{"/shop/Boots": "capitals in “Boots”"}},
		{check: "url-uppercase", name: "escapes and parameters", pages: answering("/caf%C3%A9", "/靴", "/a?Size=XL", "/a;jsessionid=2E"), nearMiss: true},

		{check: "url-space", name: "in the path", pages: answering("/red boots"), finds: finds{"/red%20boots": "“red%20boots”"}},
		{check: "url-space", name: "in a parameter", pages: answering("/a?colour=dark red", "/c++"), nearMiss: true},

		{check: "url-double-slash", name: "in the path", pages: answering("/shop//boots"), finds: finds{"/shop//boots": "in the path; link"}},
		{check: "url-double-slash", name: "in another URL", pages: answering("/a?from=//b", "/archive/https://other.test/"), nearMiss: true},
	}
}
