package report

import (
	"cmp"
	"context"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// AnchoredTarget is a page with the texts of the <a> links to it.
type AnchoredTarget struct {
	URL           weburl.URL `json:"url"`
	Inlinks       int        `json:"inlinks"`
	UniqueInlinks int        `json:"unique_inlinks"`
	// Texts counts those links by their text, which is empty for a link without any. The counts of all
	// texts add up to Inlinks.
	Texts excerpt.List[Tally] `json:"texts"`
}

type anchored struct {
	AnchoredTarget
	id page.ID
}

type anchorCounter struct {
	listed  int
	targets *excerpter[anchored]
}

func newAnchorCounter(listed int) *anchorCounter {
	return &anchorCounter{listed, newExcerpter(listed, func(a, b anchored) int {
		return cmp.Or(cmp.Compare(b.UniqueInlinks, a.UniqueInlinks), cmp.Compare(b.Inlinks, a.Inlinks), cmp.Compare(a.URL, b.URL))
	})}
}

func (c *anchorCounter) add(r *store.Row) {
	if r.Kind == page.KindPage && r.Inlinks > 0 {
		c.targets.add(anchored{AnchoredTarget{URL: r.URL, Inlinks: r.Inlinks, UniqueInlinks: r.UniqueInlinks}, r.ID})
	}
}

func (c *anchorCounter) result(ctx context.Context, crawl *analyze.Crawl) (excerpt.List[AnchoredTarget], error) {
	targets := c.targets.result()
	counts := map[page.ID]map[string]*int{}
	// Most links are to other pages, which this tells sooner than the map does.
	wanted := make([]bool, crawl.URLs+1)
	for _, t := range targets.Items {
		counts[t.id], wanted[t.id] = map[string]*int{}, true
	}
	err := crawl.Links.EachTo(ctx, func(target page.ID) bool { return wanted[target] }, func(source page.ID, links []page.Link) {
		for i := range links {
			if l := &links[i]; l.Type == page.LinkA && l.Target != source {
				if count := counts[l.Target][l.Anchor]; count != nil {
					*count++
				} else {
					// The text is a slice of all the page's texts, which must not be kept.
					counts[l.Target][strings.Clone(l.Anchor)] = new(1)
				}
			}
		}
	})
	result := excerpt.List[AnchoredTarget]{Total: targets.Total, Items: []AnchoredTarget{}}
	for _, t := range targets.Items {
		texts := newExcerpter(c.listed, byCount)
		for text, count := range counts[t.id] {
			texts.add(Tally{text, *count})
		}
		t.Texts = texts.result()
		result.Items = append(result.Items, t.AnchoredTarget)
	}
	return result, err
}
