package extract

import (
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

func TestWhatIsALink(t *testing.T) {
	for body, want := range map[string][]string{
		`<a href=""></a><a href=#></a><a name=x></a><A HREF=' /a '>`:                                       {"a /shop/shoes/red", "a /shop/shoes/red", "a /a"},
		`<a href="/a #x"></a><a href="/a "></a><a href="/b&#38;c#d">`:                                      {"a /a%20", "a /a", "a /b&c"},
		`<a href=/a href=/b><a href="?a&amp;b&notin;&lt=1">`:                                               {"a /a", "a /shop/shoes/red?a&b%E2%88%89&lt=1"},
		`<a href=mailto:a@b.test><a href=tel:1><a href="javascript:go('/x')">`:                             nil,
		`<a href=early></a><base target=_top><base href=/one/><base href=/two/><a href>`:                   {"a /one/early", "a /one/"},
		`<template><base href=/t/></template><svg><base href=/s/ /></svg><a href=a>`:                       {"a /shop/shoes/a"},
		`<base href="ftp://files.test/"><a href=a></a><a href=https://shop.test/b>`:                        {"a /b"},
		`<!-- <a href=/a> --><script>"<a href=/b>"</script><textarea><a href=/c>`:                          nil,
		`<style><a href=/a></style><iframe><a href=/b></iframe><xmp><a href=/c></xmp>`:                     nil,
		`<script src=/s.js /><a href=/swallowed>`:                                                          {"script /s.js"},
		`<template><template></template><a href=/a><div></template><a href=/b>`:                            {"a /b"},
		`<div><template shadowrootmode=open><a href=/a></a></template></div>`:                              {"a /a"},
		`<body><noscript><a href=/a></a><img src=/i.png></noscript>`:                                       {"a /a", "image /i.png"},
		`<svg><style/><a xlink:href=/a><image href=/i.png /></a><use href="/s.svg#i"/>`:                    {"a /a", "image /i.png", "image /s.svg"},
		`<svg><use href="#i"/><![CDATA[><a href=/a>]]><link rel=icon href=/i></svg>`:                       nil,
		`<svg><foreignObject><script>"<a href=/a>"</script><iframe src=/f></iframe>`:                       {"frame /f"},
		`<math><a href=/a></a><mtext><a href=/b></a></mtext></math><![CDATA[><a href=/c>`:                  {"a /b", "a /c"},
		`<map><area href=/a><area nohref></map><frameset><frame src=/f>`:                                   {"a /a", "frame /f"},
		`<iframe src=about:blank data-src=/f.html></iframe><iframe src=""></iframe>`:                       {"frame /f.html"},
		`<link rel="Next" href=/2><link rel=prev href=/0><a rel=next href=/2>`:                             {"pagination /2", "pagination /0", "a /2"},
		`<link rel="shortcut icon apple-touch-icon" href=/i><link rel=manifest href=/m>`:                   {"image /i", "media /m"},
		`<link rel="alternate stylesheet" hreflang=en href=/s><link rel=alternate href=/rss>`:              {"style /s"},
		`<link rel=preload as=font href=/f><link rel=preload as=fetch href=/x><link rel=prefetch href=/p>`: {"media /f"},
		`<link rel=modulepreload href=/m><link rel=preload as=image imagesrcset="/a 1x, /b 2x">`:           {"script /m", "image /a", "image /b"},
		`<script type=text/plain src=/a></script><script type=" Module " src=/b></script>`:                 {"script /b"},
		`<video src=/v poster=/p><source src=/s><track src=/t></video><audio src=/a>`:                      {"media /v", "image /p", "media /s", "media /t", "media /a"},
		`<embed src=/e><object data=/o></object><input type=image src=/i><input src=/no>`:                  {"media /e", "media /o", "image /i"},
		`<picture><source srcset="/a.avif"><img src=/a.jpg></picture><image src=/b>`:                       {"image /a.avif", "image /a.jpg", "image /b"},
		`<img srcset=",/w_1,h_2/a.jpg 1x,/b.jpg, /c.jpg (x, y) 2x,data:image/gif,AA 3x">`:                  {"image /w_1,h_2/a.jpg", "image /b.jpg", "image /c.jpg"},
		`<img data-src="/a_{width}.jpg" data-srcset="/b_{w}.jpg" data-original=true>`:                      nil,
		`<a href="/cut`: nil,
	} {
		same(t, body, links(read(body)), want)
	}
}

func TestAnchors(t *testing.T) {
	for body, want := range map[string][]string{
		"<a href=/>\n Red&nbsp; <b>sho</b>es &amp;\u00a0more </a> after":            {"Red shoes & more"},
		`<a href=/><h2>Boots</h2><p>Warm<br>dry</p></a>`:                            {"Boots Warm dry"},
		`<a href=/ aria-label=L title=T>Text<img alt=A></a>`:                        {"Text"},
		`<a href=/ aria-label=L title=T>&nbsp;<img alt=""><img alt=A></a>`:          {"A"},
		`<a href=/ aria-label=" L &amp; M " title=T><img alt=""></a>`:               {"L & M"},
		`<a href=/ title=T></a><a href=/></a>`:                                      {"T", ""},
		"<a href=/><svg>\n<title>Basket</title><desc>No</desc></svg></a>":           {"Basket"},
		`<a href=/><script>x</script><style>y</style><template>z</template>Yes</a>`: {"Yes"},
		`<a href=/>One<a href=/>Two<a name=x>Three`:                                 {"One", "Two"},
		`<ul><li><a href=/>One<li>Two</ul>`:                                         {"One"},
		`<table><tr><td><a href=/>One<td>Two</table>`:                               {"One"},
		`<a href=/><div>One</a>Two</div>`:                                           {"One"},
		`<b><a href=/></b>One</a>Two`:                                               {"One"},
		`<a href=/>One</span></div></td>Two</a>`:                                    {"OneTwo"},
		`<area href=/ alt=North>`:                                                   {"North"},
	} {
		same(t, body, each(read(body), func(l page.Link) string { return l.Anchor }), want)
	}
}

func TestLinkDetails(t *testing.T) {
	const both = page.ImgElement | page.NoAlt | page.NoSize
	a := func(marks page.Marks, rel, fragment string) page.Link {
		return page.Link{Position: page.InMain, Marks: marks, Rel: rel, Fragment: fragment}
	}
	image := func(target page.ID, marks page.Marks, alt string) page.Link {
		return page.Link{Target: target, Type: page.LinkImage, Position: page.InMain, Marks: marks, Anchor: alt}
	}
	for body, want := range map[string][]page.Link{
		"<a href='/#Größe 1 ' rel=' NoOpener\n UGC'>":          {a(page.RelNofollow, "noopener ugc", "Größe 1")},
		`<a href=/ rel=noopener,nofollow>`:                     {a(page.RelNofollow, "noopener,nofollow", "")},
		`<a href=/ rel=sponsored><a href=/ rel=nofollowed>`:    {a(page.RelNofollow, "sponsored", ""), a(0, "nofollowed", "")},
		`<a href=/><img src=/i></a>`:                           {a(page.ImageAnchor, "", ""), image(1, both, "")},
		`<img src=/i alt width=2 height=1>`:                    {image(0, page.ImgElement, "")},
		`<img src=/i alt=A width=1 srcset="/i 1x, /j 2x">`:     {image(0, page.ImgElement|page.NoSize|page.Spare, "A"), image(0, 0, "A"), image(1, page.Spare, "A")},
		`<img src=/blank.gif data-src=/real.jpg>`:              {image(0, both, ""), image(1, 0, "")},
		`<img src="data:image/gif,A" data-srcset="/a, /b 2x">`: {image(0, both, ""), image(1, page.Spare, "")},
		`<img src=/a.jpg data-lazy-src=/a.jpg>`:                {image(0, both, "")},
	} {
		same(t, body, read(body).Links, want)
	}
}

func TestPositions(t *testing.T) {
	const a = `<a href=/></a>`
	for body, want := range map[string][]string{
		`<link rel=icon href=/i>` + a + `<link rel=icon href=/i>`:                 {"head", "main", "main"},
		`<header>` + a + `<nav>` + a + `</nav>` + a + `</header>` + a:             {"header", "nav", "header", "main"},
		`<aside><footer>` + a + `</aside><footer>` + a:                            {"aside", "footer"},
		`<article><header>` + a + `</header><nav>` + a:                            {"main", "nav"},
		`<span role="x Navigation">` + a + `</span><nav role=contentinfo>` + a:    {"nav", "footer"},
		`<div id=Footer><ul class=menu><li>` + a + `</ul></div>` + a:              {"footer", "main"},
		`<div class="wide site-header"><ul class=mainNav>` + a + `</ul>` + a:      {"nav", "header"},
		`<body class=sidebar><div class="has-sidebar card-footer">` + a:           {"main"},
		`<main><div class=header>` + a + `</div><ol class=breadcrumb>` + a:        {"main", "nav"},
		`<div class=sidebar>` + a + `<div id=content>` + a + `</div><main>` + a:   {"aside", "main", "main"},
		`<div><nav><ul><li>` + a + `</div>` + a:                                   {"nav", "main"},
		`<table><tr><td class=nav>` + a + `<td>` + a:                              {"nav", "main"},
		`<p class=footer>` + a + `<div>` + a:                                      {"footer", "main"},
		`<nav><table><tr><td></nav>` + a:                                          {"nav"},
		`<my-bar role=banner><my-item></MY-BAR>` + a + `<hr role=navigation>` + a: {"main", "main"},
	} {
		same(t, body, each(read(body), func(l page.Link) string { return l.Position.String() }), want)
	}
}

func TestMalformedLinks(t *testing.T) {
	doc := read(`<footer><a href="http://a b/#x">One</a><a href="http://a b/#x" title=Two></a><img src="http://[">`)
	same(t, "malformed", doc.Malformed, []page.BadLink{
		{Href: "http://a b/#x", Anchor: "One", Position: page.InFooter},
		{Href: "http://a b/#x", Anchor: "Two", Position: page.InFooter},
	})
	same(t, "links", links(doc), nil)
}

func TestXHTML(t *testing.T) {
	doc := readAs(Options{}, "application/xhtml+xml", `<html lang="de" xml:lang="nl"><head><script src="/s.js"/><div/>
		<title><![CDATA[Boots]]></title></head><body><a href="/a"/>Warm <![CDATA[&amp; <dry>]]></body></html>`)
	same(t, "links", links(doc), []string{"script /s.js", "a /a"})
	same(t, "anchor", doc.Links[1].Anchor, "")
	same(t, "titles", doc.Titles, []page.Placed{{Text: "Boots", Place: page.Head}})
	same(t, "rest", []string{doc.Lang, string(doc.Text), doc.HeadEndedBy}, []string{"nl", "Warm &amp; <dry>", ""})
}
