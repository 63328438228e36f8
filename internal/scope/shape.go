package scope

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// innerParam finds a parameter of a URL that is itself a value, however often it has been escaped.
var innerParam = regexp.MustCompile(`(?i)(?:[?&]|%(?:25)*(?:3F|26))([\w.-]+)(?:=|%(?:25)*3D)`)

// Trap judges a URL by its shape alone; Page includes this. With a refusal comes a label that the URLs of
// one trap share: the part before the growth, and a *. What a list names or redirects to is never a trap.
func (s *Scope) Trap(u weburl.URL) (v Verdict, label string) {
	limits := s.setup.Traps
	if len(s.setup.List) > 0 {
		return Verdict{}, ""
	}
	// Length and depth come first: they bound the work of counting repeats.
	switch {
	case over(len(u), limits.Length):
		v = trapped("length", limits.Length)
	case over(u.Directories(), limits.Directories):
		v = trapped("directories", limits.Directories)
	case limits.Repeats > 0 && (repeatsSegment(u.Path(), limits.Repeats) || repeatsParam(u, limits.Repeats)):
		v = trapped("repeats", limits.Repeats)
	default:
		return Verdict{}, ""
	}
	return v, stem(u)
}

func over(n, limit int) bool { return limit > 0 && n > limit }

func trapped(limit string, value int) Verdict {
	return Verdict{page.InTrap, fmt.Sprintf("--trap-%s %d", limit, value)}
}

// repeatsSegment passes over short numbers, into which sites split ids and dates: /1/0/0/0/0/. It also passes
// over placeholders; a link that adds those without end is left to the limit on copies.
func repeatsSegment(path string, limit int) bool {
	if strings.Count(path, "/") <= limit {
		return false
	}
	seen := map[string]int{}
	for segment := range strings.SplitSeq(path[1:], "/") {
		if len(segment) <= 2 && isNumber(segment) || isPlaceholder(segment) {
			continue
		}
		if seen[segment]++; seen[segment] > limit {
			return true
		}
	}
	return false
}

// isPlaceholder reports whether a segment stands for a filter that is not set, as in /cars/all/all/all/all/.
func isPlaceholder(segment string) bool {
	if len(segment) > len("beliebig") {
		return false
	}
	switch strings.ToLower(segment) {
	case "all", "any", "none", "-", "_", "~", "*", "alle", "alles", "egal", "beliebig":
		return true
	}
	return false
}

// repeatsParam lets a parameter that chooses among things have many values, as in ?color=a&color=b, and
// counts only those that come again. A page has one number, language and session, so there any value counts.
func repeatsParam(u weburl.URL, limit int) bool {
	if !strings.ContainsAny(string(u), "?;") {
		return false
	}
	seen := map[param]int{}
	for name, value := range u.Params() {
		p := param{name, value, kindOf(name, value)}
		if p.kind != filter && p.kind != identifier && !isYear(p) {
			p.value = ""
		}
		if seen[p]++; seen[p]+nesting(name, value) > limit {
			return true
		}
	}
	return false
}

// nesting counts a parameter inside its own value, as in /login?next=/login?next=/login.
func nesting(name, value string) (n int) {
	if strings.ContainsAny(value, "=%") {
		for _, inner := range innerParam.FindAllStringSubmatch(value, -1) {
			if inner[1] == name {
				n++
			}
		}
	}
	return n
}

// stem returns the URL up to the first directory that comes again. If none does, it returns the first
// directory of a long path, or the page whose query grows.
func stem(u weburl.URL) string {
	path, query := u.Path(), u.Query()
	last := map[string]int{}
	segments := strings.Split(path[1:], "/")
	for i, segment := range segments {
		last[segment] = i
	}
	if len(query) > len(path) {
		return u.Origin() + path + "?*"
	}
	keep := min(1, len(segments)-1)
	for i, segment := range segments {
		if last[segment] > i {
			keep = i + 1
			break
		}
	}
	return u.Origin() + "/" + strings.Join(append(segments[:keep], "*"), "/")
}
