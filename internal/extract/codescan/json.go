package codescan

import (
	"bytes"
	"iter"
)

// JSON searches the string values of a JSON text, which need not be valid.
func JSON(source []byte, found Found) {
	for key, value := range jsonStrings(source) {
		// A relative path may be relative to anything, unless its key calls it a URL.
		h := nameHint(key)
		guess(value, h, h == namedURL, found)
		scanMarkup(value, false, found)
	}
}

// JSONString returns the first string stored under a key, at any depth.
func JSONString(source []byte, key string) []byte {
	for k, value := range jsonStrings(source) {
		if string(k) == key {
			return value
		}
	}
	return nil
}

// jsonStrings gives each string value with the key just before it, which is nil in an array.
func jsonStrings(s []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		var u unescaper
		var key []byte
		for i := bytes.IndexByte(s, '"'); i >= 0; i = bytes.IndexByte(s, '"') {
			if i > 0 {
				key = nil
			}
			inside, rest := cutString(s[i:])
			if s = skipSpace(rest); len(s) > 0 && s[0] == ':' {
				key, s = inside, skipSpace(s[1:])
			} else if !yield(key, u.decode(inside, scriptEscape)) {
				return
			}
		}
	}
}
