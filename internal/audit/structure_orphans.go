package audit

import (
	"fmt"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// orphans leaves a page that a canonical or rel=next names to the checks for those, and one with a nofollow link
// to link-internal-nofollow.
func orphans(r *run) {
	if !r.needsSitemaps() || !r.needsWholeSite() {
		return
	}
	if r.noteUnread(); len(r.sitemaps.listed) == 0 {
		return
	}
	doubt := r.unreadLinkers()
	linked := r.speltLike(func(row *urlRow) bool { return row.Level >= 0 && !lacksLinks(row) })
	for _, row := range r.sitemaps.listed {
		if !row.content {
			continue
		}
		var how string
		switch r.judge(); {
		case linked[row.ID]:
			continue
		case row.onlyListed && row.Inlinks == 0:
			how = "no link leads here"
		case row.onlyListed:
			how = fmt.Sprintf("linked only from %s to which no click leads either", termtext.Count(int(row.UniqueInlinks), "page"))
		case row.Via == page.LinkHreflang && lacksLinks(row):
			how = fmt.Sprintf("no link leads here, only hreflang on %s", r.rows[row.Parent].URL)
		default:
			continue
		}
		r.report(row, "%s%s%s", how, r.listedIn(row), doubt)
	}
}

// unreadLinkers continues evidence with the linked pages whose own links are unknown, if there are any. What
// robots.txt or nofollow closes is closed to search engines too.
func (s *site) unreadLinkers() string {
	var unread rowTally
	for _, row := range s.rows[1:] {
		if row.Kind != page.KindPage || row.onlyListed || row.Flags.Has(page.Disallowed|page.Guessed) {
			continue
		}
		switch row.Reason {
		case page.ExcludedURL, page.ExcludedParam, page.NotAnalyzed, page.InTrap:
			unread.add(row)
		default:
			if row.State == page.Failed || row.Status >= http.StatusInternalServerError || row.unverified || row.Flags.Has(page.Truncated) {
				unread.add(row)
			}
		}
	}
	if unread.count == 0 {
		return ""
	}
	why := answerOf(unread.first)
	if servesPage(unread.first) {
		why = "was cut short"
	}
	return fmt.Sprintf("; %s may link to it: %s %s", termtext.Count(unread.count, "unread page"), unread.first.URL, why)
}
