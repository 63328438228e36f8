package report

import (
	"cmp"
	"context"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// DuplicateSet is pages that are duplicates of each other. The lens may leave only one of them.
type DuplicateSet struct {
	Pages excerpt.List[weburl.URL] `json:"pages"`
	// Evidence is that of the first page.
	Evidence string `json:"evidence"`
}

// leastDuplicates is how many pages of a set are named however short the lists are.
const leastDuplicates = 2

// duplicateCounter gathers the findings of one check by their cluster. They come sorted by URL.
type duplicateCounter map[page.ID]*DuplicateSet

func duplicateSets(ctx context.Context, crawl *analyze.Crawl, check string, listed int) (excerpt.List[DuplicateSet], error) {
	c := duplicateCounter{}
	err := crawl.File.EachFindingOf(ctx, check, func(f store.Finding) error {
		if crawl.Lens.Reports(f) {
			c.add(f, listed)
		}
		return nil
	})
	return c.result(listed), err
}

func (c duplicateCounter) add(f store.Finding, listed int) {
	if f.Cluster == 0 {
		return
	}
	set := c[f.Cluster]
	if set == nil {
		set = &DuplicateSet{Evidence: f.Evidence}
		c[f.Cluster] = set
	}
	if set.Pages.Total++; len(set.Pages.Items) < max(listed, leastDuplicates) {
		set.Pages.Items = append(set.Pages.Items, f.URL)
	}
}

func (c duplicateCounter) result(listed int) excerpt.List[DuplicateSet] {
	sets := newExcerpter(listed, func(a, b DuplicateSet) int {
		return cmp.Or(cmp.Compare(b.Pages.Total, a.Pages.Total), cmp.Compare(a.Pages.Items[0], b.Pages.Items[0]))
	})
	for _, set := range c {
		sets.add(*set)
	}
	return sets.result()
}
