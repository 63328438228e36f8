package audit

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/minhash"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// saysEnough reports whether a page's text alone can show it to be a copy. Pictures may share a short caption.
func (s *site) saysEnough(row *store.Row) bool {
	return float64(row.Words) >= s.threshold("content-duplicate-words")
}

// copyKey is the same for pages that are copies of each other, and 0 for a page without text.
func (s *site) copyKey(row *store.Row) uint64 {
	if row.TextHash == 0 || s.saysEnough(row) {
		return row.TextHash
	}
	return xxh3.HashStringSeed(row.Title, row.TextHash)
}

// strangerIn returns a function that gives, for a page of a set, the first one that is not of its family.
// It returns nil if all are of one family.
func strangerIn(set []*store.Row, families pageSets) func(*store.Row) *store.Row {
	family := families.of(set[0].ID)
	at := slices.IndexFunc(set, func(row *store.Row) bool { return families.of(row.ID) != family })
	if at < 0 {
		return nil
	}
	return func(row *store.Row) *store.Row {
		if families.of(row.ID) == family {
			return set[at]
		}
		return set[0]
	}
}

// reportShared reports each page of a set, unless all are of one family. The other page follows what.
func (r *run) reportShared(set []*store.Row, families pageSets, what string) {
	stranger := strangerIn(set, families)
	if stranger == nil {
		return
	}
	more := andSoManyMore(len(set) - 2)
	for _, row := range set {
		r.reportDuplicate(row, set[0], "%s %s%s", what, stranger(row).URL, more)
	}
}

func andSoManyMore(n int) string {
	if n <= 0 {
		return ""
	}
	return " and " + termtext.Number(n) + " more"
}

// onSharedText makes the logic of a check for pages with the same title or the like. Whole copies are left to
// content-duplicate.
func onSharedText(noun string, text func(*store.Row) string) func(*run) {
	return onSurvey(func(r *run, s *survey) {
		for _, row := range s.authored {
			if text(row) != "" {
				r.judge()
			}
		}
		for _, set := range sharing(s.authored, text) {
			r.reportShared(set, s.alike, quote(text(set[0]))+" is also the "+noun+" of")
		}
	})
}

func judgeCopies(r *run, s *survey) {
	r.result.Judged += len(s.authored)
	for _, set := range s.copies {
		r.reportShared(set, s.kin.families, "the same main text ("+termtext.Count(set[0].Words, "word")+") as")
	}
}

func judgeNearCopies(r *run) {
	signatures := make([]*minhash.Signature, len(r.rows))
	r.eachPage(func(d *document) {
		if d.content && !d.shell && r.saysEnough(d.Row) {
			r.judge()
			signatures[d.ID] = new(minhash.Sign(d.text))
		}
	})
	onSurvey(func(r *run, s *survey) {
		rows := slices.DeleteFunc(slices.Clone(s.authored), func(row *store.Row) bool { return signatures[row.ID] == nil })
		reportNearCopies(r, s, rows, signatures)
	})(r)
}

func reportNearCopies(r *run, s *survey, rows []*store.Row, signatures []*minhash.Signature) {
	least := r.threshold("content-near-duplicate") / 100
	ordered := make([]*minhash.Signature, len(rows))
	for i, row := range rows {
		ordered[i] = signatures[row.ID]
	}
	matches := minhash.Sets(ordered, least)
	matchOf := make([]minhash.Match, len(r.rows))
	for i, row := range rows {
		matchOf[row.ID] = matches[i]
	}
	copied := s.reportedCopies()
	for _, set := range sharing(rows, func(row *store.Row) int { return matchOf[row.ID].First + 1 }) {
		stranger := strangerIn(set, s.alike)
		for i := 0; stranger != nil && i < len(set); i++ {
			row, other := set[i], rows[matchOf[set[i].ID].Like]
			if s.alike.of(other.ID) == s.alike.of(row.ID) {
				other = stranger(row)
			}
			if similarity := signatures[row.ID].Similarity(signatures[other.ID]); similarity >= least && !copied[row.ID] {
				r.reportDuplicate(row, set[0], "about %d%% of the main text is the same as on %s%s",
					min(int(100*similarity), 99), other.URL, setSize(len(set)))
			}
		}
	}
}

func setSize(pages int) string {
	if pages <= 2 {
		return ""
	}
	return "; " + termtext.Count(pages, "page") + " are in this set"
}

// reportedCopies holds the pages that content-duplicate reports.
func (s *survey) reportedCopies() map[page.ID]bool {
	copied := map[page.ID]bool{}
	for _, set := range s.copies {
		if strangerIn(set, s.kin.families) != nil {
			for _, row := range set {
				copied[row.ID] = true
			}
		}
	}
	return copied
}
