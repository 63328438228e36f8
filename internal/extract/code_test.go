package extract

import (
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

func TestReads(t *testing.T) {
	types := []string{"text/html", "application/xhtml+xml", "text/javascript", "application/ld+json", "text/css", "image/png", ""}
	for o, want := range map[Options][]bool{
		{}:           {true, true, false, false, false, false, false},
		{JS: true}:   {true, true, true, false, false, false, false},
		{JSON: true}: {true, true, false, true, false, false, false},
		{CSS: true}:  {true, true, false, false, true, false, false},
	} {
		for i, mediaType := range types {
			same(t, mediaType, o.Reads(mediaType), want[i])
		}
	}
}

func TestEachOptionScansItsOwnCode(t *testing.T) {
	const body = `<base href=/b/><style>@import "s.css"</style><script>fetch("api")</script><script src=/x>fetch("/unrun")</script>
		<script type=application/json>{"url":"/data"}</script><script type=text/template>"/no"</script>
		<p style="background:url(&quot;i.png&quot;)" onClick="location.href='p?a=1&amp;b=2'" title="'/no'" data-href=/row>
		<a href="javascript:window.open('pop')"></a><select><option value=/jump><option value=3></select>
		<template><p onclick="fetch('/no')"></template>`
	for o, want := range map[Options][]string{
		{}:           {"script /x"},
		{JS: true}:   {"js /b/api", "script /x", "js /b/p?a=1&b=2", "js /row", "js /b/pop", "js /jump"},
		{JSON: true}: {"script /x", "json /data"},
		{CSS: true}:  {"css /b/s.css", "script /x", "css /b/i.png"},
	} {
		same(t, body, links(readAs(o, "text/html", body)), want)
	}
}

func TestCodeFiles(t *testing.T) {
	for _, c := range []struct {
		mediaType, body string
		want            []string
		assets          []bool
	}{
		{"text/javascript", `import a from "./a.js"; go("/cart"); go("page.html")`, []string{"js /shop/shoes/a.js", "js /cart"}, []bool{true, false}},
		{"application/json", "\uFEFF" + `["\/a.png", "/sale"]`, []string{"json /a.png", "json /sale"}, []bool{true, false}},
		{"text/css", "@charset \"cp1251\";a{b:url(../\xC4);c:url(#d);e:url(data:,f)}", []string{"css /shop/%D0%94"}, []bool{true}},
		{"text/plain", `<a href=/a>`, nil, nil},
	} {
		doc := readAs(scanAll, c.mediaType, c.body)
		same(t, c.body, links(doc), c.want)
		same(t, c.body, each(doc, func(l page.Link) bool { return l.Marks.Has(page.Asset) }), c.assets)
		same(t, c.body, links(readAs(Options{}, c.mediaType, c.body)), nil)
	}
}
