package e2e

import (
	"context"
	"encoding/xml"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/mapgen"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

type generatedURL struct {
	Loc        string   `xml:"loc"`
	Lastmod    string   `xml:"lastmod"`
	Changefreq string   `xml:"changefreq"`
	Priority   string   `xml:"priority"`
	Images     []string `xml:"image>loc"`
	Alternates []struct {
		Lang string `xml:"hreflang,attr"`
		Href string `xml:"href,attr"`
	} `xml:"link"`
}

func (w *world) generateArgs(args ...string) []string {
	return append([]string{"sitemap", "generate", "--dir", filepath.Join(w.dir, "public")}, args...)
}

func (w *world) generate(args ...string) (r mapgen.Generated) {
	w.Helper()
	w.decode(w.exits(0, w.generateArgs(append(args, "--json")...)...), &r)
	return r
}

func (w *world) generatedFile(name string) string {
	w.Helper()
	return w.contents(filepath.Join(w.dir, "public", name))
}

// wantGenerated compares the entries of a generated file: each URL, and what more says about it.
func (w *world) wantGenerated(name string, more func(generatedURL) string, want ...string) {
	w.Helper()
	var set struct {
		URLs []generatedURL `xml:"url"`
	}
	w.must(xml.Unmarshal([]byte(w.generatedFile(name)), &set))
	var got []string
	for _, u := range set.URLs {
		if got = append(got, short(u.Loc)); more != nil {
			got[len(got)-1] = strings.TrimSpace(short(u.Loc) + " " + more(u))
		}
	}
	w.wantSet(name, got, want...)
}

func TestGenerateListsWhatIsIndexableAndSaysWhyNotTheRest(t *testing.T) {
	long := "/x?" + strings.Repeat("|", 700) // each becomes three characters
	w := newWorld(t, pages{
		"/": {Links: []string{"/hat", "/hat?ref=nav", "/list?a=1&b=2", "/secret", "/private", "/old", "/gone", "/down", "/guide.pdf",
			"/feed", "/hidden", "/q?a=|", "/q?a=%7C", long}},
		"/robots.txt": {Raw: "User-agent: *\nDisallow: /private\n"},
		"/hat":        canonicalTo("/hat"), "/hat?ref=nav": canonicalTo("/hat"), "/list?a=1&b=2": canonicalTo("/list?a=1&amp;b=2"),
		"/secret": {Head: `<meta name="robots" content="noindex">`}, "/old": {Redirect: "/hat"}, "/down": {Status: 500},
		"/guide.pdf": {ContentType: "application/pdf", Raw: "%PDF-1.4"}, "/feed": {ContentType: "application/rss+xml", Raw: "<rss/>"},
		"/hidden": {}, "/q?a=|": {}, "/q?a=%7C": {}, long: {},
	})
	var reasons []string
	for _, l := range w.generate(shop, "--hide", "/hidden").LeftOut {
		reasons = append(reasons, fmt.Sprintf("%s %d %.12s", l.Reason, l.Count, short(l.Examples[0])))
	}
	w.wantSet("left out", reasons, "canonicalized 1 /hat?ref=nav", "noindex 1 /secret", "robots 1 /private", "redirect 1 /old", "status 1 /gone",
		"failed 1 /down", "no-document 1 /feed", "hidden 1 /hidden", "repeated 1 /q?a=|", "too-long 1 /x?|||||||||")
	w.wantGenerated("sitemap.xml", nil, "/", "/hat", "/list?a=1&b=2", "/guide.pdf", "/q?a=%7C")
	w.wantText(w.generatedFile("sitemap.xml"), "/list?a=1&amp;b=2</loc>")

	text := w.exits(0, w.generateArgs("latest", "--ignore", "noindex,canonical")...).stdout
	w.wantText(text, "Listed 7 URLs.", "disallowed by robots.txt /private", "Sitemap: http://shop.test/sitemap.xml")
	w.generate("latest", "--group", "hats=/hat", "--only", "hats", "--format", "txt")
	want(w, "sitemap.txt", w.generatedFile("sitemap.txt"), shop+"/hat\n")
	r := w.generate("latest", "--group", "hats=/hat", "--per-group", "--force")
	want(w, "an index and a file for each group", len(r.Sitemaps[0].Files), 3)
}

func TestGenerateWritesASitemapForEachHost(t *testing.T) {
	w := newWorld(t, pages{"/": {Links: []string{"http://blog.shop.test/", "https://shop.test/"}}})
	w.serve("http://blog.shop.test", pages{"/": {}})
	w.serve("https://shop.test", pages{"/": {}})
	text := w.exits(0, w.generateArgs(shop, "--subdomains", "--base-url", shop+"/maps")...).stdout
	w.wantText(text, "Sitemap: http://shop.test/maps/sitemap.xml", "Sitemap: http://blog.shop.test/sitemap.xml", "lie outside /maps/")
	w.wantGenerated("sitemap.xml", nil, "/")
	w.wantGenerated("blog.shop.test/sitemap.xml", nil, "http://blog.shop.test/")
}

func TestGenerateListsStagingUnderItsPublicAddress(t *testing.T) {
	const live = "https://www.live.test"
	w := newWorld(t, pages{"/": {Head: canonical(live + "/"), Links: []string{live + "/a"}}, "/a": canonicalTo(live + "/a")})
	w.wantText(w.exits(1, w.generateArgs(shop, "--force")...).stderr, "no page of the crawl belongs", "--map-host", "in place of the URL")
	w.generate(shop, "--map-host", "www.live.test=shop.test")
	w.wantGenerated("sitemap.xml", nil, live+"/", live+"/a")
	w.generate("latest", "--base-url", "https://new.test", "--force")
	w.wantGenerated("sitemap.xml", nil, "https://new.test/", "https://new.test/a")

	// An old domain that is folded into the public one is no staging.
	w.sites[shop].Set("/", page{Head: canonical(shop + "/")})
	w.generate(shop, "--map-host", "old.test=shop.test", "--force")
	w.wantGenerated("sitemap.xml", nil, "/")
}

func TestAPoorCrawlReplacesNoSitemap(t *testing.T) {
	for name, test := range map[string]struct {
		status, pages int
		args          []string
		refusal       string
	}{
		"a fifth gone":    {status: 404, pages: 2},
		"more gone":       {status: 404, pages: 3, refusal: "lose 3 of its 10 URLs"},
		"as many new":     {status: 301, pages: 3, refusal: "lose 3 of its 10 URLs"},
		"one failed":      {status: 500, pages: 1},
		"a fifth failed":  {status: 500, pages: 2, refusal: "2 of its 10 URLs failed"},
		"a partial crawl": {args: []string{"--max-pages", "9"}, refusal: "partial (stopped by --max-pages)"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, pages{"/": {Links: strings.Fields("/0 /1 /2 /3 /4 /5 /6 /7 /8")}, "/robots.txt": {}, "*": {}})
			w.generate(shop)
			before := w.generatedFile("sitemap.xml")
			for i := range test.pages {
				w.sites[shop].Set(fmt.Sprint("/", i), page{Status: test.status, Redirect: fmt.Sprint("/new/", i)})
			}
			w.crawl(append(test.args, shop)...)
			if test.refusal == "" {
				w.generate("latest")
			} else {
				w.wantText(w.exits(1, w.generateArgs("latest")...).stderr, test.refusal, "--force")
				w.wantText(strings.Join(w.generate("latest", "--dry-run").Warnings, " "), test.refusal)
				want(w, "the old sitemap", w.generatedFile("sitemap.xml"), before)
				w.generate("latest", "--force")
			}
			want(w, "replaced", w.generatedFile("sitemap.xml") != before, true)
		})
	}
}

// The series is known through each crawl's own --previous, or through that of each sitemap.
func TestLastmodMovesOnlyWithTheMainText(t *testing.T) {
	dated := func(text, date string) page {
		return page{Head: `<meta property="article:modified_time" content="` + date + `">`, Body: "<nav>" + date + "</nav><main>" + text + "</main>"}
	}
	served := func(text, date string) page { return page{Body: text, Header: http.Header{"Last-Modified": {date}}} }
	series := []pages{
		{"/touched": dated("a", "2024-01-01"), "/edited": dated("a", "2024-01-01"), "/silent": dated("a", "2024-01-01"),
			"/file": served("a", "Mon, 01 Jan 2024 10:00:00 GMT"), "/flaky": dated("a", "2024-01-01")},
		{"/touched": dated("a", "2024-02-01"), "/edited": dated("b", "2024-02-01T09:30:00+01:00"), "/silent": dated("b", "2024-01-01"),
			"/file": served("a", "Thu, 01 Feb 2024 10:00:00 GMT"), "/flaky": {Status: 500}},
		{"/touched": dated("a", "2024-03-01"), "/edited": dated("b", "2024-03-01"), "/flaky": dated("a", "2024-03-01")},
		{"/touched": dated("a", "2024-04-01"), "/file": served("b", "Mon, 01 Apr 2024 10:00:00 GMT")},
	}
	for _, chained := range []bool{true, false} {
		t.Run(fmt.Sprint("chained ", chained), func(t *testing.T) {
			w := newWorld(t, pages{"/": {Links: strings.Fields("/touched /edited /silent /file /flaky")}})
			file := func(i int) string { return filepath.Join(w.dir, fmt.Sprint(i, ".crawl")) }
			var r mapgen.Generated
			for i, changes := range series {
				for path, p := range changes {
					w.sites[shop].Set(path, p)
				}
				var previous []string
				if i > 0 {
					previous = []string{"--previous", file(i - 1)}
				}
				if chained {
					w.crawl(append(previous, shop, "-o", file(i))...)
					continue
				}
				w.crawl(shop, "-o", file(i))
				if r = w.generate(append(previous, file(i), "--timestamps", "--force")...); i > 0 {
					w.must(os.Remove(file(i - 1)))
				}
				if i < len(series)-1 {
					w.generate(file(i), "--format", "html", "--force") // a run outside the series does not disturb it
				}
			}
			if chained {
				r = w.generate(file(len(series)-1), "--timestamps")
				w.wantText(w.exits(2, w.generateArgs(file(0), "--previous", file(1))...).stderr, "not the older one")
			}
			w.wantGenerated("sitemap.xml", func(u generatedURL) string { return u.Lastmod },
				"/", "/touched 2024-01-01", "/edited 2024-02-01T09:30:00+01:00", "/silent", "/file 2024-04-01T10:00:00Z", "/flaky 2024-01-01")
			want(w, "counts", r.Lastmod, mapgen.Lastmods{Kept: 3, Header: 1, ChangedUndated: 1, NoDate: 1})
		})
	}
}

func TestRulesWinOverKindsAndASwitchOmitsBoth(t *testing.T) {
	w := newWorld(t, pages{
		"/": {Links: strings.Fields("/impressum /kontakt /blog/ /blog/privacy-tips /contact-lenses /x?a=1")}, "/robots.txt": {}, "*": {},
		"/contact-lenses": {Head: `<script type="application/ld+json">{"@type":"Product"}</script>`},
	})
	hints := func(u generatedURL) string { return u.Changefreq + " " + u.Priority }
	w.generate(shop)
	w.wantGenerated("sitemap.xml", hints, "/ weekly 1.0", "/impressum never 0.2", "/kontakt yearly 0.5", "/blog/ daily 0.8",
		"/blog/privacy-tips monthly 0.5", "/contact-lenses weekly 0.8", "/x?a=1 monthly 0.5")

	rules := w.write("rules.txt", "\ufeff/blog/$=Hourly\r\n/blog/=never \r\n")
	text := w.exits(0, w.generateArgs("latest", "--changefreq", "@"+rules, "--priority", "/x?a=1=0", "--priority", "/none=1", "--explain")...).stdout
	w.wantText(text, "product JSON-LD Product weekly 0.8 - /contact-lenses", "its folder; --changefreq /blog/ never", "--priority /none decides for no page")
	w.wantGenerated("sitemap.xml", hints, "/ weekly 1.0", "/impressum never 0.2", "/kontakt yearly 0.5", "/blog/ hourly 0.8",
		"/blog/privacy-tips never 0.5", "/contact-lenses weekly 0.8", "/x?a=1 monthly 0.0")

	w.generate("latest", "--no-hints")
	want(w, "hints left", strings.Contains(w.generatedFile("sitemap.xml"), "<changefreq") || strings.Contains(w.generatedFile("sitemap.xml"), "<priority"), false)
}

func TestGenerateRefusesWrongFlagsBeforeItCrawls(t *testing.T) {
	w := newWorld(t, home())
	for flags, phrase := range map[string]string{
		"--priority /a=0,5": "from 0.0 to 1.0", "--priority /a=1.1": "from 0.0 to 1.0", "--priority /a=NaN": "from 0.0 to 1.0",
		"--priority 0.5": "PATTERN=VALUE", "--changefreq /a=dayly": "did you mean daily", "--changefreq re:(=daily": "--changefreq",
		"--format pdf": "xml", "--images --format txt": "only the XML form", "--base-url /maps": "whole address",
		"--base-url http://shop.test/sitemap.xml": "not the file", "--no-hints --priority /=1": "one or the other",
		"-o " + filepath.Join(w.dir, "sitemap.xml"): "the folder that --dir names",
	} {
		w.wantText(w.exits(2, w.generateArgs(append(strings.Fields(flags), shop)...)...).stderr, phrase)
	}
	w.wantRequested()
	w.wantText(w.exits(2, w.generateArgs("latest", "--max-pages", "5")...).stderr, "--max-pages shapes a crawl")
	w.wantText(w.exits(2, w.generateArgs("latest", "--ignore", "robots")...).stderr, "takes noindex and canonical")
}

func TestExtensionsHoldContentImagesAndUsableAlternates(t *testing.T) {
	const layout = `<header><img src="/brand.png"></header><main><img src="/badge.png">`
	alternate := func(code, href string) string {
		return `<link rel="alternate" hreflang="` + code + `" href="` + href + `">`
	}
	pair := alternate("en", "/") + alternate("de", "/de")
	w := newWorld(t, pages{
		"/": {Head: pair + alternate("en-UK", "/") + alternate("fr", "/gone") + alternate("nl", "/alone") + alternate("nl", "/de"), Links: []string{"/de", "/alone"},
			Body: layout + `<img src="/tent.png"><img src="/tent.png"><img src="/broken.png"><img src="/dot.png" width=1 height=1>` +
				`<img src="/icons/cart.png"><img src="https://cdn.test/b.jpg"></main>`},
		"/de": {Head: pair, Body: layout + `<img src="/zelt.png"></main>`}, "/alone": {Head: alternate("en", "/alone"), Body: layout + "</main>"},
		"/broken.png": {Status: 404}, "/gone": {Status: 404}, "/robots.txt": {}, "*": {ContentType: "image/png", Raw: "png"},
	})
	extensions := func(u generatedURL) string {
		return strings.ReplaceAll(fmt.Sprint(u.Images, u.Alternates), shop, "")
	}
	w.generate(shop)
	w.wantGenerated("sitemap.xml", extensions, "/ [] []", "/de [] []", "/alone [] []")
	w.generate("latest", "--images", "--hreflang")
	w.wantGenerated("sitemap.xml", extensions, "/ [/tent.png https://cdn.test/b.jpg] [{en /} {de /de}]", "/de [/zelt.png] [{en /} {de /de}]", "/alone [] []")
}

func TestOneCommandServesEveryRunOfASeries(t *testing.T) {
	w := newWorld(t, pages{"/": {Links: list("/a")}, "/a": {}})
	w.serve("http://other.test", home())
	weekly := list(shop, "--previous", "latest", "--conditional")
	want(w, "previous on an empty machine", w.generate(append(weekly, "--name", "first")...).Previous, "")

	w.crawl("http://other.test")
	ctx, interrupt := context.WithCancel(w.Context())
	w.sites[shop].OnRequest(func(r sitetest.Request) {
		if r.Target == "/a" {
			interrupt()
		}
	})
	w.sites[shop].Set("/a", page{Delay: time.Minute})
	want(w, "exit code of a crawl that is stopped", w.runUntil(ctx, "crawl", shop).code, 130)
	w.sites[shop].Set("/a", page{})
	want(w, "previous after another site's crawl and a stopped one", w.generate(weekly...).Previous, "first")
}
