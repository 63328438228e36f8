package weburl

import (
	"iter"
	"strings"
)

// param locates one parameter in a URL: the bytes from start to end, after a ";", "?" or "&".
type param struct {
	name, value string // still escaped
	start, end  int
	inQuery     bool
}

// eachParam visits path parameters, then the query's. A ";" without "=" is ordinary path text.
func (u URL) eachParam(visit func(param) bool) {
	s, at := string(u), len(u.Origin())
	pathEnd := at + len(u.Path())
	for {
		semicolon := strings.IndexByte(s[at:pathEnd], ';')
		if semicolon < 0 {
			break
		}
		start := at + semicolon + 1
		at = pathEnd
		if n := strings.IndexAny(s[start:pathEnd], ";/"); n >= 0 {
			at = start + n
		}
		if name, value, ok := strings.Cut(s[start:at], "="); ok && name != "" && !visit(param{name, value, start, at, false}) {
			return
		}
	}
	for start := pathEnd + 1; start < len(s); {
		pair, _, _ := strings.Cut(s[start:], "&")
		name, value, _ := strings.Cut(pair, "=")
		if pair != "" && !visit(param{name, value, start, start + len(pair), true}) {
			return
		}
		start += len(pair) + 1
	}
}

// Params yields the decoded name and value of each parameter in order: first those in the path, like
// ";jsessionid=1", then the query's. Text whose escapes are not UTF-8 is left escaped.
func (u URL) Params() iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		u.eachParam(func(p param) bool {
			return yield(unescape(p.name, p.inQuery), unescape(p.value, p.inQuery))
		})
	}
}

// HasParam returns the pattern that matches the first matching parameter.
func (u URL) HasParam(patterns []ParamPattern) (match ParamPattern, found bool) {
	if len(patterns) > 0 {
		u.eachParam(func(p param) bool {
			match, found = p.matchAny(patterns)
			return !found
		})
	}
	return match, found
}

// WithoutParams removes the matching parameters, and the "?" if that empties the query. The rest stays
// byte for byte. It allocates nothing when none matches.
func (u URL) WithoutParams(patterns []ParamPattern) URL {
	if _, found := u.HasParam(patterns); !found {
		return u
	}
	// Each parameter leaves with the separator before it, so the query's first survivor may need the "?".
	pathEnd := len(u.Origin()) + len(u.Path())
	out, copied, queryStart, queryChanged := make([]byte, 0, len(u)), 0, pathEnd, false
	u.eachParam(func(p param) bool {
		if _, found := p.matchAny(patterns); found {
			out, copied = append(out, u[copied:p.start-1]...), p.end
			if p.inQuery {
				queryChanged = true
			} else {
				queryStart -= p.end - p.start + 1
			}
		}
		return true
	})
	out = append(out, u[copied:]...)
	if queryChanged && strings.Trim(string(out[min(queryStart+1, len(out)):]), "&") == "" {
		out = out[:queryStart]
	} else if queryChanged {
		out[queryStart] = '?'
	}
	if queryStart < pathEnd {
		// "/a/..;id=1" has just become a dot segment.
		if clean, err := Parse(string(out)); err == nil {
			return clean
		}
	}
	return URL(out)
}
