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
	*mainTexts
	// rows are the pages, by prominence. numbers holds their places among those by ID, and -1 for any other.
	rows    []*urlRow
	numbers []int32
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
		for _, n := range all.signatures.all() {
			if number := all.numbers[n.signature(&s)]; number >= 0 && !yield(int(number), &s) {
				return
			}
		}
	}
}

func (all *signatures) At(number int) (s minhash.Signature) {
	all.signatures.read(all.signedAt[all.rows[number].ID]).signature(&s)
	return s
}

func judgeNearCopies(r *run) {
	// This only counts the pages that are judged.
	onPage(func(d *document) bool { return d.content && !d.shell && r.saysEnough(d.urlRow) }, func(*run, *document) {})(r)
	r.withMainTexts(func(texts *mainTexts) {
		all := &signatures{mainTexts: texts, numbers: slices.Repeat([]int32{-1}, len(r.rows))}
		for _, row := range r.survey.authored {
			if r.saysEnough(row) && int(row.ID) < len(texts.signedAt) && texts.signedAt[row.ID] != 0 {
				all.numbers[row.ID], all.rows = int32(len(all.rows)), append(all.rows, row)
			}
		}
		reportNearCopies(r, r.survey, all)
	})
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
