package weburl

import (
	"testing"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
)

func TestResolve(t *testing.T) {
	base := NewBase("https://shop.test/shoes/red?size=9", nil)
	for ref, want := range map[string]string{
		"":                  "https://shop.test/shoes/red?size=9",
		"#a b":              "https://shop.test/shoes/red?size=9#a%20b",
		"?":                 "https://shop.test/shoes/red?",
		"?a=1&copy=2":       "https://shop.test/shoes/red?a=1&copy=2",
		"blue":              "https://shop.test/shoes/blue",
		"./":                "https://shop.test/shoes/",
		"news.html":         "https://shop.test/shoes/news.html",
		"../../../hats/..":  "https://shop.test/",
		"%2e%2E/hats":       "https://shop.test/hats",
		"/team":             "https://shop.test/team",
		"/team/":            "https://shop.test/team/",
		"/history#early":    "https://shop.test/history#early",
		"\n  /ha\tts\r\n ":  "https://shop.test/hats",
		"//cdn.test":        "https://cdn.test/",
		`/\cdn.test`:        "https://cdn.test/",
		"www.shop.test/a":   "https://shop.test/shoes/www.shop.test/a",
		"https:blue":        "https://shop.test/shoes/blue",
		"http:blue":         "http://blue/",
		"ht\ntp://cdn.test": "http://cdn.test/",
		"file:///doc/a":     otherScheme,
		"JavaScript:go()":   otherScheme,
		"tel:+44 20":        otherScheme,
		"//":                malformed,
		"http://{{host}} /": malformed,
	} {
		if got := outcome(base.Resolve(ref)); got != want {
			t.Errorf("Resolve(%q) = %s, want %s", ref, got, want)
		}
	}
}

func TestFragmentsOfOnePageAreOneURL(t *testing.T) {
	base := NewBase("https://shop.test/", nil)
	for _, name := range []string{"early", "late"} {
		if u, fragment, err := base.Resolve("/history#" + name); u != "https://shop.test/history" || fragment != name || err != nil {
			t.Errorf("Resolve(/history#%s) = %q, %q, %v", name, u, fragment, err)
		}
	}
}

func TestRebase(t *testing.T) {
	page := NewBase("https://shop.test/shop/shoes/red", nil)
	for _, c := range []struct{ href, ref, want string }{
		{"/assets/", "main.css", "https://shop.test/assets/main.css"},
		{"/assets", "main.css", "https://shop.test/main.css"},
		{"/assets/?v=1#x", "#top", "https://shop.test/assets/?v=1#top"},
		{"http://cdn.test/a/", "//img.test/b", "http://img.test/b"},
		{"", "blue", "https://shop.test/shop/shoes/blue"},
		{"http://[", "blue", "https://shop.test/shop/shoes/blue"},
		{" java\nscript:void(0)", "blue", "https://shop.test/shop/shoes/blue"},
		{"data:,", "blue", "https://shop.test/shop/shoes/blue"},
		{"file:///C:/site/", "blue", otherScheme},
		{"file:///C:/site/", "https://shop.test/a", "https://shop.test/a"},
		{"about:blank", "blue", malformed},
		{"about:blank", "#top", otherScheme},
	} {
		if got := outcome(page.Rebase(c.href).Resolve(c.ref)); got != c.want {
			t.Errorf("%q under <base href=%q> = %s, want %s", c.ref, c.href, got, c.want)
		}
	}
}

func TestQueriesAreInTheDocumentsEncoding(t *testing.T) {
	for _, c := range []struct{ label, ref, want string }{
		{"windows-1251", "/Дом?q=Дом#Дом", "/%D0%94%D0%BE%D0%BC?q=%C4%EE%EC#%D0%94%D0%BE%D0%BC"},
		{"windows-1252", "/?q=é €'", "/?q=%E9%20%80%27"},
		{"windows-1252", "/?q=aД&#1", "/?q=a%26%231044%3B&#1"},
		{"windows-1252", "/?q=\xFF", "/?q=%26%2365533%3B"},
		{"shift_jis", "/?q=表", `/?q=%95\`},
		{"iso-2022-jp", "/?q=日💩本", "/?q=%1B$BF|%1B(B%26%23128169%3B%1B$BK\\%1B(B"},
		{"gb18030", "/?q=💩", "/?q=%949%DA3"},
		{"utf-8", "/?q=é", "/?q=%C3%A9"},
		{"utf-16le", "/?q=é", "/?q=%C3%A9"},
		{"replacement", "/?q=é", "/?q=%C3%A9"},
	} {
		// The two libraries' encoders differ in what they do with a character they lack.
		escaping, _ := charset.Lookup(c.label)
		failing, err := htmlindex.Get(c.label)
		if err != nil {
			t.Fatal(err)
		}
		for _, enc := range []encoding.Encoding{escaping, failing} {
			if got := outcome(NewBase("http://shop.test/", enc).Resolve(c.ref)); got != "http://shop.test"+c.want {
				t.Errorf("%q in %s = %s, want %s", c.ref, c.label, got, c.want)
			}
		}
	}
}

func TestRebaseKeepsTheEncoding(t *testing.T) {
	for _, href := range []string{"/a/", "ftp://files.test/"} {
		base := NewBase("http://shop.test/", charmap.Windows1252).Rebase(href)
		if got, want := outcome(base.Resolve("http://shop.test/?é")), "http://shop.test/?%E9"; got != want {
			t.Errorf("under <base href=%q>: %s, want %s", href, got, want)
		}
	}
}

func TestAppendLeavesWhatDstHeld(t *testing.T) {
	const held = "http://other.test/a/b/"
	base := NewBase("https://shop.test/a/", nil)
	for ref, want := range map[string]string{
		"../../../b":       held + "https://shop.test/b",
		"//cdn.test/../..": held + "https://cdn.test/",
		"//cdn.test:x/":    held,
		"mailto:a":         held,
	} {
		if got, _, err := base.Append([]byte(held), []byte(ref)); string(got) != want || (err != nil) != (want == held) {
			t.Errorf("Append(%q) = %q, %v; want %q", ref, got, err, want)
		}
	}
}

// typicalLinks has a link of each kind that pages are full of.
var typicalLinks = []struct{ name, ref string }{
	{"relative", "../../java/util/Map.html#get(java.lang.Object)"},
	{"rooted", "/shoes/red?size=9&sort=price"},
	{"same-host", "https://shop.test/shoes/red"},
	{"other-host", "https://CDN.example.test:8443/img/red.jpg"},
	{"non-ascii", "/schuhe/grün?größe=9"},
	{"international-host", "https://münchen.test/"},
	{"mailto", "mailto:ann@shop.test"},
}

func TestAppendAllocatesNothingForTypicalLinks(t *testing.T) {
	base, dst := NewBase("https://shop.test/a/b/c", nil), make([]byte, 0, typicalLength)
	for _, link := range typicalLinks {
		ref := []byte(link.ref)
		if n := testing.AllocsPerRun(10, func() { dst, _, _ = base.Append(dst[:0], ref) }); n != 0 {
			t.Errorf("%s: %v allocations", link.name, n)
		}
	}
}

func BenchmarkAppend(b *testing.B) {
	for _, link := range typicalLinks {
		b.Run(link.name, func(b *testing.B) {
			base, dst, ref := NewBase("https://shop.test/a/b/c", nil), make([]byte, 0, typicalLength), []byte(link.ref)
			b.ReportAllocs()
			b.SetBytes(int64(len(ref)))
			for b.Loop() {
				dst, _, _ = base.Append(dst[:0], ref)
			}
		})
	}
}
