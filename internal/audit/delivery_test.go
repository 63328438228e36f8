package audit_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// gzipped serves a page compressed, with an ETag that it honours.
func gzipped(html string) sitetest.Page {
	return sitetest.Page{Handler: func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("ETag", `"1"`); r.Header.Get("If-None-Match") == `"1"` {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Encoding", "gzip")
		packer := gzip.NewWriter(w)
		_, _ = io.WriteString(packer, html)
		_ = packer.Close()
	}}
}

func deliveryFixtures() []fixture {
	padding := func(bytes int) string { return "<!--" + strings.Repeat("x", bytes-len("<!---->")) + "-->" }
	long := padding(3000)
	return []fixture{
		{check: "html-too-large", name: "counted without compression", pages: homeOnly(gzipped(padding(2<<20 + 1))), finds: finds{"/": "2.0 MB"}},
		{check: "html-too-large", name: "at the limit", pages: homeOnly(gzipped(padding(2 << 20))), nearMiss: true},
		{check: "html-too-large", name: "cut short", settings: []string{"max-body=1MB"}, pages: homeOnly(gzipped(padding(3 << 20))), notChecked: "--max-body"},
		{check: "head-ends-early", name: "element and text", pages: allLinked(served{
			"/a": {Head: `<iframe></iframe><meta name=description content=A>` + alternateTags("en=/a")}, "/b": {Raw: `Warning: <head><title>B</title></head>`},
		}), finds: finds{"/a": "<iframe> ends the head before <meta name=description>, <link rel=alternate hreflang>", "/b": "loose text ends the head before <title>"}},
		{check: "head-ends-early", name: "pixel, or nothing lost", pages: allLinked(served{
			"/a": {Head: `<noscript><img></noscript><meta name=description content=A>`}, "/b": {Title: "B", Head: `<div></div><link rel=preconnect href=/>`},
		}), nearMiss: true},
		{check: "response-slow", name: "slow", pages: homeOnly(sitetest.Page{Delay: 850 * time.Millisecond}), finds: finds{"/": "first byte after"}},
		{check: "response-slow", name: "below the threshold", settings: []string{"threshold=response-slow=60000"},
			pages: homeOnly(sitetest.Page{Delay: 850 * time.Millisecond}), nearMiss: true},
		{check: "response-slow", name: "unchanged since the last crawl", again: "conditional", pages: homeOnly(gzipped(long)), notChecked: "304"},
		{check: "viewport-missing", name: "none", pages: served{"/": {}}, finds: finds{"/": "viewport"}},
		{check: "viewport-missing", name: "present, or not indexable", pages: served{
			"/": {Head: `<meta name=Viewport content="width=device-width">`, Links: []string{"/a"}}, "/a": {Head: robotsTag("noindex")},
		}, nearMiss: true},
		{check: "uncompressed", name: "once for the host", pages: served{"/": {Body: long, Links: []string{"/a"}}, "/a": {Body: long}}, finds: finds{"/": "every page of shop.test (2 judged)"}},
		{check: "uncompressed", name: "some pages", pages: allLinked(served{"/a": gzipped(long), "/b": {Body: long}, "/c": {Body: long}}),
			finds: finds{"/b": "other pages", "/c": "other pages"}},
		{check: "uncompressed", name: "compressed or small", pages: allLinked(served{"/a": gzipped(long)}), nearMiss: true},
		{check: "charset-missing", name: "none", pages: homeOnly(sitetest.Page{ContentType: "text/html"}), finds: finds{"/": "it was read as"}},
		{check: "charset-missing", name: "header, tag or mark", pages: allLinked(served{
			"/a": {ContentType: "text/html", Head: "<meta charset=windows-1251>"}, "/b": {ContentType: "text/html", Raw: "\ufeff<p>B"},
		}), nearMiss: true},
		{check: "no-conditional-get", name: "no validators", pages: allLinked(served{"/a": {}}), finds: finds{"/": "no page of shop.test has an ETag"}},
		{check: "no-conditional-get", name: "ETag not honoured", pages: homeOnly(sitetest.Page{Header: oneHeader("Etag", `"1"`)}), finds: finds{"/": "200, not 304"}},
		{check: "no-conditional-get", name: "304", pages: homeOnly(gzipped(long)), nearMiss: true},
		{check: "no-conditional-get", name: "only other pages have validators", pages: allLinked(served{"/a": gzipped(long)}), notChecked: "not asked"},
	}
}

func securityFixtures() []fixture {
	const plain, loopback = "http://shop.test", "http://127.0.0.1:8080"
	const insecure = `<script src="http://cdn.test/a.js"></script><iframe src="http://cdn.test/map"></iframe>`
	two := allLinked(served{"/a": {}})
	login := homeOnly(sitetest.Page{Body: `<form method=post><input type=password></form>`})
	hsts := func(value string) served {
		return homeOnly(sitetest.Page{Header: oneHeader("Strict-Transport-Security", value)})
	}
	return []fixture{
		{check: "mixed-content", name: "once for each file", pages: allLinked(served{"/a": {Body: insecure}, "/b": {Body: insecure}}),
			finds: finds{"http://cdn.test/a.js": "script in main on https://shop.test/a and 1 more", "http://cdn.test/map": "frame"}},
		{check: "mixed-content", name: "links and upgraded requests", pages: allLinked(served{
			"/a": {Links: []string{"http://cdn.test/a.js"}, Body: `<img src="//cdn.test/a.png"><svg xmlns="http://www.w3.org/2000/svg"></svg>`},
			"/b": {Body: insecure, Header: oneHeader("Content-Security-Policy", "upgrade-insecure-requests")},
			"/c": {Body: insecure, Head: `<meta http-equiv=Content-Security-Policy content=upgrade-insecure-requests>`},
		}), nearMiss: true},
		{check: "form-insecure", name: "once for each action", pages: allLinked(served{
			"/a": {Body: `<form action="http://mail.test/join?from=a"></form>`}, "/b": {Body: `<form action="http://mail.test/join?from=b"></form>`},
		}), finds: finds{"http://mail.test/join": "a form on https://shop.test/a and 1 more"}},
		{check: "form-insecure", name: "password on http", origin: plain, pages: login, finds: finds{"/": "password over http"}},
		{check: "form-insecure", name: "password on https", pages: login, nearMiss: true},
		{check: "form-insecure", name: "loopback", origin: loopback, pages: login, notChecked: "not a public site"},
		{check: "page-http", name: "once for the host", origin: plain, pages: two, finds: finds{"/": "shop.test serves 2 pages on http"}},
		{check: "page-http", name: "redirects to https", pages: linkedFromHome(served{}, plain+"/"), hosts: hosts{plain: {"/": {Redirect: shop + "/"}}}, nearMiss: true},
		{check: "page-http", name: "reported as a twin", pages: linkedFromHome(served{}, plain+"/a"), hosts: hosts{plain: two}, nearMiss: true},
		{check: "page-http", name: "loopback", origin: loopback, pages: two, notChecked: "not a public site"},
		{check: "page-http", name: "private address", origin: "http://192.168.1.5", pages: two, notChecked: "not a public site"},
		{check: "page-http", name: "private name", origin: "http://shop.internal", pages: two, notChecked: "not a public site"},
		{check: "certificate-expiring", name: "once for the host", settings: []string{"threshold=certificate-expiring=400"}, pages: two,
			finds: finds{"/": "the certificate of shop.test expires on"}},
		{check: "certificate-expiring", name: "a year left", pages: two, nearMiss: true},
		{check: "hsts-missing", name: "once for the host", pages: two, finds: finds{"/": "no page of shop.test"}},
		{check: "hsts-missing", name: "switched off", pages: hsts("max-age=0"), finds: finds{"/": "above 0"}},
		{check: "hsts-missing", name: "present", pages: hsts(`includeSubDomains; Max-Age="600"`), nearMiss: true},
		{check: "hsts-missing", name: "loopback", origin: loopback, pages: two, notChecked: "not a public site"},
	}
}
