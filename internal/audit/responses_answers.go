package audit

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/walk"
)

// answerOf says how the request for a URL ended, as the predicate of a sentence.
func answerOf(row *urlRow) string {
	switch row.State {
	case page.Pending:
		return "was not requested before the crawl stopped"
	case page.Skipped:
		return fmt.Sprintf("was not requested (%s)", cmp.Or(row.Detail, string(row.Reason)))
	case page.Failed:
		return fmt.Sprintf("gives no usable answer (%s)", cmp.Or(row.Detail, string(row.Reason)))
	default:
		return fmt.Sprintf("answers %d", row.Status)
	}
}

// endOfRedirects returns where a URL leads: itself without a redirect, and nil if its redirects never end.
func (s *site) endOfRedirects(row *urlRow) *urlRow {
	switch {
	case row.Redirect == 0:
		return row
	case row.Hops > walk.MaxHops:
		return nil
	default:
		return s.rows[row.Final]
	}
}

// ruleOnArrival says whether following a URL ends at an error, as the predicate of a sentence.
func (s *site) ruleOnArrival(row *urlRow) ruling {
	end, way := s.endOfRedirects(row), ""
	if end == nil {
		return faulty("redirects without end")
	}
	if end != row {
		way = fmt.Sprintf("redirects to %s, which ", end.URL)
	}
	switch {
	case !requested(end):
		return untold("%s%s", way, answerOf(end))
	case end.unverified:
		return untold("%s%s, so it could not be verified", way, answerOf(end))
	case end.broken:
		return faulty("%s%s", way, answerOf(end))
	default:
		return ruling{}
	}
}

// ownKind returns a test for the URLs of a kind that a site's owner answers for. It leaves out guesses, and what a CDN adds.
func ownKind(kind page.Kind) func(*urlRow) bool {
	return func(row *urlRow) bool {
		return row.Kind == kind && !row.Flags.Has(page.Guessed) && !row.injected
	}
}

// servesPage reports whether a URL of the site answers with something of its own.
func servesPage(row *urlRow) bool {
	return row.Kind == page.KindPage && row.State == page.Fetched && row.Status == http.StatusOK && row.Redirect == 0
}

// heedsNoindex reports whether a URL says noindex and the crawl does not ignore that.
func (s *site) heedsNoindex(row *urlRow) bool {
	return row.Flags.Has(page.Noindex) && !s.Setup.Ignore.Noindex
}

// offeredToSearch reports whether search engines read a page and may act on its canonical.
func (s *site) offeredToSearch(row *urlRow) bool {
	return servesPage(row) && !row.Flags.Has(page.Disallowed) && !s.heedsNoindex(row)
}

// disallowingLine names the line of robots.txt that disallows a URL.
func (s *site) disallowingLine(row *urlRow) string {
	return s.Policies.For(row.URL).Disallows(row.URL)
}
