package workspace_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestACrawlThatCannotBeginSaysWhy(t *testing.T) {
	t.Parallel()
	robots := func(p sitetest.Page) sitetest.Pages { return sitetest.Pages{"/": {}, "/robots.txt": p} }
	for name, c := range map[string]struct {
		pages    sitetest.Pages
		requests string
		says     []string
	}{
		"disallowed after a BOM": {robots(sitetest.Page{Raw: "\ufeffUser-agent: *\nDisallow: /"}), "", []string{"line 2: Disallow: /", "--ignore robots"}},
		"joined groups": {
			robots(sitetest.Page{Raw: "User-agent: *\nCrawl-delay: 5\n\nUser-agent: GreedyBot\nDisallow: /"}), "", []string{"line 5", "Google joins it"},
		},
		"robots.txt answers 503": {robots(sitetest.Page{Status: http.StatusServiceUnavailable}), "", []string{"robots.txt answered 503", "--ignore robots"}},
		"robots.txt times out":   {robots(sitetest.Page{Delay: time.Hour}), "", []string{"robots.txt could not be read", "--ignore robots"}},
		"missing":                {sitetest.Pages{}, "/", []string{"404 Not Found", "--start"}},
		"password":               {sitetest.Pages{"*": {Status: http.StatusUnauthorized}}, "/", []string{"401", "--user"}},
		"firewall":               {sitetest.Pages{"*": {Status: http.StatusForbidden}}, "/", []string{"403", "allow-list"}},
		"no page":                {sitetest.Pages{"/": {ContentType: "application/pdf"}}, "/", []string{"application/pdf", "--list"}},
		"loop":                   {sitetest.Pages{"/": {Redirect: "/a"}, "/a": {Redirect: "/"}}, "/ /a", []string{"without end"}},
		"another site": {
			sitetest.Pages{"*": {Redirect: "https://new.example/?a=1&b=$(x)"}}, "/", []string{"another site", "crawlgauge crawl 'https://new.example/?a=1&b=$(x)'"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			site, l := serve(t, c.pages)
			l.refused(c.says, "timeout=1s")
			equal(t, "requests", strings.Join(site.Targets(), " "), c.requests)
		})
	}
}

func TestAnUnreachableSiteSaysWhy(t *testing.T) {
	t.Parallel()
	internet := sitetest.NewInternet()
	internet.Add("down.test:443", "203.0.113.1", nil)
	internet.Add("wrong-name.example:443", "203.0.113.2", sitetest.ServeTLS(t, sitetest.Pages{"/": {}}))
	newLab(t, "https://unknown.test").use(internet).refused([]string{"cannot reach https://unknown.test/", "spelling"})
	newLab(t, "https://down.test").use(internet).refused([]string{"refused", "site is up"})
	newLab(t, "https://wrong-name.example").use(internet).refused([]string{"certificate", "--insecure"})
}

func TestIgnoringRobotsCrawlsDespiteAnUnavailableFile(t *testing.T) {
	site, l := serve(t, sitetest.Pages{"/": links("/a"), "/a": {}, "/robots.txt": {Status: http.StatusInternalServerError}})
	l.crawl("ignore=robots")
	wantRequests(t, site, "/", "/a")
}

func TestRobotsFileIsFollowedThroughRedirects(t *testing.T) {
	site, l := serve(t, sitetest.Pages{
		"/": links("/a", "/b"), "/b": {}, "/robots.txt": {Redirect: "/rules"}, "/rules": {Raw: "User-agent: *\nDisallow: /a"},
	})
	l.crawl()
	wantRequests(t, site, "/", "/b", "/rules")
}

func TestTheTwinThatTheStartRedirectsToIsAdopted(t *testing.T) {
	t.Parallel()
	internet := sitetest.NewInternet()
	www := sitetest.ServeTLS(t, sitetest.Pages{"/": links("/a"), "/a": {}})
	internet.Add("shop.test:80", "203.0.113.1", sitetest.Serve(t, sitetest.Pages{"/": {Redirect: "https://www.shop.test/"}}))
	internet.Add("www.shop.test:443", "203.0.113.2", www)
	l := newLab(t, "http://shop.test").use(internet).crawl()
	l.want("SELECT url, status, level FROM pages ORDER BY url", "/ 301 0", "https://www.shop.test/ 200 0", "https://www.shop.test/a 200 1")
	if notice := <-l.notices; !strings.Contains(notice, "redirects to https://www.shop.test/") {
		t.Errorf("the notice is %q", notice)
	}
	wantRequests(t, www, "/", "/a")
}

func TestProbesAreFewMarkedAndNoPages(t *testing.T) {
	t.Parallel()
	internet := sitetest.NewInternet()
	site := sitetest.ServeTLS(t, sitetest.Pages{"/": {Header: http.Header{"Etag": {`"1"`}}}})
	plain := sitetest.Serve(t, sitetest.Pages{"/": {Redirect: "https://shop.test/"}})
	internet.Add("shop.test:443", "203.0.113.1", site)
	internet.Add("shop.test:80", "203.0.113.1", plain)
	internet.Add("www.shop.test:443", "203.0.113.1", site)
	l := newLab(t, "https://shop.test").use(internet).crawl("cookie=session=secret")
	l.want("SELECT url FROM pages", "/")
	wantRequests(t, site, "/")
	c := l.open()
	defer func() { _ = c.Close() }()
	probes, err := c.File.Probes(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var made []string
	for _, p := range probes {
		made = append(made, string(p.Kind)+" "+p.URL.Origin()+" "+http.StatusText(p.Status))
	}
	equal(t, "probes", made, []string{
		"conditional https://shop.test OK", "missing https://shop.test Not Found", "twin http://shop.test Moved Permanently", "twin https://www.shop.test OK",
	})
	for _, r := range slices.Concat(site.Requests(), plain.Requests()[:1]) {
		if r.Host != "shop.test" && r.Header.Get("Cookie") != "" || plain.Requests()[0].Header.Get("Cookie") != "" {
			t.Errorf("a twin was sent the cookie: %+v", r)
		}
	}
}
