package e2e

import (
	"slices"
	"strings"
	"testing"
)

func TestTheRobotsGroupIsTheAgentsThenItsFallbackThenEveryones(t *testing.T) {
	for _, c := range []struct {
		args           []string
		groups, obeyed string
		// says and phone describe the User-Agent header.
		says  string
		phone bool
	}{
		{nil, "all googlebot crawlgauge", "crawlgauge", "crawlgauge/", false},
		{nil, "all googlebot", "all", "crawlgauge/", false},
		{list("--user-agent", "googlebot"), "all googlebot googlebot-image", "googlebot", "Googlebot/2.1", false},
		{list("--user-agent", "googlebot-mobile"), "all googlebot", "googlebot", "Googlebot/2.1", true},
		{list("--user-agent", "bingbot"), "all googlebot bingbot", "bingbot", "bingbot/2.0", false},
		{list("--user-agent", "bingbot-mobile"), "all googlebot", "all", "bingbot/2.0", true},
		{list("--user-agent", "chrome"), "all crawlgauge", "crawlgauge", "Chrome/", false},
		{list("--user-agent", "chrome-mobile"), "all googlebot", "all", "Chrome/", true},
		{list("--user-agent", "Googlebot-Image/1.0"), "all googlebot googlebot-image", "googlebot-image", "Googlebot-Image/1.0", false},
		{list("--user-agent", "Googlebot-Image/1.0"), "all googlebot", "googlebot", "Googlebot-Image/1.0", false},
		{list("--user-agent", "Googlebot-Image/1.0"), "all bingbot", "all", "Googlebot-Image/1.0", false},
		{list("--user-agent", "Mozilla/5.0 (compatible; ShopCheck/1.0)"), "all shopcheck crawlgauge", "shopcheck", "ShopCheck/1.0", false},
		{list("--user-agent", "ShopCheck/1.0", "--robots-agent", "googlebot-news"), "all shopcheck googlebot", "googlebot", "ShopCheck/1.0", false},
	} {
		t.Run(strings.Join(c.args, " ")+" among "+c.groups, func(t *testing.T) {
			var lines, links []string
			for group := range strings.FieldsSeq(c.groups) {
				lines = append(lines, "User-agent: "+strings.Replace(group, "all", "*", 1), "Disallow: /"+group+"/", "")
				links = append(links, "/"+group+"/")
			}
			w := newWorld(t, open(pages{"/": linking(links...), "/robots.txt": robotsTxt(lines...)}))
			w.crawl(append(c.args, shop)...)
			w.wantRequested(append(slices.DeleteFunc(slices.Clone(links), func(link string) bool { return link == "/"+c.obeyed+"/" }), "/")...)
			agents := w.sent("User-Agent")
			if len(agents) != 1 || !strings.Contains(agents[0], c.says) || strings.Contains(agents[0], "Mobile") != c.phone {
				t.Errorf("user agents %q, want one with %q, for a phone: %t", agents, c.says, c.phone)
			}
		})
	}
}

func TestEachHostHasItsOwnRobotsFile(t *testing.T) {
	w := newWorld(t, open(pages{
		"/":           linking("/a", "/b", "http://blog.shop.test/a", "http://blog.shop.test/b"),
		"/robots.txt": robotsTxt("User-agent: *", "Disallow: /a"),
	}))
	w.serve("http://blog.shop.test", open(pages{"/robots.txt": robotsTxt("User-agent: *", "Disallow: /b")}))
	w.crawl(shop, "--subdomains")
	w.wantRequested("/", "/b", "http://blog.shop.test/a")
}

func TestIgnoringSignalsNeverChangesWhatIsIndexable(t *testing.T) {
	w := newWorld(t, signals())
	w.crawl(shop, "--ignore", "robots,meta-nofollow,rel-nofollow,noindex,canonical,meta-refresh")
	w.wantRowsWhere("pages", "url,flags", "status = 200 AND NOT indexable",
		"/disallowed [disallowed]", "/noindex [noindex]", "/copy [canonicalized]", "/refresh [meta-refresh]")
	w.wantRowsWhere("pages", "url,level", "url LIKE '%/rel-nofollow'", "/rel-nofollow 1")
}

func TestOnlyLinksThatChangeSomethingAreActions(t *testing.T) {
	w := newWorld(t, home("/?add-to-cart=7", "/wishlist/add/7", "/uitloggen", "/blog/add-to-cart", "/compare/plans"))
	w.crawl(shop)
	w.wantRequested("/", "/blog/add-to-cart", "/compare/plans")
}

func TestGuessesHaveTheirOwnTypeAndAreNeverBroken(t *testing.T) {
	w := newWorld(t, withCode())
	w.crawl(shop, "--scan", "js,json,css")
	w.wantRowsWhere("links", "target,type", "target_status = 404",
		"/from-inline js", "/from-onclick js", "/from-handler js", "/from-file js", "/from-json json", "/from-style.png css", "/from-sheet.png css")
	want(w, "broken", w.summary().Broken.Total(), 0)
	w.wantText(w.explain("/from-onclick").Verdict, "--scan")
}

func TestAGuessIsBrokenOnlyIfARealLinkNamesItToo(t *testing.T) {
	w := newWorld(t, pages{
		"/":      {Body: `<p onclick="location.href='/gone'">a</p><p onclick="location.href='/moved'">b</p>`, Links: list("/a")},
		"/a":     linking("/gone"),
		"/moved": {Redirect: "/also-gone"},
	})
	w.crawl(shop, "--scan", "js")
	w.wantRequested("/", "/a", "/gone", "/moved", "/also-gone")
	w.wantSet("broken", w.broken(), "/gone 404")
}
