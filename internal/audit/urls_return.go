package audit

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// leastReturns is how many URLs with a return address show that a template writes them.
const leastReturns = 3

// returnFamily is the URLs that differ only in the address to return to, and answer alike.
type returnFamily struct {
	bare weburl.URL
	// rows have a return address, and are by prominence.
	rows []*store.Row
}

// findReturnFamilies lets one URL stand for each family, the bare one if it can, and marks the others as repeats.
func (s *site) findReturnFamilies() {
	type answer struct {
		bare         weburl.URL
		state        page.State
		reason       page.Reason
		flags        page.Flags
		status, hops int
		title, h1    string
	}
	answerAt := func(bare weburl.URL, row *store.Row) answer {
		return answer{bare, row.State, row.Reason, row.Flags & (page.Noindex | page.Canonicalized | page.Disallowed | page.Guessed), row.Status, row.Hops, row.Title, row.H1}
	}
	families := map[answer][]*store.Row{}
	for _, row := range s.rows[1:] {
		if bare, holder := scope.WithoutReturn(row.URL); holder != "" && row.Kind == page.KindPage {
			key := answerAt(bare, row)
			families[key] = append(families[key], row)
		}
	}
	s.repeated = make([]bool, len(s.rows))
	for key, rows := range families {
		if len(rows) < leastReturns {
			continue
		}
		slices.SortFunc(rows, byProminence)
		s.returns = append(s.returns, returnFamily{key.bare, rows})
		if bare := s.byURL[key.bare]; bare == nil || bare.Level < 0 || answerAt(key.bare, bare) != key {
			rows = rows[1:]
		}
		for _, row := range rows {
			s.repeated[row.ID] = true
		}
	}
	slices.SortFunc(s.returns, func(a, b returnFamily) int { return byProminence(a.rows[0], b.rows[0]) })
}

// repeats reports whether another URL of its return family stands for a URL.
func (s *site) repeats(row *store.Row) bool { return s.repeated[row.ID] }

// IsContent narrows the crawl's to one page of each return family.
func (s *site) IsContent(row *store.Row) bool { return s.Crawl.IsContent(row) && !s.repeats(row) }

func judgeReturnAddresses(r *run) {
	onContentRow(func(*run, *store.Row) {})(r)
	r.atEnd(func() {
		for _, f := range r.returns {
			if first := f.rows[0]; r.Crawl.IsContent(first) {
				_, holder := scope.WithoutReturn(first.URL)
				r.reportURL(f.bare, "%s differ only in the page to return to, held in %s, such as %s%s",
					termtext.Count(len(f.rows), "indexable URL"), quote(holder), termtext.Fit(string(first.URL), 2*quoteWidth), r.linkedFrom(first))
			}
		}
	})
}
