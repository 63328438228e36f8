package audit

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func indexableFew(r *run) {
	if !r.needsEntryPage() {
		return
	}
	entry := r.find(r.Info.Entry)
	causes, pages, indexable := map[string]*rowTally{}, 0, 0
	for _, row := range r.rows[1:] {
		if row.Kind != page.KindPage || row.URL.Query() != "" || row.Flags.Has(page.Guessed) || row.repeated {
			continue
		}
		if row.content {
			pages, indexable = pages+1, indexable+1
		} else if cause := r.whyKeptOut(row); cause != "" {
			pages++
			tallyRow(causes, cause, row)
		}
	}
	if float64(pages) < r.threshold("indexable-few-pages") {
		return
	}
	r.judge()
	if len(causes) == 0 || 100*float64(indexable) > r.threshold("indexable-few")*float64(pages) || r.heedsNoindex(entry) || r.closingLine != 0 || len(r.canonicalsToStart) > 0 {
		return
	}
	var parts []string
	for _, cause := range slices.SortedFunc(maps.Keys(causes), func(a, b string) int { return cmp.Or(causes[b].count-causes[a].count, cmp.Compare(a, b)) }) {
		parts = append(parts, fmt.Sprintf("%s %s, such as %s", termtext.Number(causes[cause].count), cause, causes[cause].first.URL))
	}
	r.report(entry, "%s of %s without parameters can be indexed; %s", termtext.Number(indexable), termtext.Count(pages, "page"), strings.Join(parts, "; "))
}

// whyKeptOut says what keeps a page out of search. It is empty for what is no page of its own: a file, an error, a
// redirect, or a true copy of its canonical.
func (s *site) whyKeptOut(row *urlRow) string {
	isPage := row.HTML && servesPage(row)
	switch target := s.canonicalTarget(row); {
	case row.Flags.Has(page.Disallowed) && (isPage || row.Reason == page.ByRobots && hasPageEnding(row)):
		return "blocked by robots.txt"
	case !isPage:
		return ""
	case s.heedsNoindex(row):
		return "with noindex"
	case target == nil || target.State == page.Pending || target.content && !s.clearlyDiffers(row, target):
		return ""
	default:
		return "with a canonical to another URL"
	}
}

func hasPageEnding(row *urlRow) bool {
	return slices.Contains([]string{"", ".html", ".htm", ".php", ".asp", ".aspx", ".jsp"}, strings.ToLower(path.Ext(row.URL.Path())))
}
