package weburl

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"github.com/crawlgauge/crawlgauge/internal/weburl/wildcard"
)

// Display returns the URL for people to read, with international hosts and escaped non-ASCII text spelt
// out. ASCII escapes, spaces and whatever is invisible or steers a terminal or the text direction stay
// escaped, so the result is safe to print and names the same resource when pasted.
func (u URL) Display() string {
	var out []byte
	text := u.readableHost()
	for len(text) > 0 {
		r, size := escapedRune(text)
		if size > 0 && visible(r) {
			out, text = utf8.AppendRune(out, r), text[size:]
			continue
		}
		// Parse leaves nothing raw to escape here, but a URL may come from a file that someone edited.
		r, size = utf8.DecodeRuneInString(text)
		if visible(r) {
			out = append(out, text[:size]...)
		} else {
			for _, c := range []byte(text[:size]) {
				out = wildcard.AppendEscape(out, c)
			}
		}
		text = text[size:]
	}
	return string(out)
}

// readableHost returns the URL with its host decoded from Punycode, where that is safe to show.
func (u URL) readableHost() string {
	host := u.Hostname()
	if len(host) > maxHost || !strings.Contains(host, "xn--") {
		return string(u)
	}
	decoded, err := idna.Punycode.ToUnicode(host)
	if err != nil || strings.ContainsFunc(decoded, func(r rune) bool { return !visible(r) }) {
		return string(u)
	}
	// Any ASCII passes for a host, so "xn--shop-.test" gets here, and must not be shown as shop.test.
	if again, err := parseUnusualHost(decoded); err != nil || again != host {
		return string(u)
	}
	return strings.Replace(string(u), "//"+host, "//"+decoded, 1)
}

// escapedRune decodes the percent-encoded non-ASCII character that text starts with. Size is 0 without one.
func escapedRune(text string) (r rune, size int) {
	var buf [utf8.UTFMax]byte
	n := 0
	for ; n < len(buf); n++ {
		c, ok := wildcard.Unescape(text[3*n:])
		if !ok {
			break
		}
		buf[n] = c
	}
	if r, n = utf8.DecodeRune(buf[:n]); n < 2 {
		return 0, 0
	}
	return r, 3 * n
}

// visible reports whether r leaves a mark. Bidi controls are format characters, which are not graphic.
func visible(r rune) bool {
	const brailleBlank = '\u2800'
	if r < utf8.RuneSelf {
		return ' ' < r && r <= '~'
	}
	return unicode.IsGraphic(r) && r != utf8.RuneError && r != brailleBlank &&
		!unicode.In(r, unicode.Z, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}
