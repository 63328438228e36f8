package codescan

import (
	"strings"
	"testing"
)

// check compares the references found, separated by spaces, with a "!" after each asset.
func check(t *testing.T, scan func([]byte, Found), cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		var got []string
		scan([]byte(source), func(ref []byte, asset bool) {
			if asset {
				got = append(got, string(ref)+"!")
			} else {
				got = append(got, string(ref))
			}
		})
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %q, want %s", source, got, want)
		}
	}
}

func TestScriptFinds(t *testing.T) {
	check(t, Script, map[string]string{
		`location = 'a'; window.location.href="b"; location.assign('c'); location.replace("/")`: "a b c /",
		"window.open(`pop`, '_blank'); xhr.open('GET', '/api/items')":                           "pop /api/items",
		`go("/sale?p=2#top", "news.html", "../x.php", "img/a.PNG", "//cdn.test/f.woff2?v=1")`:   "/sale?p=2#top news.html ../x.php img/a.PNG! //cdn.test/f.woff2?v=1!",
		`a = "https:\/\/shop.test\u002Fa\x2fb\u{2f}\uD83D\uDC62"`:                               "https://shop.test/a/b/👢",
		`img.src = "a.gif"; o = {nextUrl: "list/?p=2", "link": "./b"}`:                          "a.gif! list/?p=2 ./b",
		`el.innerHTML = "<a href=\"/a?b&amp;c\"><img src='i.png'></a>"`:                         "/a?b&c i.png!",
		`s.replace(/["'/]\//g, ""); x = a / 2; go("/one"); y = (b) / 3; go("/two")`:             "/one /two",
		"it's broken\ngo('/next')": "/next",
	})
}

func TestScriptRefuses(t *testing.T) {
	for _, source := range []string{
		`// go("/line")` + "\n" + `/* go("/block") */`,
		`t = ["text/html", "image/svg+xml", "Europe/Paris", "and/or", "dd/mm/yyyy", "Node.js", "a.b", "logo.png", "shop.test/a.png"]`,
		`t = ["/", "//", "/g", "/>", "/12/2026", "/9j/4AAQ+Sk=", "/ month", "http://", "https://www.", "//comment", "./", ".html", "#top"]`,
		"t = ['/users/:id', '/files/*', '/a/{id}', `/a/${id}`, '/p/%s', '/[slug]', '/search?q=', '/a\\nb']",
		`location = "/item/" + id; u = base + "/items"; u += "/more"; "/api/".concat(id)`,
		`if (p === "/cart" || "/home" != p || p.startsWith("/admin")) s.replace("/old", x); switch (p) { case "/sale": }`,
		`createElementNS("http://www.w3.org/2000/svg"); t = "https://schema.org/Product"`,
		`import React from "react"; require("./lib/a.js"); $.post("/cart/add"); location.href = "mailto:a@b.test"`,
		`h = '<a href="/item/' + id + '">'`,
	} {
		check(t, Script, map[string]string{source: ""})
	}
}

func TestScriptFileKnowsNoBase(t *testing.T) {
	check(t, ScriptFile, map[string]string{
		`import "./a"; import("../b.js"); fetch("c.json"); go("./src/d.js", "/root", "https://shop.test")`: "./a! ../b.js! /root https://shop.test",
	})
}

func TestJSON(t *testing.T) {
	check(t, JSON, map[string]string{
		`{"/key": 1, "a" : ["\/one", {"b": "https://shop.test/i.jpg"}], "type": "text/html"}`: "/one https://shop.test/i.jpg!",
		`{"file": "a.html", "url": "b.html", "link": ["c.html"], "href": 1, "d": "e.html"}`:   "b.html",
		`{"@context": "https://vocab.test", "@id": "https://shop.test/#org", "$ref": "/a/b"}`: "",
		`{"html": "<p><a href=\"/in\">x</a>", "cut": "/sho`:                                   "/in",
	})
}

func TestCSS(t *testing.T) {
	check(t, CSS, map[string]string{
		`@import /**/ "a.css"; @IMPORT url(b.css) print; p{background:URL( 'c d.png' ),url( e.png )}`: "a.css! b.css! c d.png! e.png!",
		`/* url(no) */ p{content:"url(no)";x:myurl(no);y:url(a b);z:url()} .a\'b{c:url(yes)}`:         "yes!",
		`@namespace svg url(http://www.w3.org/2000/svg); p{a:url(\61 b\).png)}`:                       "ab).png!",
		`p{a:-webkit-image-set("a.avif" type("image/avif"), url(b.png) 2x, "c.png");content:"no"}`:    "a.avif! b.png! c.png!",
		`p{a:url("data:image/svg+xml,<g fill='url(no)'/>");b:url(open`:                                "data:image/svg+xml,<g fill='url(no)'/>! open!",
	})
}
