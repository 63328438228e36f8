package audit_test

import (
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// withRobots is a site of two pages, a sitemap and this robots.txt.
func withRobots(text string) served {
	return served{"/": {Links: []string{"/a"}}, "/a": {}, "/sitemap.xml": listing("/", "/a"), "/robots.txt": {Raw: text}}
}

func robotsFixtures() []fixture {
	const (
		sound  = "User-agent: *\nDisallow: /cart\nSitemap: " + shop + "/sitemap.xml\n"
		closed = "User-agent: *\nDisallow: /\n"
		file   = "/robots.txt"
	)
	// A crawl that robots.txt forbids does not begin without this.
	regardless := []string{"ignore=robots"}
	answering := func(status int) served { return together(withRobots(""), served{file: {Status: status}}) }
	padded := func(bytes int) served {
		return withRobots(sound + strings.Repeat("# 3456789\n", (bytes-len(sound))/10))
	}
	withBlog := func(robots sitetest.Page) hosts {
		return hosts{"https://blog.shop.test": {"/": {}, file: robots}}
	}
	linkingBlog := together(withRobots("Disalow: /x\n"), served{"/a": {Links: []string{"https://blog.shop.test/"}}})
	return []fixture{
		{check: "robots-unreachable", name: "a server error", settings: regardless, pages: answering(http.StatusServiceUnavailable), finds: finds{file: "answered 503"}},
		{check: "robots-unreachable", name: "no file", pages: answering(http.StatusNotFound), nearMiss: true},
		{check: "robots-unreachable", name: "a refusal counts as no file", pages: answering(http.StatusForbidden), nearMiss: true},

		{check: "robots-blocks-all", name: "everyone", settings: regardless, pages: withRobots(closed), finds: finds{file: "line 2, “Disallow: /”"}},
		{check: "robots-blocks-all", name: "Google alone", pages: withRobots("User-agent: Googlebot\nDisallow: /*\n"), finds: finds{file: "line 2"}},
		{check: "robots-blocks-all", name: "other robots", settings: regardless, pages: withRobots("User-agent: GPTBot\nUser-agent: crawlgauge\nDisallow: /\n\n" + sound), nearMiss: true},
		{check: "robots-blocks-all", name: "all but Google", settings: regardless, pages: withRobots("User-agent: Googlebot\nDisallow:\n\n" + closed), nearMiss: true},
		{check: "robots-blocks-all", name: "a part is open", settings: regardless, pages: withRobots(closed + "Allow: /en/\n"), nearMiss: true},
		{check: "robots-blocks-all", name: "another host of the site", settings: []string{"subdomains"}, pages: linkingBlog,
			hosts: withBlog(sitetest.Page{Raw: closed}), nearMiss: true},
		{check: "robots-blocks-all", name: "a file stands in", pages: withRobots(sound), robotsFile: closed + "Allow: /$\n", notChecked: "--robots-file"},
		{check: "blocked-by-robots", name: "left to robots-blocks-all", settings: regardless, pages: withRobots(closed), nearMiss: true},
		{check: "sitemap-url-blocked", name: "left to robots-blocks-all", settings: regardless, pages: withRobots(closed), nearMiss: true},

		{check: "robots-invalid", name: "lost lines", pages: withRobots("Disallow: /early\nUser-agent: *\nDisallow: private\n"),
			finds: finds{file: "(and 1 more problem)"}},
		{check: "robots-invalid", name: "a web page", pages: withRobots("<!doctype html>\n<html>\n<p>Welcome to the shop\n</html>"), finds: finds{file: "HTML page"}},
		{check: "robots-invalid", name: "one file for two hosts", settings: []string{"subdomains"}, pages: linkingBlog,
			hosts: withBlog(sitetest.Page{Raw: "Disalow: /x\n"}), finds: finds{file: "line 1, “Disalow: /x”"}},
		{check: "robots-invalid", name: "harmless keys", nearMiss: true,
			pages: withRobots(sound + "Host: shop.test\nClean-param: ref /\nContent-Signal: search=yes\nCrawl-delay: 0\n")},

		{check: "robots-too-large", name: "past the limit", pages: padded(500<<10 + 20), finds: finds{file: "500 KiB"}},
		{check: "robots-too-large", name: "just within", pages: padded(500 << 10), nearMiss: true},

		{check: "robots-groups-joined", name: "only a delay", pages: withRobots("User-agent: bingbot\nCrawl-delay: 1\n\nUser-agent: BadBot\nDisallow: /\n"),
			finds: finds{file: "line 1, “User-agent: bingbot”"}},
		{check: "robots-groups-joined", name: "two names for one group", pages: withRobots("User-agent: a\nUser-agent: b\nCrawl-delay: 1\nDisallow: /\n"), nearMiss: true},

		{check: "robots-no-sitemap", name: "there is one", pages: withRobots("User-agent: *\nDisallow:\n"), finds: finds{file: "one at " + shop + "/sitemap.xml"}},
		{check: "robots-no-sitemap", name: "named", pages: withRobots(sound), nearMiss: true},
		{check: "robots-no-sitemap", name: "left to sitemap-missing", pages: served{"/": {}, file: disallowing("/cart")}, nearMiss: true},
	}
}
