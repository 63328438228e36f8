package extract

import (
	"math"
	"net/http"
	"slices"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func TestFacts(t *testing.T) {
	head, body := func(s string) page.Placed { return page.Placed{Text: s, Place: page.Head} },
		func(s string) page.Placed { return page.Placed{Text: s, Place: page.Body} }
	for src, want := range map[string]page.Facts{
		"<title>\n A &amp;\t<b> </title><title></title><p><title>C": {Titles: []page.Placed{head("A & <b>"), head(""), body("C")}},
		`<svg><p><title>A</title><template><title>B</title>`:        {Titles: []page.Placed{body("A")}},
		`<meta name=" Description" content=" A  b "><meta name=description><meta property=description content=C>`: {
			Descriptions: []page.Placed{head("A b"), head("")}},
		`<html xml:lang=de><html lang=" en-GB "><html lang=fr>`: {Lang: "en-GB"},
		`<h1>A<br>b <img alt=No></h2><h2><a><img alt=Logo></a><h3></h3><h6>Open`: {
			Headings: []page.Heading{{Level: 1, Text: "A b"}, {Level: 2, Text: "Logo"}, {Level: 3}, {Level: 6, Text: "Open"}}},
		`<link rel=Canonical href=" /a#x"><link rel=canonical media=print href=//shop.test/b><link rel=canonical><p><link rel=canonical href=HTTPS://shop.test>`: {
			Canonicals: []page.Reference{
				{URL: origin + "/a", Raw: "/a#x", Place: page.Head, Relative: true},
				{URL: origin + "/b", Raw: "//shop.test/b", Place: page.Head, Relative: true, Qualified: true},
				{Place: page.Head},
				{URL: origin + "/", Raw: "HTTPS://shop.test", Place: page.Body},
			}},
		`<form><form action=/no><input type=Password></form><input type=password><form action=http://a.test/ method=POST></form><form action=mailto:a method=put>`: {
			Forms: []page.Form{{Action: pageURL, Method: "get", Password: true}, {Action: "http://a.test/", Method: "post"}, {Method: "get"}}},
		`<script type="application/LD+json"> {"a":"&amp;","dateModified":"2026-03-01"} </script><script type="application/ld+json;x">{</script>`: {
			JSONLD: []string{`{"a":"&amp;","dateModified":"2026-03-01"}`, "{"}, Modified: "2026-03-01"},
		`<meta property=og:title name=og:title content=A><meta name=OG:image content=/i><meta property=article:modified_time content=2026>`: {
			OpenGraph: []page.Property{{Name: "og:title", Value: "A"}, {Name: "og:image", Value: "/i"}}, Modified: "2026"},
		`<meta property=og:updated_time name=viewport content=1><meta name=og:type itemprop=dateModified content=2>`: {
			OpenGraph: []page.Property{{Name: "og:updated_time", Value: "1"}, {Name: "og:type", Value: "2"}}, Modified: "1", Viewport: "1"},
		`<meta name=viewport content="width=device-width">`: {Viewport: "width=device-width"},
		`<script></script><script type=module src=/a></script><script nomodule></script><script type=importmap></script><template><script></script>`: {Scripts: 2},
	} {
		want.Charset, want.CharsetDeclared = "utf-8", true
		same(t, src, read(src).Facts, want)
	}
}

func TestWhereTheHeadEnds(t *testing.T) {
	const canonical = `<link rel=canonical href=/>`
	type end struct {
		Place page.Place
		By    string
		Lost  []string
	}
	lost := []string{"link rel=canonical"}
	for body, want := range map[string]end{
		"<head>\n<!-- c -->&#32;<script>a<b</script><template><p>x</template>" + canonical + `</head>`: {Place: page.Head},
		`<head></head> ` + canonical + `<body>`:                                                        {Place: page.Head},
		`<head><noscript><style></style></noscript>` + canonical:                                       {Place: page.Head},
		`<head></head><div>` + canonical + `<body>`:                                                    {Place: page.Body},
		`<title>No head tags</title><p>` + canonical:                                                   {Place: page.Body},
		`<head><body>` + canonical + `</head>`:                                                         {Place: page.Body},
		`<head><IMG src=/i>` + canonical + canonical + `</head><meta name=a>`:                          {page.Body, "img", lost},
		`<head><my-tag></my-tag>` + canonical + `<body>`:                                               {page.Body, "my-tag", lost},
		`<head>&nbsp;` + canonical + `</head>`:                                                         {page.Body, "text", lost},
		`<head><noscript><img></noscript>` + canonical + `</head>`:                                     {Place: page.Head},
		`<head><noscript><div>On<p><noscript></noscript>` + canonical + `</head>`:                      {Place: page.Head},
		`<head><noscript><iframe></iframe></noscript><img>` + canonical + `</head>`:                    {page.Body, "img", lost},
		`<head><noscript><img></head><body>` + canonical:                                               {Place: page.Body},
		`<head>` + canonical + `<svg></svg></head>`:                                                    {page.Head, "svg", nil},
		`Warning<html><head><title></title><meta name=Robots><link rel=alternate hreflang=en>` + canonical + `</head>`: {
			page.Body, "text", []string{"title", "meta name=robots", "link rel=alternate hreflang", "link rel=canonical"}},
	} {
		doc := read(body)
		same(t, body, end{doc.Canonicals[0].Place, doc.HeadEndedBy, doc.HeadLost}, want)
	}
}

func TestNoscriptInTheHeadKeepsOnlyItsMetadata(t *testing.T) {
	doc := read(`<head><noscript><h1>Turn on scripts</h1><img src=/pixel><link rel=stylesheet href=/plain.css>
		<meta http-equiv=refresh content="0;url=/no-js"><meta name=robots content=noarchive></noscript></head><body>Boots`)
	same(t, "text", string(doc.Text), "Boots")
	same(t, "headings", len(doc.Headings), 0)
	same(t, "refreshes", doc.Refresh != nil, false)
	same(t, "directives", doc.Directives, []page.Directive{{Rules: []string{"noarchive"}, Place: page.Head}})
	same(t, "links", len(doc.Links), 1)
	same(t, "link", doc.Links[0].Type, page.LinkStyle)
}

func TestSecurityPolicyUpgradesRequests(t *testing.T) {
	const meta = `<meta http-equiv=Content-Security-Policy content=`
	for body, want := range map[string]bool{
		meta + `"img-src *; Upgrade-Insecure-Requests;">`: true,
		meta + `"report-uri /upgrade-insecure-requests">`: false,
		`<body>` + meta + `upgrade-insecure-requests>`:    false,
	} {
		same(t, body, read(body).UpgradesRequests, want)
	}
}

func TestRobotsMeta(t *testing.T) {
	doc := read(`<meta name=ROBOTS content="NoIndex ,, max-image-preview: none;nofollow noarchive"><meta name=robots content="">
		<meta name=yandex-verification content=abc><meta name=keywords content=none><meta http-equiv=x-robots-tag content=none>
		<p><meta name=Googlebot-News content="unavailable_after: Friday, June 25, 2027 15:00:00 GMT, nosnippet">`)
	same(t, "directives", doc.Directives, []page.Directive{
		{Rules: []string{"noindex", "max-image-preview:none", "nofollow", "noarchive"}, Place: page.Head},
		{Agent: "googlebot-news", Rules: []string{"unavailable_after:Friday, June 25, 2027 15:00:00 GMT", "nosnippet"}, Place: page.Body},
	})
}

func TestRobotsHeader(t *testing.T) {
	to := func(agent string, rules ...string) page.Directive {
		return page.Directive{Agent: agent, Rules: rules, Place: page.Header}
	}
	for value, want := range map[string][]page.Directive{
		"None":                          {to("", "none")},
		"max-snippet:20, max-snippet:,": {to("", "max-snippet:20", "max-snippet:")},
		"noarchive, GoogleBot: noindex, nofollow, bingbot:none": {to("", "noarchive"), to("googlebot", "noindex", "nofollow"), to("bingbot", "none")},
		"a: unavailable_after: 2027-06-25T15:00:00Z, b: all":    {to("a", "unavailable_after:2027-06-25T15:00:00Z"), to("b", "all")},
		"robots: noindex": {to("", "noindex")},
		"googlebot:":      nil,
	} {
		same(t, value, read("", "X-Robots-Tag", value).Directives, want)
	}
}

func TestRefresh(t *testing.T) {
	to := func(seconds int, path weburl.URL) *page.Refresh {
		return &page.Refresh{Seconds: seconds, URL: origin + path, Place: page.Head}
	}
	later := to(9, "/later")
	for content, want := range map[string]*page.Refresh{
		"30":                     {Seconds: 30, Place: page.Head},
		"5; url=red":             {Seconds: 5, Place: page.Head},
		"1.9 , UrL = '/a' b":     to(1, "/a"),
		".5 /a":                  to(0, "/a"),
		"0;url='/a":              to(0, "/a"),
		"0;urls":                 to(0, "/shop/shoes/urls"),
		"99999999999999999999;/": to(math.MaxInt32, "/"),
		"":                       later,
		"-1;/a":                  later,
		"0x;/a":                  later,
		"url=/a":                 later,
		"0;javascript:go()":      later,
		"0;http://a b/":          later,
	} {
		doc := read(`<meta http-equiv=refresh content="` + content + `"><meta http-equiv=refresh content=9;/later>`)
		same(t, content, doc.Refresh, want)
		same(t, content, each(doc, func(l page.Link) bool { return l.Marks.Has(page.Instant) }),
			slices.Repeat([]bool{want.Seconds == 0}, bit(want.URL != "")))
	}
}

func TestHeadersOfAnUnreadBody(t *testing.T) {
	doc := New(Options{}).Read(pageURL, "application/pdf", http.Header{
		"X-Robots-Tag": {"googlebot: noindex", "nofollow"},
		"Refresh":      {"3; url=/next"},
		"Link": {
			`<https://cdn.test>; rel=preconnect; crossorigin, <a,b;c>; title="x, \"<y>\"; rel=next"; REL="Canonical"; rel=prev`,
			`</de>;rel=alternate;hreflang=de , </other>; rel=canonical; anchor="/else", </open`,
		},
	}, nil)
	same(t, "facts", doc.Facts, page.Facts{
		Canonicals: []page.Reference{{URL: origin + "/shop/shoes/a,b;c", Raw: "a,b;c", Place: page.Header, Relative: true}},
		Alternates: []page.Reference{{URL: origin + "/de", Raw: "/de", Place: page.Header, Relative: true, Lang: "de"}},
		Directives: []page.Directive{
			{Agent: "googlebot", Rules: []string{"noindex"}, Place: page.Header}, {Rules: []string{"nofollow"}, Place: page.Header},
		},
		Refresh: &page.Refresh{Seconds: 3, URL: origin + "/next", Place: page.Header},
	})
	same(t, "links", links(doc), []string{"canonical /shop/shoes/a,b;c", "hreflang /de", "refresh /next"})
}

func TestHeadersComeFirstAndIgnoreBase(t *testing.T) {
	doc := read(`<meta http-equiv=refresh content=0;/meta><a href=x></a><base href=/base/>`, "Link", "<x>; rel=next", "Refresh", "0;y")
	same(t, "links", links(doc), []string{"pagination /shop/shoes/x", "refresh /shop/shoes/y", "a /base/x"})
}

func TestIDs(t *testing.T) {
	body := `<html id=top><a name=a id=b></a><p id="c&amp;d" name=no><svg id=e></svg><i id=""><template id=t><i id=no>`
	same(t, body, string(read(body).IDs), "top\na\nb\nc&d\ne\nt\n")
}
