package htmlscan

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// longestReference is the length of "&CounterClockwiseContourIntegral", the longest name in the standard.
const longestReference = 32

// AppendText appends text with its character references decoded.
func AppendText(dst, text []byte) []byte { return appendDecoded(dst, text, false) }

// AppendValue appends an attribute value with its character references decoded. There a name without a
// semicolon stays as it is before "=", a letter or a digit, so that "?a=1&copy=2" keeps its parameter.
func AppendValue(dst, value []byte) []byte { return appendDecoded(dst, value, true) }

func appendDecoded(dst, s []byte, inValue bool) []byte {
	for {
		i := bytes.IndexByte(s, '&')
		if i < 0 {
			return append(dst, s...)
		}
		var n int
		dst, n = appendReference(append(dst, s[:i]...), s[i:], inValue)
		s = s[i+n:]
	}
}

// AppendReference appends what the ampersand that starts text stands for, and says how many bytes that took.
func AppendReference(dst, text []byte) (decoded []byte, n int) {
	return appendReference(dst, text, false)
}

// appendReference decodes what starts with the ampersand at s[0], and says how many bytes that took.
func appendReference(dst, s []byte, inValue bool) (decoded []byte, n int) {
	if len(s) > 1 && s[1] == '#' {
		return appendNumeric(dst, s)
	}
	n = 1
	for n < len(s) && n <= longestReference && (isLetter(s[n]) || isDigit(s[n])) {
		n++
	}
	closed := n < len(s) && s[n] == ';'
	if n == 1 || inValue && n < len(s) && s[n] == '=' {
		return append(dst, s[:n]...), n
	}
	if closed {
		n++
	}
	if common := commonReference(s[:n]); common != "" {
		return append(dst, common...), n
	}
	// The library reads as in text, where a known name may be followed by more letters. A name that matched in
	// full gives one character, or two if it has its semicolon.
	text := html.UnescapeString(string(s[:n]))
	if count := utf8.RuneCountInString(text); inValue && count > 1 && (!closed || count > 2) {
		return append(dst, s[:n]...), n
	}
	return append(dst, text...), n
}

// commonReference spares nearly all references the library's allocations.
func commonReference(s []byte) string {
	switch string(s) {
	case "&lt;":
		return "<"
	case "&gt;":
		return ">"
	case "&amp;":
		return "&"
	case "&quot;":
		return `"`
	case "&nbsp;":
		return "\u00a0"
	case "&copy;":
		return "©"
	case "&raquo;":
		return "»"
	case "&ndash;":
		return "–"
	case "&rsquo;":
		return "’"
	default:
		return ""
	}
}

func appendNumeric(dst, s []byte) (decoded []byte, n int) {
	start, base := len("&#"), rune(10)
	if len(s) > start && s[start]|0x20 == 'x' {
		start, base = start+1, 16
	}
	var r rune
	for n = start; n < len(s) && digitValue(s[n]) < base; n++ {
		r = min(r*base+digitValue(s[n]), utf8.MaxRune+1)
	}
	if n == start {
		return append(dst, s[:n]...), n
	}
	if n < len(s) && s[n] == ';' {
		n++
	}
	if r == 0 || 0x80 <= r && r <= 0x9F { // these stand for U+FFFD and for windows-1252 characters
		return append(dst, html.UnescapeString(string(s[:n]))...), n
	}
	return utf8.AppendRune(dst, r), n
}

// digitValue returns the value of a digit in any base up to 36, and 36 for other bytes.
func digitValue(c byte) rune {
	switch {
	case isDigit(c):
		return rune(c - '0')
	case isLetter(c):
		return rune(c|0x20-'a') + 10
	default:
		return 36
	}
}
