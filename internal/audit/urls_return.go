package audit

import (
	"hash/maphash"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// leastReturns is how many URLs with a return address show that a template writes them.
const leastReturns = 3

// returnFamily is the URLs that differ only in the address to return to, and answer alike.
type returnFamily struct {
	bare weburl.URL
	// rows have a return address, and are by prominence.
	rows []*urlRow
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
	// Answers are hashed, since each URL of a site may give one of its own.
	seed := maphash.MakeSeed()
	answerAt := func(bare weburl.URL, row *urlRow) uint64 {
		says, flags := s.textsOf(row), row.Flags&(page.Noindex|page.Canonicalized|page.Disallowed|page.Guessed)
		return maphash.Comparable(seed, answer{bare, row.State, row.Reason, flags, row.Status, row.Hops, says.Title, says.H1})
	}
	for _, rows := range sharing(s.rows[1:], func(row *urlRow) uint64 {
		if bare, holder := scope.WithoutReturn(row.URL); holder != "" && row.Kind == page.KindPage {
			return answerAt(bare, row)
		}
		return 0
	}) {
		if len(rows) < leastReturns {
			continue
		}
		slices.SortFunc(rows, byProminence)
		u, _ := scope.WithoutReturn(rows[0].URL)
		s.returns = append(s.returns, returnFamily{u, rows})
		if bare := s.find(u); bare == nil || bare.Level < 0 || answerAt(u, bare) != answerAt(u, rows[0]) {
			rows = rows[1:]
		}
		for _, row := range rows {
			t := *row.traits
			t.repeated, t.displaced, t.content = true, t.content, false
			row.traits = s.shared(t)
		}
	}
	slices.SortFunc(s.returns, func(a, b returnFamily) int { return byProminence(a.rows[0], b.rows[0]) })
}

func judgeReturnAddresses(r *run) {
	onContentRow(func(*run, *urlRow) {})(r)
	r.atEnd(func() {
		for _, f := range r.returns {
			if first := f.rows[0]; first.content || first.displaced {
				_, holder := scope.WithoutReturn(first.URL)
				r.reportURL(f.bare, "%s differ only in the page to return to, held in %s, such as %s%s",
					termtext.Count(len(f.rows), "indexable URL"), quote(holder), termtext.Fit(string(first.URL), 2*quoteWidth), r.linkedFrom(first))
			}
		}
	})
}
