package audit_test

import (
	"fmt"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func responseFixtures() []fixture {
	return []fixture{
		{check: "status-4xx", name: "one target with many sources", pages: served{
			"/":  {Body: `<footer><a href="/gone">Stockists</a></footer>`, Links: []string{"/a"}},
			"/a": {Links: []string{"/gone", "/gone"}},
		}, finds: finds{"/gone": "answers 404; link “Stockists” in footer on https://shop.test/ and 1 more"}},
		{check: "status-4xx", name: "listed URL", settings: []string{"list=" + shop + "/\n" + shop + "/gone"}, pages: served{"/": {}},
			finds: finds{"/gone": "answers 404"}},
		{check: "status-4xx", name: "canonical's target that is linked too", pages: served{"/": {Head: canonicalTag("/gone"), Links: []string{"/gone"}}},
			finds: finds{"/gone": "link “/gone”"}},
		{check: "status-4xx", name: "other checks' targets, guesses and Cloudflare's links", settings: []string{"scan=js"}, pages: served{
			"/": {
				Head:  canonicalTag("/c") + alternateTags("de=/de") + `<link rel=next href=/n><script>location.href = "/guess.html"</script>`,
				Links: []string{"/old", "/cdn-cgi/l/email-protection#ab", "/failing"},
			},
			"/old": {Redirect: "/gone"}, "/failing": {Status: 500},
		}, nearMiss: true},
		{check: "status-4xx", name: "a missing scheme", pages: served{
			"/": linksTo("/team/"), "/team/": linksTo("www.example.org/x", "example.com", "info@example.co.uk", "notes.md", "logo@2x.png", "/wiki/example.org"),
		}, finds: finds{
			"/team/www.example.org/x": "404, probably as “https://” is missing before “www.example.org/x”; link", "/team/example.com": "“https://”",
			"/team/info@example.co.uk": "“mailto:” is missing before “info@example.co.uk”",
			"/team/notes.md":           "404; link", "/team/logo@2x.png": "404; link", "/wiki/example.org": "404; link",
		}},
		{check: "status-5xx", name: "turned away", pages: allLinked(served{"/a": {Status: 999}}), notChecked: "could not be verified"},
		{check: "status-5xx", name: "server error", pages: allLinked(served{"/a": {Status: 500}}), finds: finds{"/a": "answers 500"}},
		{check: "status-5xx", name: "missing page", pages: linkedFromHome(served{}, "/gone"), nearMiss: true},
		{check: "no-response", name: "closed port", pages: linkedFromHome(served{}, "http://shop.test/a"), finds: finds{"http://shop.test/a": "refused"}},
		{check: "no-response", name: "broken off before the body", pages: allLinked(served{"/a": brokenOff(""), "/b": brokenOff("<title>Boots</title>")}),
			finds: finds{"/a": "gives no usable answer (the body ended after 0 of the 5000 bytes"}},
		{check: "title-missing", name: "a body that never came", pages: fromHome(served{"/a": brokenOff(""), "/b": {Title: "Boots"}}), nearMiss: true},
		{check: "no-response", name: "error status", pages: allLinked(served{"/a": {Status: 500}}), nearMiss: true},

		{check: "resource-broken", name: "image and script", pages: homeOnly(sitetest.Page{Head: `<script src=/a.js></script>`, Body: `<img src=/a.png alt=Boot>`}),
			finds: finds{"/a.png": "answers 404; image “Boot” in main", "/a.js": "script on"}},
		{check: "resource-broken", name: "hints and guesses", settings: []string{"scan=css"}, pages: served{
			"/":      {Head: `<link rel=preconnect href=/p><style>p{background:url(/unused.png)}</style>`, Body: `<img src=/a.png>`},
			"/a.png": {Raw: "x", ContentType: "image/png"},
		}, nearMiss: true},
		{check: "resource-broken", name: "not requested", settings: []string{"no-resources"}, pages: homeOnly(sitetest.Page{Body: `<img src=/a.png>`}), notChecked: "--no-resources"},

		{check: "external-broken", name: "missing, moved and gone", settings: []string{"check-external"},
			pages: linkedFromHome(served{}, "https://other.test/gone", "https://other.test/old", "https://nowhere.test/"),
			hosts: hosts{"https://other.test": {"/old": {Redirect: "/new"}}},
			finds: finds{"https://other.test/gone": "answers 404", "https://other.test/old": "/new, which answers 404", "https://nowhere.test/": "no usable answer"}},
		{check: "external-broken", name: "works", settings: []string{"check-external"}, pages: linkedFromHome(served{}, "https://other.test/old"),
			hosts: hosts{"https://other.test": {"/old": {Redirect: "/"}, "/": {}}}, nearMiss: true},
		{check: "external-broken", name: "turns robots away", settings: []string{"check-external"},
			pages: linkedFromHome(served{}, "https://other.test/a", "https://other.test/b", "https://other.test/c"),
			hosts: hosts{"https://other.test": {"/a": {Status: 401}, "/b": {Status: 403}, "/c": {Status: 999}}}, notChecked: "could not be verified"},
		{check: "external-broken", name: "not requested", pages: linkedFromHome(served{}, "https://other.test/"), notChecked: "--check-external"},

		{check: "resource-blocked", name: "stylesheet", pages: served{"/": {Head: `<link rel=stylesheet href=/css/a.css>`}, "/robots.txt": disallowing("/css/")},
			finds: finds{"/css/a.css": "robots.txt line 2: Disallow: /css/"}},
		{check: "resource-blocked", name: "page only", pages: served{"/": {Body: `<img src=/a.png>`, Links: []string{"/b/"}}, "/robots.txt": disallowing("/b/")}, nearMiss: true},
		{check: "resource-blocked", name: "Shopify's own scripts", nearMiss: true, pages: served{
			"/":           {Head: `<script src="/checkouts/internal/preloads.js?locale=en"></script><script src=/cdn/wpm/b1.js></script><script src=/theme.js></script>`},
			"/robots.txt": disallowing("/checkouts/\nDisallow: /cdn/wpm/*.js"),
		}},
		{check: "blocked-by-robots", name: "noindex cannot be seen", pages: allLinked(served{"/drafts/a": {Head: robotsTag("noindex")}, "/robots.txt": disallowing("/drafts/")}),
			finds: finds{"/drafts/a": "line 2"}},
		{check: "blocked-by-robots", name: "action and canonical", pages: served{
			"/": {Head: canonicalTag("/?c"), Links: []string{"/?add-to-cart=7"}}, "/robots.txt": disallowing("/*?"),
		}, nearMiss: true},
	}
}

func softFixtures() []fixture {
	probe := fmt.Sprintf("/crawlgauge-probe-%08x", uint32(xxh3.HashString("shop.test")))
	noRobots := sitetest.Page{Status: 404}
	return []fixture{
		{check: "soft-404", name: "once for the host", pages: linkedFromHome(served{"*": {Title: "Not found", Body: "Sorry"}, "/robots.txt": noRobots}, "/a", "/b"),
			finds: finds{probe: "the same page is shown for https://shop.test/a and 1 more"}},
		{check: "soft-404", name: "redirect to the home page", pages: served{"/": {}, "*": {Redirect: "/"}, "/robots.txt": noRobots},
			finds: finds{probe: "redirects to https://shop.test/, which answers 200"}},
		{check: "soft-404", name: "single page", pages: allLinked(served{"/a": {Title: "404 Page not found | Shop"}, "/b": {Body: "<h1>Страница не найдена</h1>"}}),
			finds: finds{"/a": "says “404 Page not found | Shop”", "/b": "Страница"}},
		{check: "soft-404", name: "pages about 404", pages: allLinked(served{
			"/car": {Title: "404 | Model cars"}, "/help": {Title: "Page not found | Help", Body: strings.Repeat("word ", 150)},
		}), nearMiss: true},
		{check: "soft-404", name: "noindex in its place", pages: served{"/": {}, "*": {Head: robotsTag("noindex")}, "/robots.txt": noRobots}, nearMiss: true},
		{check: "soft-404", name: "test site that says noindex everywhere", settings: []string{"ignore=noindex"},
			pages: served{"*": {Head: robotsTag("noindex")}, "/robots.txt": noRobots}, finds: finds{probe: "answers 200"}},
		{check: "soft-404", name: "redirect not followed", pages: served{"/": {}, "*": {Redirect: "/error"}, "/robots.txt": noRobots}, notChecked: "not followed"},
	}
}
