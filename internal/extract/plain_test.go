package extract

import (
	"bytes"
	"strings"
	"testing"
)

func FuzzPlainTextIsCopiedAsByteByByte(f *testing.F) {
	for _, middle := range []string{"", "<", "&", "\u00a0", "é", " \n\t ", "\x00\x7f!", strings.Repeat(" ", 40)} {
		for at := range 35 {
			f.Add([]byte(strings.Repeat("word ", 7)[:at]+middle+"and  more words to fill\nthe last lanes"), at%2 == 0)
		}
	}
	f.Fuzz(func(t *testing.T, src []byte, afterSpace bool) {
		plain := len(src)
		for _, c := range []byte{'<', '&', 0xA0} {
			if at := bytes.IndexByte(src[:plain], c); at >= 0 {
				plain = at
			}
		}
		for name, copyText := range map[string]func(dst, src []byte, afterSpace bool) (int, int){"words": copyPlainWords, "native": copyPlain} {
			const fence = "nothing is written here"
			dst := append(make([]byte, len(src)), fence...)
			read, written := copyText(dst[:len(src)], src, afterSpace)
			if read > plain || read < min(plain, len(src)-2*lanes) {
				t.Fatalf("%s read %d bytes of %q, of which %d are plain", name, read, src, plain)
			}
			want := []byte{"x "[bit(afterSpace)]}
			for _, c := range src[:read] {
				want = appendCollapsed(want, c)
			}
			if !bytes.Equal(dst[:written], want[1:]) || string(dst[len(src):]) != fence {
				t.Fatalf("%s made %q of %q, and %d bytes count; want %q", name, dst, src, written, want[1:])
			}
		}
	})
}
