package htmlreport

import (
	"html/template"
	"strings"
	"testing"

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

func TestOnlyWebURLsAreLinked(t *testing.T) {
	b := &builder{origin: "https://xn--bcher-kva.test"}
	long := "https://other.test/" + strings.Repeat("a", linkBytes)
	for u, want := range map[weburl.URL]line{
		"https://xn--bcher-kva.test/%C3%A4": {Text: "/ä", Href: "https://xn--bcher-kva.test/%C3%A4"},
		"http://xn--bcher-kva.test/":        {Text: "http://bücher.test/", Href: "http://xn--bcher-kva.test/"},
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
