package sitemap_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/crawlgauge/crawlgauge/internal/corpus"
	"github.com/crawlgauge/crawlgauge/internal/sitemap"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const (
	shop        = "https://shop.test"
	declaration = `<?xml version="1.0" encoding="UTF-8"?>`
	xmlns       = ` xmlns="` + sitemap.Namespace + `"`
	opening     = `<urlset` + xmlns + ` xmlns:image="` + sitemap.ImageNamespace + `" xmlns:xhtml="` + sitemap.XHTMLNamespace + `">`
	locA        = "<loc>" + shop + "/a</loc>"
	urlA        = "<url>" + locA + "</url>"
	urlB        = "<url><loc>" + shop + "/b</loc></url>"
)

var published = sitemap.Source{URL: shop + "/sitemap.xml", Now: time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)}

// urlset puts its lines on line 2 and those after it.
func urlset(lines ...string) string {
	return opening + "\n" + strings.Join(lines, "\n") + "\n</urlset>\n"
}

func withLoc(loc string) string { return urlset("<url><loc>" + loc + "</loc></url>") }
func with(fields string) string { return urlset("<url>" + locA + fields + "</url>") }

func index(locs ...string) string {
	return "<sitemapindex" + xmlns + ">\n<sitemap><loc>" + strings.Join(locs, "</loc></sitemap>\n<sitemap><loc>") + "</loc></sitemap>\n</sitemapindex>"
}

func alternate(lang, href string) string {
	return `<xhtml:link rel="alternate" hreflang="` + lang + `" href="` + href + `"/>`
}

func packed(text string) string {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func utf16(order unicode.Endianness, bom unicode.BOMPolicy, text string) string {
	encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(text)
	return encoded
}

func read(t testing.TB, text string, source sitemap.Source) (file sitemap.File, entries []sitemap.Entry) {
	t.Helper()
	file, err := sitemap.Read(strings.NewReader(text), source, func(e sitemap.Entry) error {
		entries = append(entries, e)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return file, entries
}

// codes lists problems as code@line.
func codes(problems []sitemap.Problem) string {
	var list []string
	for _, p := range problems {
		list = append(list, fmt.Sprintf("%s@%d", p.Code, p.Line))
	}
	return strings.Join(list, " ")
}

func paths(entries []sitemap.Entry) string {
	var list []string
	for _, e := range entries {
		list = append(list, strings.TrimPrefix(string(e.URL), shop))
	}
	return strings.Join(list, " ")
}

type example struct{ name, text, urls, problems string }

func examples() []example {
	two := urlset(urlA, urlB)
	lines := shop + "/a\n" + shop + "/b\n"
	return []example{
		{"clean", declaration + two + "<!-- cached -->\n", "/a /b", ""},
		{"byte order mark and style sheet", "\ufeff" + declaration + `<?xml-stylesheet href="a.xsl"?>` + two, "/a /b", ""},
		{"an image is no page", with("<image:image><image:loc>https://cdn.test/a.png</image:loc></image:image>"), "/a", ""},
		{"namespace bound to a prefix", `<s:urlset xmlns:s="` + sitemap.Namespace + `"><s:url><s:loc>` + shop + `/a</s:loc></s:url></s:urlset>`, "/a", ""},
		{"CDATA and space", withLoc("\n <![CDATA[" + shop + "/?a=1&b=2]]>\n"), "/?a=1&b=2", ""},
		{"references", withLoc(shop + "/?a=1&amp;b=&#50;&#x33;"), "/?a=1&b=23", ""},
		{"bare ampersand", withLoc(shop + "/?a=1&copy=2"), "/?a=1&copy=2", "unescaped-ampersand@2"},
		{"HTML entity", withLoc(shop + "/caf&eacute;"), "/caf%C3%A9", "unescaped-ampersand@2 loc-unencoded@2"},
		{"blank line first", "\n" + declaration + two, "/a /b", "text-before-xml@1"},
		{"PHP warning in HTML", "<br />\n<b>Warning</b>: it's <i>x<br>\n" + declaration + two, "/a /b", "text-before-xml@1"},
		{"PHP warning in text", "\nDeprecated: a & b < c\n" + declaration + two, "/a /b", "text-before-xml@2"},
		{"PHP warning within", urlset(urlA, "<br>", urlB), "/a /b", "unknown-element@3 malformed-xml@3"},
		{"text after the end", two + "Page took 2 s", "/a /b", "malformed-xml@5"},
		{"two files in one", urlset(urlA) + urlset(urlB), "/a /b", "malformed-xml@4"},
		{"no namespace", "<urlset>" + urlA + "</urlset>", "/a", "namespace@1"},
		{"https namespace", strings.Replace(two, "http://www.sitemaps", "https://www.sitemaps", 1), "/a /b", "namespace@1"},
		{"namespace undone", urlset(`<url xmlns="">`+locA+"</url>", urlB), "/a /b", "namespace@2"},
		{"undeclared prefix", "<urlset" + xmlns + "><url>" + locA + "<video:video/></url></urlset>", "/a", "namespace@1"},
		{"entry left open", urlset("<url>"+locA, urlB), "/a /b", "malformed-xml@2"},
		{"control character", with("<!-- \x01 -->"), "/a", "malformed-xml@2"},
		{"cut within a URL", opening + urlA + "\n<url><loc>" + shop + "/b", "/a", "cut-off@2"},
		{"cut after a URL", opening + "<url>" + locA + "<lastm", "/a", "cut-off@1"},
		{"UTF-16", utf16(unicode.LittleEndian, unicode.UseBOM, two), "/a /b", "encoding@1"},
		{"UTF-16 unmarked", utf16(unicode.BigEndian, unicode.IgnoreBOM, lines), "/a /b", "encoding@1"},
		{"UTF-16 in name only", `<?xml version="1.0" encoding="utf-16"?>` + two, "/a /b", "encoding@1"},
		{"undeclared Latin-1", withLoc(shop + "/caf\xe9"), "/caf%C3%A9", "encoding@2 loc-unencoded@2"},
		{"declared Cyrillic", `<?xml version="1.0" encoding="windows-1251"?>` + withLoc(shop+"/\xff"), "/%D1%8F", "encoding-declared@1 encoding@2 loc-unencoded@2"},
		{"gzip in members, padded", packed(two[:50]) + packed(two[50:]) + "\n\x00", "/a /b", ""},
		{"gzip twice", packed(packed(two)), "/a /b", "gzip-twice@0"},
		{"gzip without its end", packed(lines)[:len(packed(lines))-4], "/a /b", "cut-off@3"},
		{"empty urlset", urlset(), "", "empty@0"},
		{"empty file", " \n", "", "empty@0"},
		{"HTML", "<!DOCTYPE html><html><script>a<b && '<rss>'</script><p>x & y", "", "html-page@0"},
		{"other XML", declaration + "<Error><Code>AccessDenied</Code></Error>", "", "not-a-sitemap@0"},
		{"JSON", `{"url": "https://shop.test/"}`, "", "not-a-sitemap@0"},
		{"zip", "PK\x03\x04sitemap.xml" + two, "", "not-a-sitemap@0"},
		{"Rich Text", "{\\rtf1\\ansi\n" + lines + "}", "", "not-a-sitemap@0"},
		{"no name for a tag", with(`<v:a! xmlns:v="urn:v"/>`), "/a", "malformed-xml@2"},
		{"no character", with("<!-- \uffff -->"), "/a", "malformed-xml@2"},
		{"instruction without a target", with("<? echo 1 ?>"), "/a", "malformed-xml@2"},
		{"relative", urlset("<url><loc>/a</loc></url>", "<url><loc>shop.test/b</loc></url>"), "/a /b", "loc-relative@2 loc-relative@3"},
		{"other scheme", withLoc("ftp://shop.test/a"), "", "loc-invalid@2"},
		{"no loc", urlset("<url/>"), "", "loc-missing@2"},
		{"URL outside loc", urlset("<url>" + shop + "/a</url>"), "/a", "loc-missing@2"},
		{"space", withLoc(shop + "/a b"), "/a%20b", "loc-unescaped@2"},
		{"percent sign", withLoc(shop + "/5%"), "/5%", "loc-unescaped@2"},
		{"escaped twice", withLoc(shop + "/?a&amp;amp;b"), "/?a&amp;b", "loc-escaped-twice@2"},
		{"fragment and repeat", urlset(urlA, "<url><loc>"+shop+"/a#b</loc></url>"), "/a /a", "loc-fragment@3 loc-repeated@3"},
		{"longest", withLoc(shop + "/" + strings.Repeat("a", 2029)), "/" + strings.Repeat("a", 2029), ""},
		{"too long", withLoc(shop + "/" + strings.Repeat("a", 2030)), "/" + strings.Repeat("a", 2030), "loc-length@2"},
		{"two locs", with(locA), "/a", "element-repeated@2"},
		{"order", with("<priority>1</priority><lastmod>2026-01-01</lastmod>"), "/a", "element-order@2"},
		{"unknown element", with("<title>A <b>b</b></title>"), "/a", "unknown-element@2"},
		{"future", with("<lastmod>2026-06-03</lastmod>"), "/a", "lastmod-future@2"},
		{"tomorrow in another zone", with("<lastmod>2026-06-02</lastmod>"), "/a", ""},
		{"values", with("<lastmod>1.3.2026</lastmod>\r\n<changefreq>Daily</changefreq>\r<priority>0,5</priority>"), "/a",
			"lastmod-invalid@2 changefreq-invalid@3 priority-invalid@4"},
		{"image without URL", with("<image:image><image:title>A</image:title></image:image>"), "/a", "image-invalid@2"},
		{"1,001 images", with(strings.Repeat("<image:image><image:loc>"+shop+"/i</image:loc></image:image>", 1001)), "/a", "image-invalid@2"},
		{"1,001 articles", with(strings.Repeat(`<news xmlns="http://www.google.com/schemas/sitemap-news/0.9"/>`, 1001)), "/a", "too-many-news@2"},
		{"languages", with(alternate("zh-Hant-TW", shop+"/a") + alternate("x-default", "https://other.test/")), "/a", ""},
		{"mobile version", with(`<xhtml:link rel="alternate" media="handheld" href="https://m.shop.test/"/>`), "/a", ""},
		{"language faults", with(alternate("en-UK", shop+"/b") + "\n" + alternate("de", "/c") + "\n" + alternate("DE", shop+"/d")), "/a",
			"hreflang-code@2 hreflang-no-self@2 hreflang-invalid@3 hreflang-conflict@4"},
		{"text", "\ufeff" + shop + "/a \r\n\r\n" + shop + "/b", "/a /b", ""},
		{"text with faults", "url\n" + shop + "/a\t2026\n/b\n", "/a /b", "loc-invalid@1 loc-invalid@2 loc-relative@3"},
		{"RSS", "<rss><channel><link>" + shop + "/</link><item><link>" + shop + "/a</link><pubDate>Sun, 01 Mar 2026 10:00:00 GMT</pubDate></item>\n" +
			"<item><guid>" + shop + "/b</guid><pubDate>soon</pubDate></item></channel></rss>", "/a /b", "feed-date@2"},
		{"Atom", `<feed xmlns="http://www.w3.org/2005/Atom"><link href="/"/><entry><link rel="edit" href="/e"/><link href="` + shop + `/a"/></entry></feed>`, "/a", ""},
		{"index that names itself", index(shop + "/sitemap.xml"), "", "index-loop@2"},
	}
}

func TestFlawsAreReportedAndTheURLsStillGiven(t *testing.T) {
	for _, c := range examples() {
		file, entries := read(t, c.text, published)
		if paths(entries) != c.urls || codes(file.Problems) != c.problems {
			t.Errorf("%s: got URLs %q and %q, want %q and %q\n%v", c.name, paths(entries), codes(file.Problems), c.urls, c.problems, file.Problems)
		}
		trickled, err := sitemap.Read(iotest.OneByteReader(strings.NewReader(c.text)), published, nil)
		if diff := cmp.Diff(file, trickled); err != nil || diff != "" {
			t.Errorf("%s, byte by byte: %v\n%s", c.name, err, diff)
		}
	}
}

func TestAnEntryHasAllItsFields(t *testing.T) {
	day := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	_, got := read(t, urlset("<url>", "<loc>", "HTTPS://shop.test/a", "</loc><lastmod>2026-03-01</lastmod><changefreq>daily</changefreq><priority>0.8</priority>",
		"<image:image><image:loc>"+shop+"/i.png</image:loc></image:image>"+alternate("de", shop+"/?a&amp;b")+"</url>"), published)
	_, ror := read(t, `<rss xmlns:ror="http://rorweb.com/0.1/"><channel><item><link>`+shop+`/a</link><ror:updated>2026-03-01</ror:updated></item></channel></rss>`, published)
	want := []sitemap.Entry{{
		Line: 4, Loc: "HTTPS://shop.test/a", URL: shop + "/a", Lastmod: "2026-03-01", Modified: day, Changefreq: "daily", Priority: "0.8",
		Images: []weburl.URL{shop + "/i.png"}, Alternates: []sitemap.Alternate{{Lang: "de", URL: shop + "/?a&b"}},
	}, {Line: 1, Loc: shop + "/a", URL: shop + "/a", Lastmod: "2026-03-01", Modified: day}}
	if diff := cmp.Diff(want, append(got, ror...)); diff != "" {
		t.Error(diff)
	}
}

func TestWhichURLsASitemapMayList(t *testing.T) {
	const robots = shop + "/robots.txt"
	for _, c := range []struct {
		source    sitemap.Source
		loc, want string
	}{
		{sitemap.Source{}, "https://other.test/", ""},
		{sitemap.Source{}, "http://[::1]:8080/", ""},
		{published, "http://shop.test/a", "other-origin@2"},
		{published, "https://www.shop.test/a", "other-origin@2"},
		{published, "https://shop.test:8443/a", "other-origin@2"},
		{published, "https://other.test/", "cross-site@2"},
		{sitemap.Source{URL: shop + "/de/s.xml"}, shop + "/de/a", ""},
		{sitemap.Source{URL: shop + "/de/s.xml"}, shop + "/den", "outside-directory@2"},
		{sitemap.Source{URL: shop + "/de/s.xml", Robots: robots}, shop + "/a", ""},
		{sitemap.Source{URL: "https://cdn.test/x/s.xml", Robots: robots}, shop + "/a", ""},
		{sitemap.Source{URL: "http://shop.test/s.xml", RedirectedTo: shop + "/s.xml"}, shop + "/a", ""},
	} {
		if file, _ := read(t, withLoc(c.loc), c.source); codes(file.Problems) != c.want {
			t.Errorf("%s in %+v: got %v, want %q", c.loc, c.source, file.Problems, c.want)
		}
	}
}

func TestAFileWithoutAnAddressIsStillForOneSite(t *testing.T) {
	file, entries := read(t, shop+"/a\nhttp://shop.test/b\nhttps://other.test/\n"+shop+"/c", sitemap.Source{})
	if codes(file.Problems) != "other-origin@2 cross-site@3" || len(entries) != 4 {
		t.Errorf("got %d URLs and %v", len(entries), file.Problems)
	}
}

func TestTheCrawlerCommonsFilesGiveTheirCounts(t *testing.T) {
	for name, want := range map[string]int{
		"sitemap.ns.xml": 2, "sitemap.badns.xml": 2, "sitemap.index.xml": 15, "xmlSitemap.gz": 5, "atom.xml": 1,
		"sitemap.txt": 2, "sitemap-with-bom.txt": 2, "sitemap.txt.gz": 5, "../rss/feed.rss": 4, "../rss/xmlRss_pubDate.xml": 7,
		"extension/hebdenbridgetimes-articles-sitemap.xml": 74, "extension/pagemaps-sitemap.xml": 2,
		"extension/shinpaideshou-news-sitemap.xml": 3, "extension/sitemap-images.xml": 1, "extension/sitemap-links.xml": 3,
		"extension/sitemap-mobile.xml": 3, "extension/sitemap-news.xml": 2, "extension/sitemap-videos-tvshow.xml": 1,
		"extension/sitemap-videos.xml": 3,
	} {
		file, entries := read(t, string(corpus.Read(t, "crawler-commons/sitemaps/"+name)), sitemap.Source{})
		usable := len(entries) + len(file.Children)
		if name == "../rss/feed.rss" {
			usable++ // one item has only a guid, which it marks as no link
		}
		if file.Entries != want || usable != want || !file.Complete {
			t.Errorf("%s: %d entries, %d usable, want %d; %v", name, file.Entries, usable, want, file.Problems)
		}
	}
}

func TestErrorsOfTheCallerAreReturned(t *testing.T) {
	failure, calls := errors.New("no space left"), 0
	file, err := sitemap.Read(strings.NewReader(urlset(urlA, urlB)), published, func(sitemap.Entry) error { calls++; return failure })
	if !errors.Is(err, failure) || calls != 1 || file.Complete {
		t.Errorf("from each: %v after %d calls, %+v", err, calls, file)
	}
	file, err = sitemap.Read(io.MultiReader(strings.NewReader(opening+urlA), iotest.ErrReader(failure)), published, nil)
	if !errors.Is(err, failure) || file.Complete || len(file.Problems) > 0 {
		t.Errorf("from the reader: %v, %+v", err, file)
	}
}

func TestATruncatedTextFileLosesItsLastLine(t *testing.T) {
	file, entries := read(t, shop+"/a\n"+shop+"/b", sitemap.Source{Truncated: true})
	if paths(entries) != "/a" || codes(file.Problems) != "cut-off@2" || file.Complete {
		t.Errorf("got %q, %+v", paths(entries), file)
	}
}
