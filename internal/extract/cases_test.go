package extract

import (
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// These are pages that made other crawlers give wrong answers.

func TestFieldLinks(t *testing.T) {
	for body, want := range map[string][]string{
		`<base href="/assets/"><link rel=stylesheet href=main.css>`:                             {"style /assets/main.css"},
		`<link rel=preconnect href=https://cdn.test><link rel=dns-prefetch href=//fonts.test/>`: nil,
		`<a href=/team/>Team</a><a href=/team>Team</a>`:                                         {"a /team/", "a /team"},
		`<a href="./">Home</a><a href=news.html>News</a>`:                                       {"a /shop/shoes/", "a /shop/shoes/news.html"},
		`<a href="?a=1&copy=2">Copy</a>`:                                                        {"a /shop/shoes/red?a=1&copy=2"},
	} {
		same(t, body, links(read(body)), want)
	}
}

func TestFragmentsShareOneTarget(t *testing.T) {
	doc := read(`<a href=/history#early>Early</a><a href=/history#late>Late</a>`)
	same(t, "targets", doc.Targets, []weburl.URL{origin + "/history"})
	same(t, "fragments", each(doc, func(l page.Link) string { return l.Fragment }), []string{"early", "late"})
}

func TestRefreshWithLineBreakIsInstant(t *testing.T) {
	doc := read("<meta content=\"0; URL=\n /next\" http-equiv=\"Refresh\">")
	same(t, "refresh", doc.Refresh, &page.Refresh{URL: origin + "/next", Place: page.Head})
	same(t, "links", doc.Links, []page.Link{{Type: page.LinkRefresh, Marks: page.Instant}})
}

func TestMetaCharsetDecodesTitle(t *testing.T) {
	doc := readAs(Options{}, "text/html", "<meta charset=windows-1251><title>\xC4\xEE\xEC</title>", "Content-Type", "text/html")
	same(t, "titles", doc.Titles, []page.Placed{{Text: "Дом", Place: page.Head}})
}

func TestSVGTitleIsNoTitle(t *testing.T) {
	doc := read(`<head><title>Boots</title></head><body><svg><title>Basket</title></svg>`)
	same(t, "titles", doc.Titles, []page.Placed{{Text: "Boots", Place: page.Head}})
}

func TestFileCanonicalIsKeptButUnusable(t *testing.T) {
	doc := read(`<link rel=canonical href="file:///usr/share/doc/index.html">`)
	same(t, "canonicals", doc.Canonicals, []page.Reference{{Raw: "file:///usr/share/doc/index.html", Place: page.Head}})
	same(t, "canonical", doc.Canonical(), "")
	same(t, "links", links(doc), nil)
}

func TestAlternatesToOneURLAllCount(t *testing.T) {
	doc := read(`<link rel=alternate hreflang=nl href=https://shop.test/nl/><link rel=alternate hreflang=de href=https://shop.test/de/>
		<link rel=alternate hreflang=x-default href=https://shop.test/nl/>`)
	same(t, "links", links(doc), []string{"hreflang /nl/", "hreflang /de/", "hreflang /nl/"})
	same(t, "anchors", each(doc, func(l page.Link) string { return l.Anchor }), []string{"nl", "de", "x-default"})
	same(t, "last", doc.Alternates[2], page.Reference{URL: origin + "/nl/", Raw: origin + "/nl/", Place: page.Head, Lang: "x-default"})
}
