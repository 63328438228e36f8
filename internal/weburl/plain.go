package weburl

import "strings"

// plain knows the usual reference: one to the base's own origin that needs no escaping and has no dot segment
// but leading ones. Its URL is start, a part of the base, followed by rest, less the bare "#" that may end it.
func (b *Base) plain(ref []byte) (start string, rest []byte, ok bool) {
	if b.scheme == "" || len(ref) < 2 || ref[0] == '?' {
		return "", nil, false
	}
	switch root := len(b.origin); {
	case ref[0] == '/':
		return b.origin, ref, ref[1] != '/' && isPlain(ref)
	case ref[0] == 'h' && len(ref) > root && ref[root] == '/' && string(ref[:root]) == b.origin:
		return b.origin, ref[root:], isPlain(ref[root:])
	default:
		for start = b.directory; len(ref) >= 3 && string(ref[:3]) == "../"; ref = ref[3:] {
			if len(start) > root+1 {
				start = start[:strings.LastIndexByte(start[:len(start)-1], '/')+1]
			}
		}
		return start, ref, isPlain(ref)
	}
}

// isPlain reports whether a path and query stand in a URL just as they are written.
func isPlain(ref []byte) bool {
	for i, c := range ref {
		switch {
		case classes[c]&(inPath|notPlain) == 0:
		case c == '.' || c == '%': // either may start a dot segment
			if i == 0 || ref[i-1] == '/' {
				return false
			}
		default:
			if c == '?' {
				i += plainLength(ref[i:], inQuery)
			}
			return i == len(ref) || i == len(ref)-1 && ref[i] == '#'
		}
	}
	return true
}
