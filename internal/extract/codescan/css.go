package codescan

import (
	"bytes"
	"unicode/utf8"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
)

// CSS searches a stylesheet or style attribute for url(), @import and image-set(). All that CSS loads is an asset.
func CSS(s []byte, found Found) {
	var u unescaper
	report := func(ref []byte) {
		if len(ref) > 0 {
			found(u.decode(ref, cssEscape), true)
		}
	}
	importing := false // the last token was @import
	setDepth := 0      // parentheses open since image-set
	for s = skipSpace(s); len(s) > 0; s = skipSpace(s) {
		var token []byte
		switch c := s[0]; {
		case bytes.HasPrefix(s, []byte("/*")):
			s = after(s[2:], "*/")
			continue
		case c == '"' || c == '\'':
			var inside []byte
			if inside, s = cutString(s); importing || setDepth == 1 {
				report(inside)
			}
		case hs.HasPrefixFold(s, "url("):
			var ref []byte
			ref, s = cutURL(skipSpace(s[len("url("):]))
			report(ref)
		case hs.HasPrefixFold(s, "image-set("): // also reached after a vendor's prefix
			setDepth, s = 1, s[len("image-set("):]
		case hs.HasPrefixFold(s, "@namespace"):
			s = after(s, ";")
		case c == '@' || isWord(c):
			token, s = cutWord(s)
		case c == '\\': // an escaped quote in a selector opens no string
			s = s[min(2, len(s)):]
		default:
			setDepth, s = nest(setDepth, c), s[1:]
		}
		importing = hs.EqualFold(token, "@import")
	}
}

// nest follows the parentheses inside image-set, where a string in type() is no URL.
func nest(depth int, c byte) int {
	switch {
	case depth == 0 || c == ';' || c == '}':
		return 0
	case c == '(':
		return depth + 1
	case c == ')':
		return depth - 1
	default:
		return depth
	}
}

// cutURL reads what follows "url(". It returns no reference for what CSS Syntax calls a bad URL.
func cutURL(s []byte) (ref, rest []byte) {
	if len(s) > 0 && (s[0] == '"' || s[0] == '\'') {
		ref, rest = cutString(s)
		return ref, after(rest, ")")
	}
	rest = s
	for len(rest) > 0 && rest[0] > ' ' && bytes.IndexByte([]byte(`"'()`), rest[0]) < 0 {
		if rest[0] == '\\' && len(rest) > 1 {
			var decoded [utf8.UTFMax]byte
			_, rest = cssEscape(decoded[:0], rest[1:])
		} else {
			rest = rest[1:]
		}
	}
	ref = s[:len(s)-len(rest)]
	if rest = skipSpace(rest); len(rest) > 0 && rest[0] != ')' {
		ref = nil
	}
	return ref, after(rest, ")")
}
