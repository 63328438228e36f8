package audit_test

import (
	"fmt"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func redirectFixtures() []fixture {
	chain := linkedFromHome(served{"/a": {Redirect: "/b"}, "/b": {Redirect: "/c", Status: 302}, "/c": {Redirect: "/d"}, "/d": {}}, "/a")
	single := linkedFromHome(served{"/old": {Redirect: "/new"}, "/new": {}}, "/old", "/new")
	downgrade := linkedFromHome(served{"/a": {Redirect: "http://shop.test/a/"}, "/a/": {}}, "/a")
	upgrade := hosts{"http://shop.test": {"/a/": {Redirect: shop + "/a/"}, "/": {Redirect: shop + "/"}}}
	endless := served{}
	for i := range 30 {
		endless[fmt.Sprint("/r", i)] = sitetest.Page{Redirect: fmt.Sprint("/r", i+1)}
	}
	refresh := func(content string) sitetest.Page {
		return sitetest.Page{Head: `<meta http-equiv=refresh content="` + content + `">`}
	}
	return []fixture{
		{check: "redirect-loop", name: "once for each loop", pages: allLinked(served{
			"/a": {Redirect: "/b"}, "/b": {Redirect: "/a", Status: 302}, "/into": {Redirect: "/b"}, "/self": {Redirect: "/self"},
		}), finds: finds{"/a": "301 to https://shop.test/b, 302 back to https://shop.test/a; link", "/self": "back to"}},
		{check: "redirect-loop", name: "ever new URLs", pages: linkedFromHome(endless, "/r0"), finds: finds{"/r0": "without end"}},
		{check: "redirect-loop", name: "chain", pages: chain, nearMiss: true},
		{check: "redirect-broken", name: "first URL", pages: linkedFromHome(served{"/a": {Redirect: "/b"}, "/b": {Redirect: "/gone"}, "/c": {Status: 301}}, "/a", "/c"),
			finds: finds{"/a": "redirects to https://shop.test/gone, which answers 404", "/c": "answers 301, and names no Location"}},
		{check: "redirect-broken", name: "malformed Location", pages: allLinked(served{"/a": {Status: 301, Header: http.Header{"Location": {"http://["}}}}),
			finds: finds{"/a": "answers 301, and its Location “http://[” is no valid address"}},
		{check: "redirect-broken", name: "page, app and loop", pages: allLinked(served{
			"/a": {Redirect: "/"}, "/mail": {Redirect: "mailto:a@shop.test"}, "/self": {Redirect: "/self"},
		}), nearMiss: true},
		{check: "redirect-broken", name: "end not requested", pages: allLinked(served{"/go": {Redirect: "https://other.test/"}}), notChecked: "not requested"},
		{check: "redirect-to-http", name: "and back", pages: downgrade, hosts: upgrade, finds: finds{"/a": "301 to http://shop.test/a/, 301 to https"}},
		{check: "redirect-to-http", name: "to https or to another site", hosts: upgrade,
			pages: linkedFromHome(served{"/a/": {}, "/go": {Redirect: "http://other.test/"}}, "http://shop.test/a/", "/go"), nearMiss: true},
		{check: "redirect-chain", name: "first URL", pages: chain, finds: finds{"/a": "301 to https://shop.test/b, 302 to https://shop.test/c, 301 to https://shop.test/d"}},
		{check: "redirect-chain", name: "one step", pages: single, nearMiss: true},
		{check: "redirect-chain", name: "below the threshold", settings: []string{"threshold=redirect-chain=4"}, pages: chain, nearMiss: true},
		{check: "redirect-chain", name: "has a graver finding", pages: downgrade, hosts: upgrade, nearMiss: true},
		{check: "redirect-chain", name: "typed address goes to https, then www", origin: "http://shop.test", pages: served{"/": {Redirect: shop + "/"}},
			hosts: hosts{shop: {"/": {Redirect: "https://www.shop.test/"}}, "https://www.shop.test": {"/": {}}}, nearMiss: true},
		{check: "meta-refresh", name: "element and header", pages: allLinked(served{"/a": refresh("0; URL=\n /"), "/b": {Header: oneHeader("Refresh", "5;url=/")}}),
			finds: finds{"/a": "meta refresh to https://shop.test/ after 0 seconds", "/b": "Refresh header"}},
		{check: "meta-refresh", name: "reload, session timer and noscript", pages: allLinked(served{
			"/a": refresh("30"), "/b": refresh("1800;url=/"), "/c": {Head: "<noscript>" + refresh("0;url=/").Head + "</noscript>"},
		}), nearMiss: true},
		{check: "link-to-redirect", name: "one step", pages: single, finds: finds{"/old": "301 to https://shop.test/new; link “/old” in main on https://shop.test/"}},
		{check: "link-to-redirect", name: "chain", pages: chain, nearMiss: true},
		{check: "link-to-redirect", name: "canonical, refresh and outgoing click", pages: linkedFromHome(served{
			"/a": canonicalPage("/old"), "/old": {Redirect: "/"}, "/b": refresh("0;url=/"), "/go": {Redirect: "https://other.test/"},
		}, "/a", "/b", "/go"), nearMiss: true},
		{check: "redirect-temporary", name: "302 and 307", pages: allLinked(served{"/a": {Redirect: "/", Status: 302}, "/b": {Redirect: "/", Status: 307}}),
			finds: finds{"/a": "302 to", "/b": "307 to"}},
		{check: "redirect-temporary", name: "308 and a login", pages: allLinked(served{
			"/a": {Redirect: "/", Status: 308}, "/account": {Redirect: "/login", Status: 302}, "/login": {Head: robotsTag("noindex")},
		}), nearMiss: true},
	}
}

func twinFixtures() []fixture {
	const www, plain = "https://www.shop.test", "http://shop.test"
	home, moved := homeOnly(sitetest.Page{Title: "Shop", Body: "Boots"}), served{"*": {Redirect: shop + "/"}}
	return []fixture{
		{check: "host-variants", name: "both answer", pages: home, hosts: hosts{www: home, plain: home},
			finds: finds{www + "/": "the same page as https://shop.test/", plain + "/": "without encryption"}},
		{check: "host-variants", name: "twin that the crawl requested", pages: served{"/": {Title: "Shop", Links: []string{www + "/"}}}, hosts: hosts{www: home},
			finds: finds{www + "/": "answers 200"}},
		{check: "host-variants", name: "both redirect", pages: home, hosts: hosts{www: moved, plain: moved}, nearMiss: true},
		{check: "host-variants", name: "canonical", pages: home, hosts: hosts{www: {"/": {Title: "Shop", Head: canonicalTag(shop + "/")}}}, nearMiss: true},
		{check: "host-variants", name: "noindex", pages: home, hosts: hosts{www: {"/": {Title: "Shop", Head: robotsTag("noindex")}}}, nearMiss: true},
		{check: "host-variants", name: "another site", pages: home, hosts: hosts{www: {"/": {Title: "Company", Body: "Jobs"}}}, nearMiss: true},
		{check: "host-variants", name: "not requested", settings: []string{"exclude=www.shop.test"}, pages: home, hosts: hosts{www: home}, notChecked: "not requested"},
	}
}
