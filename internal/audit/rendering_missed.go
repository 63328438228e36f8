package audit

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// reportMissed makes the judge of a check for the requests of a page that ended in a certain way. Those to other
// sites are not the owner's to mend, and count only if the page stayed empty.
func reportMissed(endedSo func(*run, page.Missed) bool) func(*run, *document) {
	return func(r *run, d *document) {
		var found []page.Missed
		for _, m := range d.facts.Rendering.Missed {
			if endedSo(r, m) && (d.shell || r.ownersRequest(m)) {
				found = append(found, m)
			}
		}
		if len(found) > 0 {
			r.report(d.urlRow, "%s%s", MissedText(firstMissed(found)), andOthers(len(found)-1))
		}
	}
}

// firstMissed does not depend on the order of the answers.
func firstMissed(all []page.Missed) page.Missed {
	return slices.MinFunc(all, func(a, b page.Missed) int { return cmp.Compare(a.URL, b.URL) })
}

// ownersRequest reports whether a request went to the site or a subdomain, such as its API's, and is none that a
// platform or CDN adds.
func (s *site) ownersRequest(m page.Missed) bool {
	domain := strings.TrimPrefix(s.Info.Entry.Hostname(), "www.")
	return (s.Scope.Zone(m.URL) == scope.Internal || strings.HasSuffix("."+m.URL.Hostname(), "."+domain)) &&
		!robots.PlatformsOwn(m.URL.Path()) && !analyze.Injected(&store.Row{URL: m.URL})
}

// resourceOf returns the row of a file that the checks on resources judge, or nil.
func (s *site) resourceOf(m page.Missed) *urlRow {
	if row := s.find(m.URL); row != nil && ownKind(page.KindResource)(row) {
		return row
	}
	return nil
}

// keptByRobots leaves to resource-blocked what that reports.
func (r *run) keptByRobots(m page.Missed) bool {
	row := r.resourceOf(m)
	return m.Reason == page.ByRobots && (row == nil || ruleOnRobots(r, row).text == "")
}

// failedToLoad leaves to resource-broken what that reports. An app that asks who is logged in is refused by design.
func (r *run) failedToLoad(m page.Missed) bool {
	if row := r.resourceOf(m); row != nil && row.broken {
		return false
	}
	switch m.Reason {
	case "":
		return m.Status != http.StatusUnauthorized && m.Status != http.StatusForbidden && m.Status != http.StatusTooManyRequests
	case page.DNSFailed, page.ConnectFailed, page.TLSFailed, page.TimedOut, page.ProtocolFailed, page.Reset:
		return true
	default:
		return false
	}
}

// MissedText says which request of a rendered page came to nothing, and why.
func MissedText(m page.Missed) string {
	what := cmp.Or(map[string]string{"script": "script", "style": "stylesheet", "data": "data at"}[m.Type], "file")
	if m.Reason == "" {
		return fmt.Sprintf("%s %s answers %d", what, m.URL, m.Status)
	}
	return fmt.Sprintf("%s %s was not loaded (%s)", what, m.URL, cmp.Or(m.Detail, string(m.Reason)))
}
