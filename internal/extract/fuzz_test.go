package extract

import (
	"bytes"
	"math/rand/v2"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// checkDocument checks what the rest of the crawl relies on.
func checkDocument(t *testing.T, doc *page.Document) {
	t.Helper()
	unused := map[weburl.URL]bool{}
	for _, target := range doc.Targets {
		if again, err := weburl.Parse(string(target)); err != nil || again != target || unused[target] || len(target) > MaxURLBytes {
			t.Fatalf("target %q is repeated or no URL: %v", target, err)
		}
		unused[target] = true
	}
	var texts []string
	for _, l := range doc.Links {
		delete(unused, doc.Targets[l.Target])
		texts = append(texts, l.Anchor, l.Rel)
		if !utf8.ValidString(l.Fragment) {
			t.Fatalf("fragment %q", l.Fragment)
		}
	}
	for _, h := range doc.Headings {
		texts = append(texts, h.Text)
	}
	for _, p := range append(doc.Titles, doc.Descriptions...) {
		texts = append(texts, p.Text)
	}
	for _, text := range texts {
		if !utf8.ValidString(text) || len(text) > MaxValueBytes || strings.Trim(text, " ") != text ||
			strings.Contains(text, "  ") || strings.ContainsAny(text, "\n\t\r\x00") {
			t.Fatalf("text %q is not collapsed UTF-8", text)
		}
	}
	if len(unused) > 0 || !utf8.Valid(doc.Text) || !utf8.Valid(doc.IDs) || bytes.Contains(doc.Text, []byte("\n\n")) {
		t.Fatalf("unused targets %v, text %q, ids %q", unused, doc.Text, doc.IDs)
	}
}

const busyPage = `<html lang=en><title>T</title><base href=/b/><link rel="canonical alternate" hreflang=en href=c><meta charset=koi8-r>
	<meta http-equiv=refresh content="0;url='r'"><meta name=robots content="unavailable_after: 1, none"><style>@import "a";b{c:url(\64)}</style>
	<script>fetch("\u002Fa");/[/]/</script><script type=application/ld+json>{"url":"/j"}</script></head><nav id=n><a href="a#f" rel=ugc>A&nbsp;
	<img alt=I srcset="a 1x,b"></nav><main><h1>é<b><p></b><svg><title>S</title><a href=s></svg><table><td class=footer><form><select>`

func FuzzRead(f *testing.F) {
	types := []string{"text/html", "application/xhtml+xml", "text/javascript", "application/json", "text/css"}
	for i := range types {
		f.Add([]byte(busyPage), uint8(i), `<a>; rel="next"; x="\"", bot: none; charset=utf-8`)
	}
	f.Add([]byte("\xFF\xFE<\x00p\x00>\x00"), uint8(0), "1;url=/")
	f.Fuzz(func(t *testing.T, body []byte, kind uint8, value string) {
		mediaType := types[int(kind)%len(types)]
		header := http.Header{"Content-Type": {value}, "Link": {value}, "Refresh": {value}, "X-Robots-Tag": {value}}
		want := New(scanAll).Read(pageURL, mediaType, header, body)
		checkDocument(t, want)

		// Neither earlier nor later use of the extractor or the body may show in a document.
		e, scratch := New(scanAll), bytes.Clone(body)
		e.Read(origin+"/before", "text/html", nil, []byte(busyPage))
		got := e.Read(pageURL, mediaType, header, scratch)
		if !bytes.Equal(scratch, body) {
			t.Fatal("the body was changed")
		}
		clear(scratch)
		e.Read(origin+"/after", "text/html", nil, bytes.ToUpper([]byte(busyPage)))
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("a used extractor gives\n%+v\nand a new one\n%+v", got, want)
		}
	})
}

func TestShuffledPagesGiveSoundDocuments(t *testing.T) {
	pieces := regexp.MustCompile(`<[^>]*>|[^<]+`).FindAllString(busyPage, -1)
	pieces = append(pieces, "</a>", "</h1>", "</table>", "<template>", "</template>", "\xC2", "\xA0", " ", "<![CDATA[", "&#")
	random, e := rand.New(rand.NewPCG(7, 8)), New(scanAll)
	for i := range 3000 {
		var body []byte
		for range random.IntN(30) {
			piece := pieces[random.IntN(len(pieces))]
			if random.IntN(10) == 0 {
				piece = piece[:random.IntN(len(piece))]
			}
			body = append(body, piece...)
		}
		checkDocument(t, e.Read(pageURL, []string{"text/html", "application/xhtml+xml"}[i%2], nil, body))
	}
}

func TestNoAllocationPerLink(t *testing.T) {
	allocations := func(links int) float64 {
		e, body := New(Options{}), []byte(numbered(`<li><a href="../p%d?a&amp;b#f" rel=nofollow id=x>A &amp; b<img src=i alt=I></a>`, links))
		return testing.AllocsPerRun(5, func() { e.Read(pageURL, "text/html", nil, body) })
	}
	if few, many := allocations(10), allocations(5000); many > few+2 { // a collection may allocate
		t.Errorf("%v allocations for 10 links, %v for 5,000", few, many)
	}
}

func TestABorrowedDocumentKeepsItsStrings(t *testing.T) {
	e, want := New(scanAll), New(scanAll).Read(pageURL, "text/html", nil, []byte(busyPage))
	got := e.Borrow(pageURL, "text/html", nil, []byte(busyPage))
	got.Text, got.IDs, got.Links = bytes.Clone(got.Text), bytes.Clone(got.IDs), slices.Clone(got.Links)
	e.Borrow(origin+"/after", "text/html", nil, bytes.ToUpper([]byte(busyPage)))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("after the next page the document is\n%+v\nand was\n%+v", got, want)
	}
}
