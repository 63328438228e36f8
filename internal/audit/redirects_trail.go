package audit

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// redirectKind is the worst that can be said of a redirect that arrives. Each has one, so that it is reported once.
type redirectKind uint8

const (
	otherRedirect redirectKind = iota // it is sound, or another check's business
	dropsTLS
	chained
	temporary
	detour
)

// kindOfRedirect looks only at the site's own steps: what another site does next is not its owner's to mend.
func (s *site) kindOfRedirect(first *urlRow, longChain float64) redirectKind {
	end := s.endOfRedirects(first)
	if end == nil || end.broken {
		return otherRedirect
	}
	steps := 0
	for from := first; from != end && from.Kind != page.KindExternal; from = s.rows[from.Redirect] {
		to := s.rows[from.Redirect]
		if from.URL.Scheme() == "https" && to.URL.Scheme() == "http" && to.Kind != page.KindExternal {
			return dropsTLS
		}
		// HSTS needs a typed http address to go to https on its own host before anywhere else.
		if from.URL != s.Info.Start || from.Inlinks > 0 || to.URL != from.URL.WithOrigin("https", from.URL.Host()) {
			steps++
		}
	}
	switch {
	case float64(steps) >= longChain:
		return chained
	case !page.IsRedirect(first.Status), end.Kind == page.KindExternal:
		// meta-refresh or js-redirect has the first, and the second is how outgoing clicks are counted.
		return otherRedirect
	case first.Status != http.StatusMovedPermanently && first.Status != http.StatusPermanentRedirect:
		// To a page that is kept out of search, such as a login, temporary is right.
		if first.Kind == page.KindPage && !s.heedsNoindex(end) && !end.Flags.Has(page.Disallowed) {
			return temporary
		}
		return otherRedirect
	case first.Parent != 0 || first.Inlinks > 0: // not a URL that only the user named
		return detour
	default:
		return otherRedirect
	}
}

// trailSteps keeps a trail to a few lines.
const trailSteps = 5

// redirectTrail tells where a URL's redirects go, as in "301 to A, 302 to B".
func (s *site) redirectTrail(first *urlRow) string {
	var steps []string
	var seen []page.ID
	from := first
	for ; from.Redirect != 0 && len(steps) < trailSteps; from = s.rows[from.Redirect] {
		how := strconv.Itoa(from.Status)
		if from.Flags.Has(page.ScriptRedirect) {
			how = "script"
		} else if !page.IsRedirect(from.Status) {
			how = "refresh"
		}
		if seen = append(seen, from.ID); slices.Contains(seen, from.Redirect) {
			return strings.Join(append(steps, fmt.Sprintf("%s back to %s", how, s.rows[from.Redirect].URL)), ", ")
		}
		steps = append(steps, fmt.Sprintf("%s to %s", how, s.rows[from.Redirect].URL))
	}
	switch end := s.endOfRedirects(first); {
	case end == nil:
		steps = append(steps, "and on without end")
	case from != end:
		steps = append(steps, fmt.Sprintf("and %d more to %s", from.Hops, end.URL))
	case page.IsRedirect(end.Status):
		steps = append(steps, answerOf(end))
	}
	return strings.Join(steps, ", ")
}

// loopOf returns a number that all URLs leading into the same loop share. known holds the answers so far.
func (s *site) loopOf(row *urlRow, known map[page.ID]page.ID) page.ID {
	var path []page.ID
	id := row.ID
	for ; id != 0 && known[id] == 0; id = s.rows[id].Redirect {
		known[id], path = row.ID, append(path, id)
	}
	if id != 0 {
		for _, step := range path {
			known[step] = known[id]
		}
	}
	return known[row.ID]
}
