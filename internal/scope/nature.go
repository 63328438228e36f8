package scope

import (
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Nature is what a URL's shape says about it, by the rules that find traps.
type Nature struct {
	// Session names the parameter that holds a session id or a visitor's token, or is empty.
	Session string
	// Series is the same for URLs that differ only in their page number. Paged says that it has one.
	Series uint64
	Paged  bool
	// Listing is the same for URLs that differ only in their page number and filters. Filters counts those.
	Listing uint64
	Filters int
}

// NatureOf reads a URL's shape.
func NatureOf(u weburl.URL) Nature {
	f := formOf(u)
	n := Nature{Series: uint64(f.page), Paged: f.paged, Listing: uint64(f.page), Filters: len(f.filters)}
	for _, p := range f.filters {
		n.Series += uint64(f.site.with(p.name).with(p.value))
	}
	if f.hasSession {
		n.Session = sessionName(u)
	}
	return n
}

// MayVary is a quick test that is true for every URL with a session, a page number or a parameter, and for few
// others. It does not see filters that are directories.
func MayVary(u weburl.URL) bool {
	s := string(u)
	return strings.ContainsAny(s, "?;(") || strings.Contains(s, "/pag") || strings.Contains(s, "/seite")
}

func sessionName(u weburl.URL) string {
	for name, value := range u.Params() {
		if kindOf(name, value) == session {
			return name
		}
	}
	return "(S(…))" // ASP.NET's session directory
}
