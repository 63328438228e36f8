package weburl

import "bytes"

// Append is Resolve for the hot path. It returns dst extended by the URL, or dst as it was with an error.
// The fragment is nil without a "#", and a slice of ref unless it needed escaping.
//
// It follows the WHATWG basic URL parser for the two schemes that matter here, and allocates only for an
// unusual host, a line break inside ref, a fragment to escape or a query in a legacy encoding.
func (b *Base) Append(dst, ref []byte) (url, fragment []byte, err error) {
	if start, rest, ok := b.plain(ref); ok {
		if last := len(rest) - 1; last >= 0 && rest[last] == '#' {
			rest, fragment = rest[:last], rest[last+1:]
		}
		return append(append(dst, start...), rest...), fragment, nil
	}
	ref = trim(ref)
	name, rest := cutScheme(ref)
	if name != nil && webScheme(name) == "" {
		return dst, nil, foreignError(name, rest)
	}
	if stripped := stripBreaks(ref); len(stripped) != len(ref) {
		return b.Append(dst, stripped)
	}
	if name == nil && b.scheme == "" {
		if len(ref) > 0 && ref[0] == '#' {
			return dst, nil, b.fragmentErr
		}
		return dst, nil, b.relativeErr
	}
	scheme := b.scheme
	if name != nil {
		scheme = webScheme(name)
	}
	rest, fragment, _ = bytes.Cut(rest, []byte("#"))
	path, query, hasQuery := bytes.Cut(rest, []byte("?"))
	if url, err = b.appendLocation(dst, scheme, path); err != nil {
		return dst, nil, err
	}
	if hasQuery {
		url = b.query.append(append(url, '?'), query)
	} else if len(path) == 0 {
		url = append(url, b.whole[len(b.path):]...)
	}
	if plainLength(fragment, inFragment) < len(fragment) {
		fragment = appendEscaped(nil, fragment, inFragment)
	}
	return url, fragment, nil
}

// appendLocation appends everything before the query. ref is what stood between scheme and query.
func (b *Base) appendLocation(dst []byte, scheme string, ref []byte) ([]byte, error) {
	root := len(dst) + len(b.origin)
	switch {
	case scheme != b.scheme || len(ref) > 1 && isSlash(ref[0]) && isSlash(ref[1]):
		authority, path := cutAuthority(ref)
		dst, err := b.appendOrigin(dst, scheme, authority)
		if err != nil {
			return nil, err
		}
		return appendPath(append(dst, '/'), len(dst), path), nil
	case len(ref) == 0:
		return append(dst, b.path...), nil
	case isSlash(ref[0]):
		return appendPath(append(append(dst, b.origin...), '/'), root, ref[1:]), nil
	default:
		return appendPath(append(dst, b.directory...), root, ref), nil
	}
}

// appendPath adds the segments of path to dst, which ends in a slash and has its first one at root.
func appendPath(dst []byte, root int, path []byte) []byte {
	for {
		end, seen := 0, class(0)
		for ; end < len(path) && classes[path[end]]&slash == 0; end++ {
			seen |= classes[path[end]]
		}
		segment, more := path[:end], end < len(path)
		switch dots(segment) {
		case 1:
		case 2:
			if len(dst)-1 > root {
				dst = dst[:bytes.LastIndexByte(dst[:len(dst)-1], '/')+1]
			}
		default:
			if seen&inPath == 0 {
				dst = append(dst, segment...)
			} else {
				dst = appendEscaped(dst, segment, inPath)
			}
			if more {
				dst = append(dst, '/')
			}
		}
		if !more {
			return dst
		}
		path = path[end+1:]
	}
}

// dots counts the dots of a segment that has nothing else, where %2e is a dot too. Other segments give 0.
func dots(segment []byte) int {
	n := 0
	for ; len(segment) > 0; n++ {
		switch {
		case segment[0] == '.':
			segment = segment[1:]
		case len(segment) > 2 && segment[0] == '%' && segment[1] == '2' && segment[2]|0x20 == 'e':
			segment = segment[3:]
		default:
			return 0
		}
	}
	return n
}

// trim removes leading and trailing spaces and control characters.
func trim(ref []byte) []byte {
	for len(ref) > 0 && ref[0] <= ' ' {
		ref = ref[1:]
	}
	for len(ref) > 0 && ref[len(ref)-1] <= ' ' {
		ref = ref[:len(ref)-1]
	}
	return ref
}

// stripBreaks returns ref without tabs and line breaks, copying it only if it has some.
func stripBreaks(ref []byte) []byte {
	if bytes.IndexByte(ref, '\n') < 0 && bytes.IndexByte(ref, '\t') < 0 && bytes.IndexByte(ref, '\r') < 0 {
		return ref
	}
	stripped := make([]byte, 0, len(ref))
	for _, c := range ref {
		if classes[c]&lineBreak == 0 {
			stripped = append(stripped, c)
		}
	}
	return stripped
}
