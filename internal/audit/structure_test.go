package audit_test

import (
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func linksTo(targets ...string) sitetest.Page { return sitetest.Page{Links: targets} }

func placeFixtures() []fixture {
	chain := sitetest.Pages{"/": linksTo("/a"), "/a": linksTo("/b"), "/b": linksTo("/c"), "/c": linksTo("/d"), "/d": linksTo("/e"), "/e": {}}
	return []fixture{
		{check: "level-deep", name: "five clicks", pages: chain, finds: finds{"/e": "5 clicks from the entry page; link"}},
		{check: "level-deep", name: "a redirect is no click", nearMiss: true, pages: sitetest.Pages{
			"/": linksTo("/a"), "/a": linksTo("/b"), "/b": {Redirect: "/c"}, "/c": linksTo("/d"), "/d": linksTo("/e"), "/e": {},
		}},

		{check: "linked-only-from-nonindexable", name: "behind a noindex page", pages: sitetest.Pages{
			"/": linksTo("/tags"), "/tags": {Head: keptOut, Links: []string{"/post"}}, "/post": linksTo("/post"),
		}, finds: finds{"/post": shop + "/tags (noindex)"}},
		{check: "linked-only-from-nonindexable", name: "linked by way of a redirect or a variant", nearMiss: true, pages: sitetest.Pages{
			"/": linksTo("/tags", "/old", "/hat?ref=nav"), "/tags": {Head: keptOut, Links: []string{"/", "/post", "/hat"}},
			"/old": {Redirect: "/post"}, "/post": {}, "/hat?ref=nav": {Head: `<link rel="canonical" href="/hat">`}, "/hat": {},
		}},
		{check: "linked-only-from-nonindexable", name: "partial crawl", pages: chain, settings: []string{"max-pages=2"}, notChecked: "complete crawl"},

		{check: "single-inlink", name: "twice from one page", pages: sitetest.Pages{
			"/": linksTo("/a", "/a", "/b"), "/a": linksTo("/b", "/a", "/"), "/b": {},
		}, finds: finds{"/a": "linked only from " + shop + "/"}},
		{check: "single-inlink", name: "two pages, a series, or none that counts", nearMiss: true, pages: sitetest.Pages{
			"/": linksTo("/a", "/tags"), "/a": linksTo("/a?page=2"), "/a?page=2": linksTo("/old"), "/old": {Redirect: "/a"},
			"/tags": {Head: keptOut, Links: []string{"/post"}}, "/post": {},
		}},
		{check: "single-inlink", name: "the other link is outside --include", settings: []string{"include=/a"}, notChecked: "whole site",
			pages: sitetest.Pages{"/": linksTo("/a", "/b"), "/a": {}, "/b": linksTo("/a")}},
		{check: "canonical-unlinked", name: "the link is outside --include", settings: []string{"include=/a"}, notChecked: "whole site",
			pages: sitetest.Pages{"/": linksTo("/a?x", "/b"), "/a?x": canonicalPage("/a"), "/a": {}, "/b": linksTo("/a")}},
		{check: "single-inlink", name: "crawl cut at a level", pages: chain, settings: []string{"max-level=2"}, notChecked: "crawl"},

		{check: "dead-end", name: "links only to itself and elsewhere", pages: fromHome(sitetest.Pages{"/a": linksTo("#top", "https://other.test/")}),
			finds: finds{"/a": "no link to another page of the site; link"}},
		{check: "dead-end", name: "once for exact copies", pages: fromHome(sitetest.Pages{"/a": {Body: "Boots"}, "/b": {Body: "Boots"}, "/c": {Body: "Tents"}}),
			finds: finds{"/a": "no link", "/c": "no link"}},
		{check: "single-inlink", name: "once for exact copies", pages: allLinked(served{"/a": {Body: "Boots"}, "/b": {Body: "Boots"}}), finds: finds{"/a": "linked only"}},
		{check: "dead-end", name: "a way on, a frame, an app", nearMiss: true, pages: sitetest.Pages{
			"/": linksTo("/a", "/app"), "/a": {Body: `<iframe src="/map"></iframe>`, Links: []string{"/"}}, "/map": {}, "/app": {Body: appSkeleton},
		}},
		{check: "dead-end", name: "a site of one page", pages: homeWithBody("Boots"), nearMiss: true},

		{check: "links-many", name: "over the limit", pages: homeWithBody(strings.Repeat(`<a href="/a">A</a>`, 1001)), finds: finds{"/": "1,001 links"}},
		{check: "links-many", name: "at the limit, with links within the page", nearMiss: true,
			pages: homeWithBody(strings.Repeat(`<a href="/a">A</a><a href="#top">Up</a>`, 1000))},
	}
}

// withFooter is a site of three pages with the same footer.
func withFooter(footer string) sitetest.Pages {
	p := sitetest.Page{Body: "<footer>" + footer + "</footer>", Links: []string{"/a", "/b"}}
	return sitetest.Pages{"/": p, "/a": p, "/b": p}
}

func linkFixtures() []fixture {
	const everywhere = " in footer on " + shop + "/ and 2 more pages"
	return []fixture{
		{check: "link-malformed", name: "once for a footer", pages: withFooter(`<a href="https://our shop.test/">Blog</a><a href="https://">News</a>`),
			finds: finds{"/": "“https://” is no URL; link “News”" + everywhere + "; the page has 1 other malformed link"}},
		{check: "link-malformed", name: "odd but usable", nearMiss: true,
			pages: homeWithBody(`<a href="mailto:a@shop.test">Mail</a><a href="tel:+44 1">Call</a><a href=" /a b ">A</a><a href="javascript:go()">Go</a><a href="">Self</a>`)},

		{check: "link-to-localhost", name: "a link and an image", pages: withFooter(`<a href="http://localhost:3000/blog">Blog</a><img src="http://127.0.0.1:3000/a.png">`),
			finds: finds{"http://localhost:3000/blog": "link “Blog”" + everywhere, "http://127.0.0.1:3000/a.png": "image" + everywhere}},
		{check: "link-to-localhost", name: "a manual, and a similar name", nearMiss: true,
			pages: homeWithBody(`Open <a href="http://localhost:8000/">http://localhost:8000</a> or <a href="https://localhost.test/">our host</a>`)},
		{check: "link-to-localhost", name: "the site itself is local", origin: "http://127.0.0.1:8080", pages: withFooter(""), nearMiss: true},

		{check: "link-internal-nofollow", name: "crawled or not", pages: withFooter(`<a rel="nofollow" href="/a">Boots</a><a rel="nofollow" href="/terms">Terms</a>`),
			finds: finds{"/a": "link “Boots” in footer on " + shop + "/ and 1 more page", "/terms": everywhere}},
		{check: "link-internal-nofollow", name: "what nofollow is for", nearMiss: true, pages: withFooter(`<a rel="nofollow" href="/login">Log in</a>
			<a rel="nofollow" href="/a?sort=price">Sort</a><a rel="ugc nofollow" href="/b">B</a><a rel="nofollow" href="https://other.test/">Other</a>`)},

		{check: "anchor-empty", name: "icons in a footer", pages: withFooter(`<a href="https://social.test/shop"><svg></svg></a><a href="/c"><img src="/c.png" alt=""></a>`),
			finds: finds{"https://social.test/shop": "link" + everywhere, "/c": everywhere}},
		{check: "anchor-empty", name: "named in some way", nearMiss: true, pages: homeWithBody(`<a href="/a" aria-label="Basket"><svg></svg></a>
			<a href="/b"><img src="/b.png" alt="Boots"></a><a href="/c"><svg><title>Cart</title></svg></a><a href="#top"></a>
			<a href="/d"><img src="/d.png" alt=""></a><a href="/d">Daypack</a><a href="/e"><img src="/left-to-another-check.png"></a>`)},
		{check: "anchor-empty", name: "named or hidden by ARIA", nearMiss: true, pages: homeWithBody(`<a href="/a" aria-labelledby="name"></a>
			<a href="/b" aria-hidden="true" tabindex="-1"><svg></svg></a><a href="/c"><img src="/c.png" alt="" aria-label="Cart"></a>`)},
		{check: "anchor-empty", name: "around a decoration", pages: homeWithBody(`<a href="/a"><img src="/a.png" role="none"></a>`), finds: finds{"/a": "no text"}},

		{check: "anchor-generic", name: "stock phrases", pages: homeWithBody(`<a href="/a">Click HERE!</a><a href="/b">» Weiterlesen</a><a href="/c">こちら</a>`),
			finds: finds{"/a": "link “Click HERE!” in main on " + shop + "/", "/b": "Weiterlesen", "/c": "こちら"}},
		{check: "anchor-generic", name: "named beside it, or in a menu", nearMiss: true, pages: homeWithBody(`<nav><a href="/all">More</a></nav>
			<a href="/a">Fitting boots</a><a href="/a">Read more</a><a href="/b">More boots</a><a href="https://other.test/">here</a>`)},
	}
}

func fragmentFixtures() []fixture {
	skipping := sitetest.Page{Body: `<a href="#content">Skip</a>`, Links: []string{"/a", "/b", "/c", "/d"}}
	sections := []string{"/a#one", "/a#two", "/a#three"}
	return []fixture{
		{check: "fragment-missing", name: "on a later page, an earlier one and itself", pages: sitetest.Pages{
			"/":  {Body: `<p id="Sizes"><a href="/a#care">Care</a><a href="/a#fit">Fit</a><a href="/b">B</a>`},
			"/a": {Body: `<a href="/#sizes">Sizes</a>`}, "/b": {Body: `<a href="#caf%C3%A9">Café</a>` + someScript},
		}, finds: finds{
			"/a": "no id “care”; link “Care” in main on " + shop + "/; the page has 1 other missing section",
			"/":  "no id “sizes”; link “Sizes” in main on " + shop + "/a", "/b": "no id “café”",
		}},
		{check: "fragment-missing", name: "once for a template", finds: finds{"/": "no id “content”; link “Skip” in main on " + shop + "/ and 4 more pages"},
			pages: sitetest.Pages{"/": skipping, "/a": skipping, "/b": skipping, "/c": skipping, "/d": skipping}},
		{check: "fragment-missing", name: "found, or naming no section", nearMiss: true, pages: sitetest.Pages{
			"/": linksTo("/a#", "/a#TOP", "/a#!boots", "/a#/boots", "/a#:~:text=dry", "/a#old:~:text=dry", "/a#tab=2", "/a#caf%C3%A9", "/a#café",
				"/a#%E9%9D%B4", "/a#靴", "/a#100%", "/a#usage", "/a.pdf#intro", "/gone#intro", "https://other.test/#intro"),
			"/a": {Body: `<a name="old"></a><p id="café"><p id="%E9%9D%B4"><p id="100%"><p id="user-content-usage">` + someScript,
				Links: []string{"#0", "#open-basket"}},
			"/a.pdf": {ContentType: "application/pdf", Raw: "%PDF"},
		}},
		{check: "fragment-missing", name: "on a page that was found first and answered last", nearMiss: true, pages: sitetest.Pages{
			"/":      {Links: []string{"/first"}},
			"/first": {Links: []string{"/late", "/soon"}},
			"/late":  {Body: `<h2 id="sizes">Sizes</h2>`, Delay: 300 * time.Millisecond},
			"/soon":  {Links: []string{"/late#sizes"}},
		}},
		{check: "fragment-missing", name: "ids made by a script", notChecked: "a script",
			pages: sitetest.Pages{"/": linksTo(sections...), "/a": {Body: "<h2>One</h2><h2>Two</h2><h2>Three</h2>" + someScript}}},
		{check: "fragment-missing", name: "no script to make them", finds: finds{"/a": "2 other missing sections"},
			pages: sitetest.Pages{"/": linksTo(sections...), "/a": {Body: "<h2>One</h2><h2>Two</h2><h2>Three</h2>"}}},
	}
}
