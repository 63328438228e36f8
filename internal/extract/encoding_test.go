package extract

import (
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/crawlgauge/crawlgauge/internal/corpus"
)

func TestHTML5libEncodings(t *testing.T) {
	for file, count := range map[string]int{"tests1.dat": 59, "tests2.dat": 22, "test-yahoo-jp.dat": 1} {
		cases := strings.Split(string(corpus.Read(t, "html5lib-encoding/"+file)), "#data\n")[1:]
		same(t, file, len(cases), count)
		for i, c := range cases {
			body, want, _ := strings.Cut(c, "\n#encoding\n")
			want = strings.ToLower(strings.TrimSpace(want))
			if got := readAs(Options{}, "text/html", body).Charset; got != want {
				t.Errorf("%s case %d: read as %s, want %s: %.200q", file, i+1, got, want, body)
			}
		}
	}
}

func utf16LE(s string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func TestEncodings(t *testing.T) {
	const cyrillic, meta = "<title>\xC4\xEE\xEC</title>", "<meta charset=windows-1251>"
	padding := "<!--" + strings.Repeat(" ", 2000) + "-->"
	for _, c := range []struct {
		name, header, body, charset, title string
		declared                           bool
	}{
		{"mark beats header", "text/html;charset=koi8-r", "\uFEFF<title>Дом</title>", "utf-8", "Дом", true},
		{"UTF-16 mark", "text/html", utf16LE("\uFEFF<title>Дом</title>"), "utf-16le", "Дом", true},
		{"UTF-16 declaration", "text/html", utf16LE("<?xml version='1.0'?><title>Дом</title>"), "utf-16le", "Дом", true},
		{"header beats meta", `text/html; Charset="CP1251"`, "<meta charset=utf-8>" + cyrillic, "windows-1251", "Дом", true},
		{"repeated parameter", "text/html; charset=cp1251; charset=utf-8", cyrillic, "windows-1251", "Дом", true},
		{"unknown header label", "text/html; charset=none", meta + cyrillic, "windows-1251", "Дом", true},
		{"late meta", "text/html", cyrillic + padding + meta, "windows-1251", "Дом", true},
		{"first meta", "text/html", padding + meta + "<meta charset=utf-8>" + cyrillic, "windows-1251", "Дом", true},
		{"real meta beats one in a script", "text/html", "<script>'<meta charset=utf-8>'</script>" + meta + cyrillic, "windows-1251", "Дом", true},
		{"XML declaration", "text/html", `<?xml version="1.0" encoding="windows-1251"?>` + cyrillic, "windows-1251", "Дом", true},
		{"meta beats XML declaration", "text/html", `<?xml version="1.0" encoding="utf-8"?>` + meta + cyrillic, "windows-1251", "Дом", true},
		{"UTF-8 guess", "text/html", padding + "<title>Дом</title>", "utf-8", "Дом", false},
		{"UTF-8 guess on a cut body", "text/html", "<title>Дом</title>\xE2\x82", "utf-8", "Дом", false},
		{"default", "text/html", "<title>Caf\xE9 \x80</title>", "windows-1252", "Café €", false},
		{"Latin-1 is windows-1252", "text/html;charset=iso-8859-1", "<title>\x80</title>", "windows-1252", "€", true},
		{"malformed UTF-8 and NUL", "text/html;charset=utf-8", "<title>a\xFFb\x00</title>", "utf-8", "a\uFFFDb\uFFFD", true},
		{"Shift_JIS", "text/html", "<meta charset=sjis><title>\x93\xFA\x96\x7B</title>", "shift_jis", "日本", true},
		{"ISO-2022-JP is not ASCII", "text/html;charset=iso-2022-jp", "<title>\x1B$BF|K\\\x1B(B</title>", "iso-2022-jp", "日本", true},
		{"refused encoding", "text/html;charset=iso-2022-kr", "<title>x</title>", "replacement", "", true},
		{"XHTML ignores meta", "application/xhtml+xml", meta + "<title>Дом</title>", "utf-8", "Дом", false},
		{"XHTML declaration", "application/xhtml+xml", `<?xml version="1.0" encoding='cp1251'?>` + cyrillic, "windows-1251", "Дом", true},
	} {
		mediaType, _, _ := strings.Cut(c.header, ";")
		doc := readAs(Options{}, mediaType, c.body, "Content-Type", c.header)
		title, _ := doc.Title()
		same(t, c.name, []any{doc.Charset, title, doc.CharsetDeclared}, []any{c.charset, c.title, c.declared})
	}
}

func TestQueriesUseThePagesEncoding(t *testing.T) {
	body := "<base href=/\xC4/><a href=\xC4?q=\xC4></a><!--" + strings.Repeat(" ", 2000) + "--><meta charset=windows-1251>"
	same(t, body, links(readAs(Options{}, "text/html", body)), []string{"a /%D0%94/%D0%94?q=%C4"})
}
