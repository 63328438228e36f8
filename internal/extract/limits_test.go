package extract

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

func TestLimits(t *testing.T) {
	repeat := func(before, s, after string) func(int) string {
		return func(n int) string { return before + strings.Repeat(s, n) + after }
	}
	for name, c := range map[string]struct {
		limit int
		body  func(n int) string
		size  func(*page.Document) int
		past  int // how much smaller than the limit the size is when the input is one larger
	}{
		"links":    {MaxLinks, repeat("", "<a href=/>", ""), func(d *page.Document) int { return len(d.Links) }, 0},
		"guesses":  {MaxGuesses, repeat("<style>", "url(a)", "</style><a href=/>"), func(d *page.Document) int { return len(d.Links) - 1 }, 0},
		"anchor":   {MaxValueBytes, repeat("<a href=/>", "a", ""), func(d *page.Document) int { return len(d.Links[0].Anchor) }, 0},
		"fragment": {MaxValueBytes, repeat("<a href=#", "a", ">"), func(d *page.Document) int { return len(d.Links[0].Fragment) }, 0},
		"title":    {MaxValueBytes / 2, repeat("<title>", "я", ""), func(d *page.Document) int { return len(d.Titles[0].Text) / 2 }, 0},
		"text":     {MaxTextBytes, repeat("", "a", ""), func(d *page.Document) int { return len(d.Text) }, 0},
		"ids":      {MaxIDBytes / 1024, repeat("", "<p id="+strings.Repeat("a", 1023)+">", ""), func(d *page.Document) int { return len(d.IDs) / 1024 }, 0},
		"headings": {MaxHeadings, repeat("", "<h1>", ""), func(d *page.Document) int { return len(d.Headings) }, 0},
		"items":    {MaxItems, repeat("", "<form></form>", ""), func(d *page.Document) int { return len(d.Forms) }, 0},
		"depth":    {MaxDepth, repeat("", "<i>a", ""), func(d *page.Document) int { return len(d.Text) }, -1},
		"JSON-LD": {MaxJSONLDBytes, repeat("<script type=application/ld+json>", "1", ""),
			func(d *page.Document) int { return len(strings.Join(d.JSONLD, "")) }, MaxJSONLDBytes},
		"URL": {MaxURLBytes - len(origin+"/"), repeat("<a href=/", "a", ">"),
			func(d *page.Document) int { return len(d.Targets) * (MaxURLBytes - len(origin+"/")) }, MaxURLBytes - len(origin+"/")},
		"heading text": {MaxHeadingBytes / 1024, repeat("", "<h1>"+strings.Repeat("a", 1024), ""), func(d *page.Document) int {
			return len(slices.DeleteFunc(d.Headings, func(h page.Heading) bool { return h.Text == "" }))
		}, 0},
		"lost": {MaxHeadLost, func(n int) string { return "<p>" + numbered("<meta name=%d>", n) + "</head>" },
			func(d *page.Document) int { return len(d.HeadLost) }, 0},
	} {
		at, past := readAs(scanAll, "text/html", c.body(c.limit), utf8Header...), readAs(scanAll, "text/html", c.body(c.limit+1), utf8Header...)
		same(t, name, []any{c.size(at), at.Truncated, c.size(past), past.Truncated}, []any{c.limit, false, c.limit - c.past, true})
	}
}

var utf8Header = []string{"Content-Type", "text/html; charset=utf-8"}

func numbered(format string, n int) string {
	var s strings.Builder
	for i := range n {
		fmt.Fprintf(&s, format, i)
	}
	return s.String()
}

func TestLongBaseCannotMultiplyTheInput(t *testing.T) {
	doc := read(`<base href=/` + strings.Repeat("a", 8000) + `/>` + numbered("<a href=%d>", 10_000))
	size := 0
	for _, target := range doc.Targets {
		size += len(target)
	}
	if !doc.Truncated || size > MaxTargetBytes || size < MaxTargetBytes-MaxURLBytes {
		t.Errorf("%d bytes of targets, truncated %t", size, doc.Truncated)
	}
}

func TestLargeDataURLIsNoTruncation(t *testing.T) {
	doc := read(`<img src="data:image/png;base64,` + strings.Repeat("A", 1<<20) + `"><a href=/a>`)
	same(t, "document", []any{links(doc), doc.Truncated}, []any{[]string{"a /a"}, false})
}

// hardPages would each take quadratic time or memory in a simpler reader. They repeat a part n times.
func hardPages(n int) map[string]string {
	r := func(s string) string { return strings.Repeat(s, n) }
	return map[string]string{
		"nested":           r("<div><span>") + r("</li></x><li></li></p>"),
		"unknown names":    numbered("<x-%d>", n) + numbered("</y-%d>", n),
		"foreign":          "<svg>" + r("<g>") + r("</x>"),
		"unclosed anchors": r("<a href=/>text<table><td>"),
		"misnested":        r("<b><div>") + r("</b>"),
		"open headings":    r("<h1><div>text"),
		"spaces in anchor": r("<a href=/> \n"),
		"attributes":       "<p " + numbered("a%d=1 ", n) + ">",
		"srcset":           `<img alt="` + r("a ") + `" srcset="` + r("a (,), ") + `">`,
		"long base":        "<base href=/" + r("aaaaaaaaaa") + "/>" + numbered("<a href=../%d>", n),
		"bases":            r("<base href=/a/><meta charset=koi8-r>"),
		"references":       "<p title='" + r("&a&#") + "'>" + r("&aaaa&#1"),
		"script":           "<script>" + r("<!--<script>/['`\\"),
		"strings":          "<script>" + r(`a="<a href='";`) + r("/*/"),
		"style":            "<style>" + r(`url("image-set(\`),
		"comment":          "<!--" + r("->--!"),
		"robots":           "<meta name=robots content='" + r("unavailable_after:1,") + "'>",
	}
}

func TestHardPagesStayWithinLimits(t *testing.T) {
	for name, body := range hardPages(100_000) {
		t.Run(name, func(t *testing.T) { checkDocument(t, readAs(scanAll, "text/html", body)) })
	}
}

// BenchmarkHardPages shows that time and memory per byte do not grow with the size.
func BenchmarkHardPages(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		for name, body := range hardPages(n) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				b.SetBytes(int64(len(body)))
				for b.Loop() {
					readAs(scanAll, "text/html", body)
				}
			})
		}
	}
}
