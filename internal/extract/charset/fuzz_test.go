package charset

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"
)

// Decode skips the library's decoder where it can, which must not show.
func FuzzDecodeAgreesWithLibrary(f *testing.F) {
	f.Add(`text/html; x=1; charset="Shift_JIS", text/html`, []byte("<p>\x82\xa0\\~"))
	f.Add("", []byte("<!-- <meta charset=koi8-r> --><meta http-equiv=Content-Type content='a; charset = \"iso-2022-jp\"'>\x1b$B$\"\x1b(B"))
	f.Add("", []byte("<?xml version='1.0' encoding='utf-16'?>é\x00\xc3"))
	f.Add("text/css", []byte("@charset \"gb18030\";\x80"))
	f.Add("; charset=latin1", []byte("\xff\xfe<\x00p\x00\x00\xd8"))
	f.Add("", []byte("\x00<\x00?\x00x"))
	f.Fuzz(func(t *testing.T, contentType string, body []byte) {
		var d Decoder
		marked, size := byteOrderMark(body)
		for _, name := range []Name{HTML(contentType, body).Name, XML(contentType, body).Name, Code(contentType, body)} {
			if name.encoding() == nil || marked != "" && name != marked {
				t.Fatalf("%q as %q is taken for %q", body, contentType, name)
			}
			want, _ := name.encoding().NewDecoder().Bytes(body[size:])
			want = bytes.ReplaceAll(want, []byte{0}, []byte("\uFFFD"))
			if got := d.Decode(body, name); !bytes.Equal(got, want) || !utf8.Valid(got) {
				t.Fatalf("%q as %s gives %q, want %q", body, name, got, want)
			}
		}
	})
}

func FuzzADeclarationIsFoundAfterAnyComment(f *testing.F) {
	f.Add("<meta charset=big5>", " lang='a>b'")
	f.Fuzz(func(t *testing.T, comment, value string) {
		if strings.Contains(comment, "--") || strings.Contains(value, `"`) {
			return
		}
		body := "<!-- " + comment + ` --><html title="` + value + `"><meta charset=koi8-r>`
		if got := HTML("text/html", []byte(body)); len(body) <= prescanBytes && got != (Choice{Name: "koi8-r", Declared: true}) {
			t.Errorf("%q gives %+v", body, got)
		}
	})
}
