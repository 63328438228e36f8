package e2e

import (
	"slices"
	"strings"
	"testing"
)

func TestUnderStartIsJudgedAfterTheEntryPagesRedirects(t *testing.T) {
	const www = "https://www.shop.test"
	w := newWorld(t, pages{"/": {Redirect: "https://shop.test/"}})
	w.serve("https://shop.test", pages{"/": {Redirect: www + "/"}})
	w.serve(www, open(pages{
		"/":              {Redirect: "/choose"},
		"/choose":        {Head: `<meta http-equiv="refresh" content="0; url=/de/index.html">`},
		"/de/index.html": linking("/de/shoes", "/de/moved", "/design", "/en/"),
		"/de/moved":      {Redirect: "/en/moved"},
	}))
	w.wantText(w.crawl(shop, "--under-start", "--max-pages", "6").stderr, "/de/")
	first := w.requested()
	w.resume("--max-pages", "none")
	w.wantSet("requests", append(first, w.requested()...),
		"/", "https://shop.test/", www+"/", www+"/choose", www+"/de/index.html", www+"/de/shoes", www+"/de/moved")
	w.wantRowsWhere("pages", "url,reason", "state != 'fetched'", www+"/design outside-start", www+"/en/ outside-start", www+"/en/moved outside-start")
}

func TestUnderStartKeepsToTheStartNotTheProjectURL(t *testing.T) {
	w := newWorld(t, open(pages{"/de/": linking("/de/a", "/en/a", "/")}))
	w.crawl(shop+"/en/", "--start", "/de/", "--under-start")
	w.wantRequested("/de/", "/de/a")
}

func TestIncludeLetsTheEntryPagesRedirectsThrough(t *testing.T) {
	w := newWorld(t, open(pages{"/": {Redirect: "/choose"}, "/choose": {Redirect: "/home"}, "/home": linking("/blog/a", "/shoes")}))
	w.crawl(shop, "--include", "/blog")
	w.wantRequested("/", "/choose", "/home", "/blog/a")
	w.wantRowsWhere("pages", "url,level", "state = 'fetched'", "/ 0", "/choose 0", "/home 0", "/blog/a 1")
}

func TestAURLWithoutASchemePrefersHTTPS(t *testing.T) {
	w := newWorld(t, home())
	w.serve("https://shop.test", home())
	w.crawl("shop.test")
	w.wantRequested("https://shop.test/")
}

func TestAURLWithoutASchemeFallsBackToHTTP(t *testing.T) {
	w := newWorld(t, open(pages{"/de": linking("/a"), "/map": linking("/b")}))
	w.wantText(w.crawl("shop.test/de?x=1", "--strip-param", "x", "--max-pages", "1", "--header", "Accept-Language: de").stderr, "trying http")
	want(w, "the first port dialled", w.internet.Dials()[0].Port(), 443)
	w.wantRequested("/de")
	w.resume("--max-pages", "none")
	w.wantRequested("/a")
	w.crawl("shop.test", "--start", "/map")
	w.wantRequested("/map", "/b")
}

func TestHTTPIsNotTriedWhenThatWouldBeUnsafeOrWasNotAsked(t *testing.T) {
	for _, c := range []struct {
		args   []string
		advice string
	}{
		{list("staging.invalid"), "--insecure"},
		{list("https://shop.test"), "https://shop.test"},
		{list("shop.test", "--user", "preview:"+password), shop},
		{list("preview:" + password + "@shop.test"), shop},
		{list("shop.test", "--cookie", "id="+session), shop},
		{list("shop.test", "--header", "X-Preview: "+token), shop},
	} {
		t.Run(strings.Join(c.args, " "), func(t *testing.T) {
			w := newWorld(t, home())
			serving("https://staging.invalid", "http://staging.invalid")(w)
			w.wantText(w.exits(1, append([]string{"crawl"}, c.args...)...).stderr, c.advice)
			for _, addr := range w.internet.Dials() {
				want(w, "port dialled", addr.Port(), 443)
			}
		})
	}
}

func TestStagingIsCrawledByProductionsRulesWithoutTouchingProduction(t *testing.T) {
	const staging = "https://staging.shop.test"
	w := newWorld(t, nil)
	w.serve("https://www.shop.test", home())
	w.serve(staging, open(pages{
		"/robots.txt": robotsTxt("User-agent: *", "Disallow: /"),
		"/":           guarded(password, "https://www.shop.test/a", "http://www.shop.test/cart", "/old"),
		"/a":          {Head: canonical("https://www.shop.test/a"), Body: `<img src="//www.shop.test/a.png">`},
		"/old":        {Redirect: "https://www.shop.test/new"},
	}))
	w.wantText(w.exits(1, "crawl", staging).stderr, "robots.txt line 2", "--robots-file")
	w.crawl(staging, "--user", "preview:"+password, "--map-host", "www.shop.test=staging.shop.test", "--check-external",
		"--robots-file", w.write("robots.txt", "User-agent: *\nDisallow: /cart\n"))
	w.wantSet("requests", slices.Compact(w.requested()), staging+"/", staging+"/a", staging+"/a.png", staging+"/old", staging+"/new")
	want(w, "requests to production", len(w.sites["https://www.shop.test"].Requests()), 0)
	want(w, "/a is indexable", text(w.explain("https://www.shop.test/a").Indexable), "true")
}

func TestAResumedCrawlStaysOnTheServerItWasPointedAt(t *testing.T) {
	const site, server = "https://shop.invalid", "https://new-server.invalid"
	w := newWorld(t, nil)
	w.serve(site, home())
	w.serveAt(server, "127.0.9.9", home("/a"))
	w.crawl(site, "--resolve", "shop.invalid:443:127.0.9.9", "--insecure", "--max-pages", "1")
	w.resume("--max-pages", "none")
	w.wantRequested(server + "/a")
	want(w, "requests to the old server", len(w.sites[site].Requests()), 0)
}
