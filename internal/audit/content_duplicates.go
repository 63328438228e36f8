package audit

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// saysEnough reports whether a page's text alone can show it to be a copy. Pictures may share a short caption, and
// pages that were cut short their opening.
func (s *site) saysEnough(row *urlRow) bool {
	return float64(row.Words) >= s.threshold("content-duplicate-words") && !row.Flags.Has(page.Truncated)
}

// copyKey is the same for pages that are copies of each other, and 0 for a page without text.
func (s *site) copyKey(row *urlRow) uint64 {
	if row.TextHash == 0 || s.saysEnough(row) {
		return row.TextHash
	}
	return xxh3.HashStringSeed(s.textOf(row, rowTitle), row.TextHash)
}

// strangerIn returns a function that gives, for a page of a set, the first one that is not of its family.
// It returns nil if all are of one family.
func strangerIn(set []*urlRow, families pageSets) func(*urlRow) *urlRow {
	family := families.of(set[0].ID)
	at := slices.IndexFunc(set, func(row *urlRow) bool { return families.of(row.ID) != family })
	if at < 0 {
		return nil
	}
	return func(row *urlRow) *urlRow {
		if families.of(row.ID) == family {
			return set[at]
		}
		return set[0]
	}
}

// reportShared reports each page of a set, unless all are of one family. The other page follows what.
func (r *run) reportShared(set []*urlRow, families pageSets, what string) {
	stranger := strangerIn(set, families)
	if stranger == nil {
		return
	}
	more := andOthers(len(set) - 2)
	for _, row := range set {
		r.reportDuplicate(row, set[0], "%s %s%s", what, stranger(row).URL, more)
	}
}

// onSharedText makes the logic of a check for pages with the same title or the like. Whole copies are left to
// content-duplicate.
func onSharedText(noun string, text textField, applies func(*urlRow) bool) func(*run) {
	return onSurvey(func(r *run, s *survey) {
		keys := s.keysOfAuthored(func(row *urlRow) uint64 {
			own := r.textOf(row, text)
			if own == "" || !applies(row) {
				return 0
			}
			r.judge()
			return keyOf(own)
		})
		for _, set := range sharing(s.authored, keys) {
			r.reportShared(set, s.alike, quote(r.textOf(set[0], text))+" is also the "+noun+" of")
		}
	})
}

func judgeCopies(r *run, s *survey) {
	r.result.Judged += len(s.authored)
	for _, set := range s.copies {
		r.reportShared(set, s.kin.families, "the same main text ("+termtext.Count(int(set[0].Words), "word")+") as")
	}
}
