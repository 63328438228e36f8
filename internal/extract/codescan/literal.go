package codescan

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"
)

func isDigit(c byte) bool { return c-'0' < 10 }

// isWord reports whether a byte can be part of an identifier or a number.
func isWord(c byte) bool {
	return (c|0x20)-'a' < 26 || isDigit(c) || c == '_' || c == '$' || c >= utf8.RuneSelf
}

func hexValue(c byte) rune {
	switch {
	case isDigit(c):
		return rune(c - '0')
	case (c|0x20)-'a' < 6:
		return rune(c|0x20-'a') + 10
	default:
		return -1
	}
}

// cutHex reads up to limit hexadecimal digits.
func cutHex(s []byte, limit int) (r rune, rest []byte) {
	for ; limit > 0 && len(s) > 0 && hexValue(s[0]) >= 0; limit-- {
		r, s = r<<4|hexValue(s[0]), s[1:]
	}
	return r, s
}

func skipSpace(s []byte) []byte {
	for len(s) > 0 && s[0] <= ' ' {
		s = s[1:]
	}
	return s
}

// cutString reads the string whose quote is s[0]. Only a template goes on past the end of its line; any other
// is then dropped, so that a stray quote spoils no more than one line.
func cutString(s []byte) (inside, rest []byte) {
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case c == s[0]:
			return s[1:i], s[i+1:]
		case c == '\\':
			i++
		case c == '\n' && s[0] != '`':
			return nil, s[i:]
		}
	}
	return nil, nil
}

// after returns what follows the first end in s.
func after(s []byte, end string) []byte {
	_, rest, _ := bytes.Cut(s, []byte(end))
	return rest
}

// unescaper decodes backslash escapes into a buffer that it reuses.
type unescaper struct{ buf []byte }

// decode returns s with each escape replaced by what escape appends. escape is given the bytes after the backslash.
func (u *unescaper) decode(s []byte, escape func(dst, s []byte) (out, rest []byte)) []byte {
	if bytes.IndexByte(s, '\\') < 0 {
		return s
	}
	u.buf = u.buf[:0]
	for len(s) > 0 {
		var plain []byte
		plain, s, _ = bytes.Cut(s, []byte(`\`))
		if u.buf = append(u.buf, plain...); len(s) > 0 {
			u.buf, s = escape(u.buf, s)
		}
	}
	return u.buf
}

// scriptEscape decodes an escape of JavaScript or JSON.
func scriptEscape(dst, s []byte) (out, rest []byte) {
	var r rune
	switch c := s[0]; {
	case c == 'x':
		r, rest = cutHex(s[1:], 2)
	case bytes.HasPrefix(s, []byte("u{")):
		r, rest = cutHex(s[2:], 6)
		rest = bytes.TrimPrefix(rest, []byte("}"))
	case c == 'u':
		if r, rest = cutHex(s[1:], 4); utf16.IsSurrogate(r) && bytes.HasPrefix(rest, []byte(`\u`)) {
			var low rune
			low, rest = cutHex(rest[2:], 4)
			r = utf16.DecodeRune(r, low)
		}
	case bytes.IndexByte([]byte("bfnrtv0"), c) >= 0: // which control character does not matter: no URL has one
		r, rest = '\n', s[1:]
	default:
		return append(dst, c), s[1:]
	}
	return utf8.AppendRune(dst, r), rest
}

func cssEscape(dst, s []byte) (out, rest []byte) {
	r, rest := cutHex(s, 6)
	switch {
	case s[0] == '\n':
		return dst, s[1:]
	case len(rest) == len(s):
		return append(dst, s[0]), s[1:]
	case len(rest) > 0 && rest[0] <= ' ':
		rest = rest[1:]
	}
	return utf8.AppendRune(dst, r), rest
}

// cutWord reads the identifier or number that starts s.
func cutWord(s []byte) (word, rest []byte) {
	n := 1
	for n < len(s) && isWord(s[n]) {
		n++
	}
	return s[:n], s[n:]
}
