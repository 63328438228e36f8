package htmlreport

import (
	"cmp"
	"html/template"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func TestARowTakesNoMoreThanItIsCharged(t *testing.T) {
	page, err := parseTemplates()
	if err != nil {
		t.Fatal(err)
	}
	size := func(rows ...row) int { return renderedSize(t, page, &table{Rows: rows}) }
	b := &builder{}
	for c := range rune(0x200) {
		words := strings.Repeat(string(c), 30)
		u, err := weburl.Parse("https://shop.test/" + words + "?" + words)
		if err != nil {
			continue
		}
		r := row{lines(b.answered("200", u), minor(words)), text(words), duration(1234.567)}
		if got := size(r) - size(); got > r.bytes() {
			t.Errorf("a row of %q takes %d bytes and is charged %d", c, got, r.bytes())
		}
	}
}

func renderedSize(t *testing.T, page *template.Template, list *table) int {
	t.Helper()
	var out strings.Builder
	if err := page.ExecuteTemplate(&out, "table", list); err != nil {
		t.Fatal(err)
	}
	return out.Len()
}

func TestOnlyHarmlessWebURLsAreLinked(t *testing.T) {
	b := &builder{Reading: Reading{origin: "https://xn--bcher-kva.test", actions: map[uint64]bool{xxh3.HashString("https://other.test/logout"): true}}}
	long := "https://other.test/" + strings.Repeat("a", linkBytes)
	for u, want := range map[weburl.URL]line{
		"https://xn--bcher-kva.test/%C3%A4": {Text: "/ä", Href: "https://xn--bcher-kva.test/%C3%A4"},
		"http://xn--bcher-kva.test/":        {Text: "http://bücher.test/", Href: "http://xn--bcher-kva.test/"},
		"https://other.test/logout":         {Text: "https://other.test/logout"},
		"javascript:alert(1)":               {Text: "javascript:alert(1)"},
		"mailto:a@shop.test":                {Text: "mailto:a@shop.test"},
		"":                                  {},
		weburl.URL(long):                    {Text: long[:urlLength] + "…"},
	} {
		if got := b.link(u); got != want {
			t.Errorf("%.40s: got %+v, want %+v", u, got, want)
		}
	}
}

func TestEvidenceLosesTheOriginOnlyWhereItSaysNothing(t *testing.T) {
	b := &builder{Reading: Reading{origin: "https://shop.test"}}
	for _, c := range []struct{ about, text, want string }{
		{"https://shop.test/a", "301 to https://shop.test/b; link “see https://shop.test/c” on https://shop.test/", "301 to /b; link “see https://shop.test/c” on /"},
		{"https://shop.test/a", "301 to http://shop.test/a, 301 to https://shop.test/b", ""},
		{"https://shop.test/a", "canonical is https://shop.test/?to=https://shop.test/b", ""},
		{"http://shop.test/a", "the same as https://shop.test/a", ""},
	} {
		if got, want := b.evidence(weburl.URL(c.about), c.text), cmp.Or(c.want, c.text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
