package htmlreport

import (
	"cmp"
	"context"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// pagesFolded fills about a screen.
const pagesFolded = 25

// weightierFirst orders pages by level and link score. Copies and what was not requested come last, so that a
// shop's filters do not crowd out its products.
func weightierFirst(a, b *store.Row) int {
	rank := func(r *store.Row) int {
		switch {
		case r.State == page.Skipped, r.State == page.Pending:
			return 2
		case r.Flags.Has(page.Canonicalized):
			return 1
		default:
			return 0
		}
	}
	// As unsigned, the -1 of a page without a level is the deepest.
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(uint(a.Level), uint(b.Level)), cmp.Compare(b.Score, a.Score), cmp.Compare(a.URL, b.URL))
}

// readPages returns the weightiest pages, and Reading.actions.
func readPages(ctx context.Context, c *analyze.Crawl) (kept []*store.Row, actions map[uint64]bool, err error) {
	actions = map[uint64]bool{}
	trim := func() {
		slices.SortFunc(kept, weightierFirst)
		kept = kept[:min(len(kept), pageRows)]
	}
	err = c.EachRow(ctx, func(r *store.Row) {
		if r.Reason == page.IsAction {
			actions[xxh3.HashString(string(r.URL))] = true
		}
		if r.Kind == page.KindPage && c.Lens.Shows(r.ID) {
			if kept = append(kept, r); len(kept) == 2*pageRows {
				trim()
			}
		}
	})
	trim()
	return kept, actions, err
}

func (b *builder) pages(kept []*store.Row) *table {
	columns := append([]column{words("Page"), words("Status"), words("Indexability")}, figures("Level", "Linking pages", "Link score", "Words", "Load time")...)
	if b.lens.Groups != nil {
		columns = append(columns, words("Group"))
	}
	return fill(b, table{
		Title: "Pages", Columns: columns, Total: b.summary.Pages.Total, Rest: export("pages"), Folded: pagesFolded, room: pageBytes,
	}, kept, b.pageRow)
}

func (b *builder) pageRow(r *store.Row) row {
	name, answer := b.url(r.URL), report.AnswerOf(r)
	if r.Title != "" {
		name.Lines = append(name.Lines, minor(clip(r.Title, urlLength)))
	}
	indexability, wordCount, load := text("–"), unknown(), unknown()
	if r.Judged {
		indexability = text(plainName(report.Indexability(r)))
	}
	if r.HTML {
		wordCount = number(r.Words)
	}
	if r.Load >= 0 {
		load = duration(float64(r.Load.Microseconds()) / 1000)
	}
	cells := row{
		name, lines(line{Tag: answer, Tone: answerTone(answer)}), indexability,
		number(r.Level), number(r.UniqueInlinks), decimal(&r.Score), wordCount, load,
	}
	if b.lens.Groups != nil {
		cells = append(cells, text(clip(b.lens.Group(r.ID), nameLength)))
	}
	return cells
}
