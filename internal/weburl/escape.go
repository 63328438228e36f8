package weburl

import (
	"strings"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/weburl/wildcard"
)

// class says what a byte means to the parser.
type class uint8

const (
	inPath     class = 1 << iota // in the standard's path percent-encode set
	inQuery                      // in its special-query percent-encode set
	inFragment                   // in its fragment percent-encode set
	slash                        // ends a segment: browsers read a backslash as a slash
	lineBreak                    // removed wherever it stands
	schemeChar
	hostChar // needs no more than lower-casing in a host
	notPlain // needs no escaping in a path, yet may change its meaning
)

// classes is a constant table; Go has no other way to write one.
var classes = func() (table [256]class) {
	for c := range table {
		if c <= ' ' || c > '~' {
			table[c] = inPath | inQuery | inFragment
		}
	}
	mark := func(chars string, as class) {
		for _, c := range []byte(chars) {
			table[c] |= as
		}
	}
	const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	mark("\"#<>?^`{}", inPath)
	mark("\"#<>'", inQuery)
	mark("\"<>`", inFragment)
	mark(`/\`, slash)
	mark("\t\n\r", lineBreak)
	mark(alphanumeric+"+-.", schemeChar)
	mark(alphanumeric+"-._", hostChar)
	mark(`.%:\`, notPlain)
	return table
}()

func isSlash(c byte) bool  { return classes[c]&slash != 0 }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// plainLength counts the bytes before the first one in set.
func plainLength(text []byte, set class) int {
	for i, c := range text {
		if classes[c]&set != 0 {
			return i
		}
	}
	return len(text)
}

// appendEscaped percent-encodes the characters in set as UTF-8. A byte that is not UTF-8 becomes U+FFFD.
func appendEscaped(dst, text []byte, set class) []byte {
	for {
		n := plainLength(text, set)
		dst, text = append(dst, text[:n]...), text[n:]
		if len(text) == 0 {
			return dst
		}
		r, size := utf8.DecodeRune(text)
		var buf [utf8.UTFMax]byte
		for _, c := range utf8.AppendRune(buf[:0], r) {
			dst = wildcard.AppendEscape(dst, c)
		}
		text = text[size:]
	}
}

// appendUnescaped decodes the escapes in text and keeps a stray "%". In a query, "+" is a space.
func appendUnescaped(dst []byte, text string, query bool) []byte {
	for i := 0; i < len(text); i++ {
		c := text[i]
		if decoded, ok := wildcard.Unescape(text[i:]); ok {
			c = decoded
			i += 2
		} else if c == '+' && query {
			c = ' '
		}
		dst = append(dst, c)
	}
	return dst
}

// unescape decodes text, unless its escapes are not UTF-8: those say more as they stand.
func unescape(text string, query bool) string {
	if !strings.ContainsAny(text, "%+") {
		return text
	}
	if decoded := appendUnescaped(nil, text, query); utf8.Valid(decoded) {
		return string(decoded)
	}
	return text
}
