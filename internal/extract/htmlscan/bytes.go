package htmlscan

import "bytes"

// Classes of bytes.
const (
	space uint8 = 1 << iota
	slash
	closer
	equals

	endsTagName  = space | slash | closer
	endsAttrName = endsTagName | equals
	endsValue    = space | closer
)

var classes = [256]uint8{' ': space, '\t': space, '\n': space, '\f': space, '\r': space, '/': slash, '>': closer, '=': equals}

// skip returns the first index from i on whose byte is not of the class, or len(src).
func skip(src []byte, i int, class uint8) int {
	for i < len(src) && classes[src[i]]&class != 0 {
		i++
	}
	return i
}

// skipTo returns the first index from i on whose byte is of the class, or len(src).
func skipTo(src []byte, i int, class uint8) int {
	for i < len(src) && classes[src[i]]&class == 0 {
		i++
	}
	return i
}

// find returns the first index of c from i on, or len(src).
func find(src []byte, i int, c byte) int {
	if n := bytes.IndexByte(src[i:], c); n >= 0 {
		return i + n
	}
	return len(src)
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func isDigit(c byte) bool { return c-'0' < 10 }

func toLower(c byte) byte {
	if c-'A' < 26 {
		return c | 0x20
	}
	return c
}

// AppendLower appends s with its ASCII letters in lower case, which is how HTML compares names and keywords.
func AppendLower(dst, s []byte) []byte {
	for _, c := range s {
		dst = append(dst, toLower(c))
	}
	return dst
}

// HasPrefixFold reports whether s starts with the lower-case prefix, in any ASCII case.
func HasPrefixFold(s []byte, prefix string) bool {
	if len(s) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if toLower(s[i]) != prefix[i] {
			return false
		}
	}
	return true
}

// EqualFold reports whether s is the lower-case word, in any ASCII case.
func EqualFold(s []byte, word string) bool {
	return len(s) == len(word) && HasPrefixFold(s, word)
}
