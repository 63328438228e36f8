package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/report"
)

const newShop = "http://new.test"

func (w *world) crawlListed(paths []string, args ...string) result {
	w.Helper()
	return w.crawl(append(list(shop, "--list", w.write("old.txt", strings.Join(paths, "\n"))), args...)...)
}

func (w *world) migrated(args ...string) (m report.Migration) {
	w.Helper()
	w.decode(w.exits(0, append(list("migration", "latest", "--json"), args...)...), &m)
	return m
}

func fates(m report.Migration) (lines []string) {
	for _, u := range m.URLs.Items {
		lines = append(lines, short(u.URL)+" "+u.Outcome)
	}
	return lines
}

func TestEachOldURLGetsItsWorstOutcome(t *testing.T) {
	to := func(path string) page { return page{Redirect: newShop + path} }
	cases := map[string]struct {
		answer            page
		outcome, evidence string
	}{
		"/":           {to("/start"), "moved", "301 to http://new.test/start"},
		"/index.html": {to("/"), "moved", ""},
		"/fr/":        {to("/"), "moved", ""},
		"/new/":       {to("/"), "moved", ""},
		"/start":      {to("/start"), "moved", ""},
		"/tellies":    {to("/tv/"), "moved", ""},
		"/by-id":      {to("/?p=3"), "moved", ""},
		"/308":        {page{Status: 308, Redirect: newShop + "/a"}, "moved", "308 to"},
		"/stays":      {page{}, "unchanged", "answers 200"},
		"/404":        {page{Status: 404}, "lost", "answers 404"},
		"/to-404":     {page{Status: 302, Redirect: newShop + "/none"}, "lost", "302 to http://new.test/none, which answers 404"},
		"/to-410":     {page{Redirect: "/410"}, "lost", "which answers 410"},
		"/loop":       {page{Redirect: "/loop"}, "lost", "301 to http://shop.test/loop, which is a loop"},
		"/aimless":    {page{Status: 301}, "lost", "without a usable Location"},
		"/no-host":    {page{Redirect: "http://nowhere.test/a"}, "lost", "no usable answer (no such host)"},
		"/eleven":     {to("/hop/10"), "lost", "Google gives up"},
		"/ten":        {to("/hop/9"), "chained", ""},
		"/410":        {page{Status: 410}, "removed", "answers 410"},
		"/hats":       {page{Status: 302, Redirect: newShop + "/"}, "home-page", "which is the home page"},
		"/?p=7":       {to("/"), "home-page", ""},
		"/huete":      {to("/de/"), "home-page", ""},
		"/caps":       {to("/start"), "home-page", ""},
		"/to-noindex": {to("/noindex"), "not-indexable", "which has a noindex"},
		"/to-copy":    {to("/copy"), "not-indexable", "a canonical to http://new.test/a"},
		"/to-closed":  {to("/closed"), "not-indexable", "which is disallowed by robots.txt line 2"},
		"/closed":     {to("/a"), "not-indexable", "is disallowed by robots.txt line 2"},
		"/302":        {page{Status: 302, Redirect: newShop + "/a"}, "temporary", ""},
		"/to-307":     {to("/307"), "temporary", "301 to http://new.test/307, 307 to http://new.test/a"},
		"/two":        {to("/hop/1"), "chained", ""},
		"/refresh":    {page{Head: `<meta http-equiv=refresh content="0; url=` + newShop + `/a">`}, "client-side", "refresh to"},
		"/to-skipped": {to("/skipped"), "not-checked", "--exclude"},
	}
	closed := robotsTxt("User-agent: *", "Disallow: /closed")
	old, now := pages{"/robots.txt": closed}, pages{
		"/robots.txt": closed, "/": {}, "/?p=3": {}, "/start": {}, "/a": {}, "/hop/0": {}, "/307": {Status: 307, Redirect: "/a"},
		"/de/": {Raw: "<html lang=de-DE>"}, "/tv/": {Raw: "<html lang=en>"}, "/copy": {Head: canonical("/a")},
		"/noindex": {Header: http.Header{"X-Robots-Tag": {"noindex"}}},
	}
	for n := range 10 {
		now[fmt.Sprint("/hop/", n+1)] = page{Redirect: fmt.Sprint("/hop/", n)}
	}
	for path, c := range cases {
		old[path] = c.answer
	}
	w := newWorld(t, old)
	w.serve(newShop, now)
	w.wantText(w.crawlListed(slices.Sorted(maps.Keys(cases)), "--exclude", "/skipped").stdout, "crawlgauge migration ")
	m := w.migrated()
	want(w, "URLs", len(m.URLs.Items), len(cases))
	for _, u := range m.URLs.Items {
		want(w, short(u.URL), u.Outcome, cases[short(u.URL)].outcome)
		w.wantText(u.Evidence, cases[short(u.URL)].evidence)
		want(w, short(u.URL)+" has no end", u.Final == nil, short(u.URL) == "/loop" || short(u.URL) == "/eleven")
	}
	w.wantText(w.exits(0, "migration", "latest", "--limit", "1").stdout, "error lost 7", "lost 7 URLs /404 answers 404 and 6 more", "home-page 4 URLs /?p=7")

	w.crawlListed(list("/closed", "/to-noindex", "/to-copy", "/two"), "--ignore", "robots,noindex,canonical")
	m = w.migrated("--threshold", "redirect-chain=3")
	w.wantSet("with signals ignored", fates(m), "/closed not-indexable", "/to-noindex moved", "/to-copy moved", "/two moved")
	w.wantText(m.URLs.Items[0].Evidence, "search engines do not reach: http://shop.test/closed is disallowed")
}

func TestAMigrationIsAGateAndATable(t *testing.T) {
	w := newWorld(t, pages{"/": {}, "/a": {Status: 302, Redirect: "/b"}, "/b": {}})
	w.crawl(shop)
	w.wantText(w.exits(2, "migration", "latest").stderr, "crawl --list", "--where indexable")

	w.crawlListed(list("/", "/a", "/lost"), "--max-pages", "1")
	w.wantText(w.exits(1, "migration", "latest", "--fail-on", "error").stderr, "2 URLs not checked")
	w.resume("--max-pages", "none")
	w.wantText(w.exits(3, "migration", "latest", "--fail-on", "error").stderr, "1 URL of severity error.")
	w.exits(0, "migration", "latest", "--fail-on", "error", "--hide", "/lost")
	w.exits(1, "migration", "latest", "--fail-on", "error", "--hide", "/")
	w.exits(3, "migration", "latest", "--fail-on", "warning", "--hide", "/lost", "-o", filepath.Join(w.dir, "a.xlsx"))
	want(w, "the table", strings.ReplaceAll(w.exits(0, "migration", "latest", "--format", "csv").stdout, "\r", ""),
		"url,outcome,final_url,final_status,hops,evidence\n"+
			"http://shop.test/lost,lost,http://shop.test/lost,404,0,answers 404\n"+
			"http://shop.test/a,temporary,http://shop.test/b,200,1,302 to http://shop.test/b\n"+
			"http://shop.test/,unchanged,http://shop.test/,200,0,answers 200\n")
	for _, wrong := range [][]string{{"--fail-on", ""}, {"--limit", "-1"}, {"--format", "screaming-frog"}, {"--json", "--format", "csv"}} {
		w.exits(2, append(list("migration", "latest"), wrong...)...)
	}
}

func TestOldURLsAreTriedOnStaging(t *testing.T) {
	w := newWorld(t, pages{"/a": {Redirect: "http://www.live.test/b"}, "/b": {}})
	w.crawl("--list", w.write("old.txt", "http://www.live.test/a?utm_x=1\nhttp://www.live.test/a\n"), "--map-host", "www.live.test=shop.test", "--strip-param", "utm_*")
	w.wantSet("fates", fates(w.migrated()), "/a moved")
}

func TestTheGateSaysWhyIgnoringRobotsAuditsNoContent(t *testing.T) {
	w := newWorld(t, pages{"/": {}, "/robots.txt": robotsTxt("User-agent: *", "Disallow: /")})
	w.crawl(shop, "--ignore", "robots")
	w.wantText(w.exits(0, "audit", "latest").stderr, "--robots-file in place of --ignore robots")
}
