package workspace_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// TestFieldCases holds ordinary sites that have made other crawlers give wrong answers.
func TestFieldCases(t *testing.T) {
	t.Parallel()
	headFails := func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			w.WriteHeader(http.StatusNotFound)
		}
	}
	robots := func(text string, targets ...string) sitetest.Pages {
		return withPages(sitetest.Pages{"/robots.txt": {Raw: text}, "/": links(targets...)}, targets...)
	}
	for name, c := range map[string]struct {
		pages    sitetest.Pages
		requests string
		query    string
		want     []string
	}{
		"base": {
			sitetest.Pages{"/": links("/shop/shoes/red"), "/shop/shoes/red": {Head: `<base href="/assets/"><link rel=stylesheet href=main.css>`}, "/assets/main.css": {ContentType: "text/css"}},
			"/ /assets/main.css /shop/shoes/red", "SELECT url, type, status FROM resources", []string{"/assets/main.css style 200"},
		},
		"preconnect is no link": {
			sitetest.Pages{"/": {Head: `<link rel=preconnect href=/a><link rel=dns-prefetch href=//cdn.example>`}},
			"/", "SELECT count(*) FROM links", []string{"0"},
		},
		"fragments": {
			sitetest.Pages{"/": links("/history#early", "/history#late"), "/history": {}},
			"/ /history", "SELECT url, inlinks FROM pages WHERE level = 1", []string{"/history 2"},
		},
		"closing slash": {
			sitetest.Pages{"/": links("/team/", "/team"), "/team/": {}},
			"/ /team /team/", "SELECT url, status FROM pages WHERE level = 1 ORDER BY url", []string{"/team 404", "/team/ 200"},
		},
		"relative links on every page": {
			sitetest.Pages{"/": links("./", "news.html"), "/news.html": links("./", "news.html")},
			"/ /news.html", "SELECT count(*) FROM pages", []string{"2"},
		},
		"a parameter that looks like an entity": {
			sitetest.Pages{"/": {Body: `<a href="?a=1&copy=2">x</a>`}, "/?a=1&copy=2": {}},
			"/ /?a=1&copy=2", "SELECT name FROM parameters ORDER BY name", []string{"a", "copy"},
		},
		"HEAD fails where GET works": {
			sitetest.Pages{"/": {Body: `<img src=/help>`}, "/help": {Handler: headFails}},
			"/ /help /help", "SELECT url, status FROM resources", []string{"/help 200"},
		},
		"a redirect to a linked page": {
			sitetest.Pages{"/": links("/old", "/new"), "/old": {Redirect: "/new", Title: "New"}, "/new": {Title: "New"}},
			"/ /new /old", "SELECT url, status, level, title, redirect_to FROM pages WHERE level = 1 ORDER BY url", []string{"/new 200 1 New -", "/old 301 1 - /new"},
		},
		"an untidy instant refresh": {
			sitetest.Pages{"/": links("/go"), "/go": {Head: "<meta content=\"0; URL=\n /next\" http-equiv=\"Refresh\">"}, "/next": {}},
			"/ /go /next", "SELECT url, level, indexable, redirect_to FROM pages WHERE level > 0 ORDER BY url", []string{"/go 1 0 /next", "/next 1 1 -"},
		},
		"a charset only in the page": {
			sitetest.Pages{"/": {ContentType: "text/html", Raw: "<meta charset=windows-1251><title>\xC4\xEE\xEC</title>"}},
			"/", "SELECT title, length(title) FROM pages", []string{"Дом 3"},
		},
		"a title in an icon": {
			sitetest.Pages{"/": {Title: "Boots", Body: `<svg><title>Basket</title></svg>`}},
			"/", "SELECT title FROM pages", []string{"Boots"},
		},
		"a file canonical": {
			sitetest.Pages{"/": {Head: `<link rel=canonical href="file:///usr/share/doc/index.html">`}},
			"/", "SELECT indexable, canonical FROM pages", []string{"1 -"},
		},
		"actions": {
			sitetest.Pages{"/": links("/?add-to-cart=7", "/wishlist/add/7", "/logout")},
			"/", "SELECT reason, count(*) FROM pages WHERE state = 'skipped' GROUP BY 1", []string{"action 3"},
		},
		"noindex behind robots.txt": {
			sitetest.Pages{"/robots.txt": {Raw: "User-agent: *\nDisallow: /drafts/"}, "/": links("/drafts/a"), "/drafts/a": {Head: `<meta name=robots content=noindex>`}},
			"/", "SELECT reason, flags, indexable, detail FROM pages WHERE level = 1", []string{`robots ["disallowed"] 0 robots.txt line 2: Disallow: /drafts/`},
		},
		"another robot's group": {
			robots("User-agent: GreedyBot\nDisallow: /\n\nUser-agent: *\nDisallow: /cart", "/cart", "/shoes"),
			"/ /shoes", "SELECT url FROM pages WHERE reason = 'robots'", []string{"/cart"},
		},
		"wildcards": {
			robots("User-agent: *\nDisallow: /*?price=*\nDisallow: /*&price=*", "/shoes?price=1-9", "/shoes?c=red&price=1-9", "/shoes?c=red"),
			"/ /shoes?c=red", "SELECT count(*) FROM pages WHERE reason = 'robots'", []string{"2"},
		},
		"an empty Disallow": {
			robots("User-agent: *\nDisallow:", "/a"), "/ /a", "SELECT count(*) FROM pages WHERE indexable", []string{"2"},
		},
		"headers on a file that is no page": {
			sitetest.Pages{"/": links("/a.pdf"), "/a.pdf": {ContentType: "application/pdf", Raw: "%PDF", Header: http.Header{
				"X-Robots-Tag": {"googlebot: noindex"}, "Link": {`<{origin}/>; rel="canonical"`},
			}}},
			"/ /a.pdf", "SELECT flags, canonical, words, bytes FROM pages WHERE level = 1", []string{`["noindex","canonicalized"] / - 4`},
		},
		"links on an error page": {
			sitetest.Pages{"/": links("/gone"), "/gone": {Status: http.StatusNotFound, Links: []string{"gone/more"}}},
			"/ /gone", "SELECT count(*) FROM pages", []string{"2"},
		},
		"every hop of a chain and a loop": {
			sitetest.Pages{"/": links("/a", "/x"), "/a": {Redirect: "/b"}, "/b": {Redirect: "/", Status: http.StatusFound}, "/x": {Redirect: "/y"}, "/y": {Redirect: "/x"}},
			"/ /a /b /x /y", "SELECT url, status, redirect_to, final_url, final_status, hops, loop FROM redirects ORDER BY url",
			[]string{"/a 301 /b / 200 2 0", "/b 302 / / 200 1 0", "/x 301 /y - - - 1", "/y 301 /x - - - 1"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			site, l := serve(t, c.pages)
			l.crawl().want(c.query, c.want...)
			wantRequests(t, site, strings.Fields(c.requests)...)
		})
	}
}

func TestATargetThatTurnsRobotsAwayIsNotBroken(t *testing.T) {
	_, l := serve(t, sitetest.Pages{"/": links("/429", "/999", "/404"), "/429": {Status: http.StatusTooManyRequests}, "/999": {Status: 999}})
	broken := l.crawl().summary().Broken
	equal(t, "broken and unverified", []int{broken.Total(), broken.Unverified}, []int{1, 2})
}

func TestALookalikeDomainIsExternalAndNeverContacted(t *testing.T) {
	t.Parallel()
	internet := sitetest.NewInternet()
	internet.Add("shop.test:80", "203.0.113.1", sitetest.Serve(t, sitetest.Pages{"/": links("http://notshop.test/", "http://blog.shop.test/")}))
	l := newLab(t, "http://shop.test").use(internet).crawl("subdomains=true")
	l.want("SELECT url FROM external", "http://notshop.test/")
	l.want("SELECT url, state, reason FROM pages WHERE level = 1", "http://blog.shop.test/ failed dns")
	for _, host := range internet.Lookups() {
		if !strings.HasSuffix("."+host, ".shop.test") {
			t.Errorf("%s was looked up", host)
		}
	}
}

func TestABrokenLinkIsShownWhereItStands(t *testing.T) {
	_, l := serve(t, sitetest.Pages{"/": links("/old", "/nowhere"), "/old": {Redirect: "/gone"}, "/nowhere": {Status: http.StatusMovedPermanently}})
	var got []string
	for _, target := range l.crawl().summary().Broken.Targets {
		got = append(got, strings.Join([]string{target.Answer, target.URL.Path(), target.Linked.Path(), target.Sources[0].URL.Path()}, " "))
	}
	equal(t, "answer, target, link and page", got, []string{"404 /gone /old /", "301 /nowhere /nowhere /"})
}

func TestAFewPagesAreExplainedByTheLikeliestCause(t *testing.T) {
	t.Parallel()
	const script = `<script src="https://cdn.example/app.js"></script>`
	for says, pages := range map[string]sitetest.Pages{
		"--render":            {"/": {Head: script, Links: []string{"/imprint", "https://social.example/a", "https://social.example/b", "https://social.example/c"}}, "/imprint": {}},
		"pass a browser's":    {"/": links("/a", "/b", "/c"), "*": {Redirect: "/consent"}, "/consent": {}, "/robots.txt": {Raw: "#"}},
		"3 linked pages gave": {"/": links("/a", "/b", "/c")},
		"refused the crawler": {"/": links("/a"), "/a": {Status: http.StatusForbidden}},
	} {
		t.Run(says, func(t *testing.T) {
			_, l := serve(t, pages)
			if hints := l.crawl().summary().Hints; len(hints) != 1 || !strings.Contains(hints[0], says) {
				t.Errorf("the hints are %q", hints)
			}
		})
	}
}
