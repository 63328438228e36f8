package sitemap

import (
	"cmp"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// checkPlace applies the rules on which URLs a sitemap at its address may list. Without an address, they
// must still share one site.
func (r *reader) checkPlace(line int, u weburl.URL) {
	robots := r.source.Robots
	if robots != "" && robots.Origin() == u.Origin() {
		return
	}
	if len(r.homes) == 0 {
		if r.first = cmp.Or(r.first, robots, u); r.first.Origin() != u.Origin() {
			r.add(misplacement(r.first, u), line, "%s is not on %s, and a sitemap is for one site", quoted(u), r.first.Origin())
		}
		return
	}
	var sameOrigin weburl.URL
	for _, home := range r.homes {
		if home.Origin() == u.Origin() {
			if sameOrigin = home; robots != "" || strings.HasPrefix(u.Path(), directory(home)) {
				return
			}
		}
	}
	if home := r.homes[len(r.homes)-1]; sameOrigin == "" {
		r.add(misplacement(home, u), line, "%s is not on %s, where the sitemap is", quoted(u), home.Origin())
	} else {
		r.add(OutsideDirectory, line, "%s is outside the sitemap's directory %s", quoted(u), quoted(directory(sameOrigin)))
	}
}

// misplacement is the code for a URL of another origin than home.
func misplacement(home, u weburl.URL) Code {
	if sameName(home, u) {
		return OtherOrigin
	}
	return CrossSite
}

func directory(u weburl.URL) string { return u.Path()[:strings.LastIndexByte(u.Path(), '/')+1] }

// sameName reports whether two URLs have one host name, with or without www.
func sameName(a, b weburl.URL) bool {
	return strings.TrimPrefix(a.Hostname(), "www.") == strings.TrimPrefix(b.Hostname(), "www.")
}
