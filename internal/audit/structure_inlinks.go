package audit

import (
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/walk"
)

// inlinkTally counts the pages that link to each page as a search engine does: a link to a redirect or to a
// canonicalised URL counts for the page that stands for it. Its slices are indexed by ID.
type inlinkTally struct {
	rows      []*urlRow
	standsFor []page.ID
	counts    []inlinkCount
}

type inlinkCount struct {
	pages, indexable uint32
	last, example    page.ID
}

func newInlinkTally(s *site) *inlinkTally {
	t := &inlinkTally{rows: s.rows, standsFor: make([]page.ID, len(s.rows)), counts: make([]inlinkCount, len(s.rows))}
	for _, row := range s.rows[1:] {
		t.standsFor[row.ID] = s.indexedAs(row).ID
	}
	return t
}

func (s *site) indexedAs(row *urlRow) *urlRow {
	for range walk.MaxHops {
		switch {
		case row.Final != 0:
			row = s.rows[row.Final]
		case row.Flags.Has(page.Canonicalized) && !row.content && s.find(row.Canonical) != nil:
			row = s.find(row.Canonical)
		default:
			return row
		}
	}
	return row
}

func (t *inlinkTally) see(d *document) {
	own := t.standsFor[d.ID]
	for i := range d.links {
		l := &d.links[i]
		target := t.standsFor[l.Target]
		c := &t.counts[target]
		if l.Type != page.LinkA || c.last == d.ID || target == own {
			continue
		}
		if c.pages, c.last = c.pages+1, d.ID; d.content {
			c.indexable++
		}
		// Only a page with one link, or with none that counts, needs an example.
		if c.pages == 1 || c.indexable == 0 && byProminence(d.urlRow, t.rows[c.example]) < 0 {
			c.example = d.ID
		}
	}
}

// onInlinks makes the logic of a check that needs all links to a page. The entry page needs none, and orphan
// has the pages to which only a sitemap leads.
func onInlinks(judge func(*run, *survey, *urlRow, inlinkCount)) func(*run) {
	return func(r *run) {
		if !r.needsWholeSite() {
			return
		}
		onSurvey(func(r *run, s *survey) {
			onRow(func(row *urlRow) bool { return row.content && row.Level != 0 && !row.onlyListed }, func(r *run, row *urlRow) {
				judge(r, s, row, s.inlinks.counts[row.ID])
			})(r)
		})(r)
	}
}

func judgeNonindexableInlinks(r *run, _ *survey, row *urlRow, c inlinkCount) {
	if c.pages == 0 || c.indexable > 0 {
		return
	}
	source, why := r.rows[c.example], "not indexable"
	switch {
	case source.Flags.Has(page.Noindex):
		why = "noindex"
	case source.Flags.Has(page.Canonicalized):
		why = "canonical is " + string(source.Canonical)
	}
	r.report(row, "linked only from %s (%s)%s", source.URL, why, andSoManyPages(int(c.pages)-1))
}

func judgeSingleInlink(r *run, s *survey, row *urlRow, c inlinkCount) {
	if c.pages == 1 && c.indexable == 1 && !s.kin.paged[row.ID] {
		r.report(row, "linked only from %s", r.rows[c.example].URL)
	}
}
