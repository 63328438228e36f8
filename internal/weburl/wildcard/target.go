package wildcard

import "strings"

const hexDigits = "0123456789ABCDEF"

// AppendTarget appends a path and query in the one spelling used for comparing (RFC 9309 section 2.2.2).
// What a browser would escape is escaped, hex digits are upper case, and escapes that mean the same as
// their character are decoded. Escaped delimiters such as %2F stay apart from the delimiter.
func AppendTarget(dst []byte, target string) []byte {
	for i := 0; i < len(target); i++ {
		c := target[i]
		escape := mustEscape(c)
		if c == '%' {
			if decoded, ok := Unescape(target[i:]); ok {
				c, escape = decoded, !sameEscaped(decoded)
				i += 2
			}
		}
		if escape {
			dst = AppendEscape(dst, c)
		} else {
			dst = append(dst, c)
		}
	}
	return dst
}

// AppendEscape appends the percent-encoding of c.
func AppendEscape(dst []byte, c byte) []byte {
	return append(dst, '%', hexDigits[c>>4], hexDigits[c&15])
}

// Unescape decodes the percent-encoded byte that s starts with, if it starts with one.
func Unescape(s string) (byte, bool) {
	if len(s) < 3 || s[0] != '%' {
		return 0, false
	}
	high, low := unhex(s[1]), unhex(s[2])
	return high<<4 | low, high < 16 && low < 16
}

// unhex returns a digit's value, or 16 for what is no hex digit.
func unhex(c byte) byte {
	switch {
	case '0' <= c && c <= '9':
		return c - '0'
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return (c | 0x20) - 'a' + 10
	}
	return 16
}

func mustEscape(c byte) bool {
	switch c {
	case '"', '<', '>', '^', '`', '{', '}':
		return true
	}
	return c <= ' ' || c > '~'
}

// sameEscaped covers RFC 3986's unreserved characters; "*" and "$", which a pattern can only name by their
// escapes; and "'" and "|", which browsers escape in one part of a URL and not in another.
func sameEscaped(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || strings.IndexByte("-._~*$'|", c) >= 0
}
