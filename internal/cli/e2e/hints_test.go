package e2e

import (
	"strings"
	"testing"
)

func TestASmallCrawlNamesItsLikelyCause(t *testing.T) {
	three := func(prefix string) []string { return numbered(prefix+"%d", 3) }
	for name, c := range map[string]struct {
		shop       pages
		args, says []string
	}{
		"robots.txt":      {pages{"/": linking(three("/p")...), "/robots.txt": robotsTxt("User-agent: *", "Disallow: /p")}, nil, list("line 2", "--ignore robots")},
		"nofollow":        {pages{"/": {Head: nofollow, Links: three("/p")}}, nil, list("meta-nofollow")},
		"an exclusion":    {home(three("/p")...), list("--exclude", "/p"), list("--exclude /p")},
		"an inclusion":    {home(three("/p")...), list("--include", "/blog"), list("--include")},
		"a parameter":     {home(three("/p?lang=")...), list("--exclude-param", "lang"), list("--strip-param")},
		"the directory":   {pages{"/de/": linking(three("/p")...)}, list("--start", "/de/", "--under-start"), list("--under-start")},
		"analysis filter": {home(three("/p")...), list("--no-analyze", "/$"), list("--no-analyze")},
		"a subdomain":     {home(three("http://store.shop.test/")...), nil, list("store.shop.test", "--subdomains")},
		"production":      {home(three("http://live.test/")...), nil, list("--map-host live.test=shop.test")},
		"scripts":         {open(pages{"/": {Body: `<div id="app">Tarn tents</div><script src="/app.js"></script>`}}), nil, list("JavaScript", "--render")},
		"a login form":    {pages{"/": {Body: `<form method="post"><input type="password" name="p"></form>`}}, nil, list("--cookie")},
		"errors":          {pages{"/": linking(three("/p")...)}, nil, list("3 linked pages")},
		"no links":        {home(), nil, list("--start", "--list")},
		"a cut page":      {pages{"/": {Body: strings.Repeat("<p>Tents.</p>", 9000), Links: three("/p")}}, list("--max-body", "64KB"), list("--max-body")},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.shop)
			printed := w.crawl(append(c.args, shop)...).stdout
			hints := w.summary().Hints
			if len(hints) != 1 {
				t.Fatalf("hints: got %q, want one", hints)
			}
			w.wantText(hints[0], c.says...)
			w.wantText(printed, hints[0])
		})
	}
}

func TestACrawlThatIsSmallForNoReasonGetsNoHint(t *testing.T) {
	w := newWorld(t, home("/a", "/b", "/c", "/logout", "http://other.test/"))
	w.crawl(shop)
	w.wantSet("hints for a small site", w.summary().Hints)
	w.crawl(shop, "--max-pages", "1")
	w.wantSet("hints under a limit", w.summary().Hints)
}
