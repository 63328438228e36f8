package report

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// Analyses are the structure analyses that go beyond a Summary, through the crawl's lens.
type Analyses struct {
	// Anchors is about the pages that have links to them, the most linked first.
	Anchors   excerpt.List[AnchoredTarget] `json:"anchors"`
	Redirects RedirectChains               `json:"redirects"`
	// ExactDuplicates and NearDuplicates are the sets of pages that share their main text, the largest first.
	ExactDuplicates excerpt.List[DuplicateSet] `json:"exact_duplicates"`
	NearDuplicates  excerpt.List[DuplicateSet] `json:"near_duplicates"`
	Parameters      excerpt.List[Parameter]    `json:"parameters"`
	// Groups is empty without URL groups. Directories is the same breakdown by first directory.
	Groups      excerpt.List[GroupBreakdown] `json:"groups"`
	Directories excerpt.List[GroupBreakdown] `json:"directories"`
}

// excerpter makes an excerpt of a stream.
type excerpter[T any] struct {
	total int
	first *top[T]
}

func newExcerpter[T any](listed int, compare func(a, b T) int) *excerpter[T] {
	return &excerpter[T]{first: newTop(listed, compare)}
}

func (e *excerpter[T]) add(item T) {
	e.total++
	e.first.add(item)
}

func (e *excerpter[T]) result() excerpt.List[T] {
	return excerpt.List[T]{Total: e.total, Items: e.first.items}
}

// Analyse returns the analyses of a crawl. Each list has up to listed items.
func Analyse(ctx context.Context, c *analyze.Crawl, listed int) (*Analyses, error) {
	if a, err := storedAnalyses(ctx, c, listed); a != nil || err != nil {
		return a, err
	}
	return analyse(ctx, c, listed)
}

func analyse(ctx context.Context, c *analyze.Crawl, listed int) (*Analyses, error) {
	byDirectory := &setup.Setup{GroupBy: setup.ByFirstDirectory}
	anchors, chains, parameters := newAnchorCounter(listed), newChainCounter(), parameterCounter{}
	groups, directories := newGroupCounter(), newGroupCounter()
	eachShown := func(visit func(*store.Row), inGroup func(*groupCounter, *store.Row, string)) error {
		return c.EachRow(ctx, func(r *store.Row) {
			if !c.Lens.Shows(r.ID) {
				return
			}
			if visit(r); r.Kind != page.KindPage {
				return
			}
			if c.Lens.Groups != nil {
				inGroup(groups, r, c.Lens.Group(r.ID))
			}
			inGroup(directories, r, analyze.GroupOf(byDirectory, r.URL))
		})
	}
	// A site can have as many first directories as pages, so only the largest groups are summed up, in a second pass.
	if err := eachShown(parameters.add, (*groupCounter).count); err != nil {
		return nil, err
	}
	a := &Analyses{Parameters: parameters.result(listed)}
	clear(parameters)
	groups.choose(listed)
	directories.choose(listed)
	err := eachShown(func(r *store.Row) {
		anchors.add(r)
		chains.add(r)
	}, (*groupCounter).add)
	if err != nil {
		return nil, err
	}
	if err := countFindings(ctx, c, groups, directories); err != nil {
		return nil, err
	}
	if a.ExactDuplicates, err = duplicateSets(ctx, c, "content-duplicate", listed); err != nil {
		return nil, err
	}
	if a.NearDuplicates, err = duplicateSets(ctx, c, "content-near-duplicate", listed); err != nil {
		return nil, err
	}
	a.Groups, a.Directories = groups.result(), directories.result()
	if a.Anchors, err = anchors.result(ctx, c); err != nil {
		return nil, err
	}
	a.Redirects, err = chains.result(ctx, c, listed)
	return a, err
}
