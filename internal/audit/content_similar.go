package audit

import (
	"iter"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/minhash"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// signatures are those of the pages with enough text.
type signatures struct {
	spool *spool
	// rows are the pages, by prominence, and numbers their places among those. It and spots are indexed by ID.
	rows    []*urlRow
	numbers []int32
	spots   []spot
}

func (all *signatures) add(id page.ID, s *minhash.Signature) {
	d := all.spool.start().number(uint32(id))
	for _, word := range s {
		d = d.wide(word)
	}
	all.spots[id] = all.spool.add(d)
}

func (n note) signature(into *minhash.Signature) page.ID {
	id := page.ID(n.number())
	for i := range into {
		into[i] = n.wide()
	}
	return id
}

func (all *signatures) Len() int { return len(all.rows) }

func (all *signatures) All() iter.Seq2[int, *minhash.Signature] {
	return func(yield func(int, *minhash.Signature) bool) {
		var s minhash.Signature
		for _, n := range all.spool.all() {
			if !yield(int(all.numbers[n.signature(&s)]), &s) {
				return
			}
		}
	}
}

func (all *signatures) At(number int) (s minhash.Signature) {
	all.spool.read(all.spots[all.rows[number].ID]).signature(&s)
	return s
}

func judgeNearCopies(r *run) {
	all := &signatures{spool: r.scratch.spool(), spots: make([]spot, len(r.rows))}
	onPage(func(d *document) bool { return d.signed }, func(_ *run, d *document) { all.add(d.ID, &d.signature) })(r)
	onSurvey(func(r *run, s *survey) {
		all.rows = slices.DeleteFunc(slices.Clone(s.authored), func(row *urlRow) bool { return all.spots[row.ID] == 0 })
		all.numbers = make([]int32, len(r.rows))
		for i, row := range all.rows {
			all.numbers[row.ID] = int32(i)
		}
		reportNearCopies(r, s, all)
	})(r)
}

func reportNearCopies(r *run, s *survey, all *signatures) {
	least := r.threshold("content-near-duplicate") / 100
	matches := minhash.Sets(all, least)
	for _, set := range sharing(all.rows, func(row *urlRow) int32 { return matches[all.numbers[row.ID]].First + 1 }) {
		stranger, size := strangerIn(set, s.alike), setSize(len(set))
		for i := 0; stranger != nil && i < len(set); i++ {
			row, match := set[i], matches[all.numbers[set[i].ID]]
			other, similarity := all.rows[match.Like], match.Similarity
			if s.alike.of(other.ID) == s.alike.of(row.ID) {
				other = stranger(row)
				similarity = new(all.At(int(all.numbers[row.ID]))).Similarity(new(all.At(int(all.numbers[other.ID]))))
			}
			if similarity >= least && !s.copied[row.ID] {
				r.reportDuplicate(row, set[0], "about %d%% of the main text is the same as on %s%s", min(int(100*similarity), 99), other.URL, size)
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
