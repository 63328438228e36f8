package store

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// linkBounds keep a page of the links table from taking as long as an export.
type linkBounds struct {
	// sorted is the most links that are sorted by another column than their source.
	sorted int
	// counting is how long links are read from the file once the page is full, and seeking how long until then.
	counting, seeking time.Duration
}

func defaultLinkBounds() linkBounds {
	return linkBounds{sorted: 25_000, counting: 50 * time.Millisecond, seeking: 5 * time.Second}
}

// foundLink is a link that matches, with the value that it is sorted by.
type foundLink struct {
	of  *sourceLinks
	at  int
	key any
}

func (r *Reader) browseLinks(ctx context.Context, p plan, offset, limit int) (*Slice, error) {
	x := r.linkIndex.Load()
	if x == nil {
		var err error
		if x, err = r.loadLinkIndex(ctx); err != nil {
			return nil, err
		}
		r.linkIndex.Store(x)
	}
	return x.browse(ctx, r.lens, p, offset, limit, defaultLinkBounds())
}

func (x *linkIndex) browse(ctx context.Context, lens *Lens, p plan, offset, limit int, bounds linkBounds) (*Slice, error) {
	sieve, slice := &linkSieve{linkIndex: x, lens: lens, all: x.tests(p.conditions), either: x.tests(p.search)}, &Slice{Columns: p.columns}
	sorts := p.sort.Name != "" && p.sort.Name != "source"
	var shown, all []foundLink
	began := time.Now()
	for _, id := range x.sources(p) {
		if !sieve.takesSource(id) {
			continue
		}
		s, err := x.from(ctx, id)
		if err != nil {
			return nil, err
		}
		for at := range s.bare {
			if !sieve.takes(ctx, s, at) {
				continue
			}
			if slice.Total >= offset && len(shown) < limit {
				shown = append(shown, foundLink{of: s, at: at})
			}
			if slice.Total++; sorts && slice.Total <= bounds.sorted {
				all = append(all, foundLink{of: s, at: at})
			}
		}
		if err := cmp.Or(sieve.err, ctx.Err()); err != nil {
			return nil, err
		}
		if s.full == nil {
			continue
		}
		if s.full = nil; bounds.giveUp(slice, time.Since(began), offset+limit, sorts) {
			break
		}
	}
	if sorts && slice.Total > bounds.sorted {
		slice.Note = bounds.unsorted()
	} else if sorts {
		if err := x.sort(ctx, all, p); err != nil {
			return nil, err
		}
		shown = all[min(offset, len(all)):][:len(shown)]
	}
	return slice, x.fill(ctx, slice, shown)
}

// sources lists the URLs in the order in which a query reads their links.
func (x *linkIndex) sources(p plan) iter.Seq2[int, page.ID] {
	if p.descending && p.sort.Name == "source" {
		return slices.Backward(x.byURL)
	}
	return slices.All(x.byURL)
}

func (b linkBounds) unsorted() string {
	return fmt.Sprintf("These links are in the order of their source: up to %s are sorted otherwise. Add a filter, or export the view, which sorts all.", humanize.Comma(int64(b.sorted)))
}

// giveUp reports whether reading links has taken too long, and says so in the slice.
func (b linkBounds) giveUp(s *Slice, spent time.Duration, needed int, sorts bool) bool {
	enough := s.Total > needed && (!sorts || s.Total > b.sorted)
	if !enough && spent > b.seeking {
		s.Note = "The search was given up before the last link. Filter by source or target first, or export the view, which looks at all."
	}
	s.AtLeast = spent > b.seeking || enough && spent > b.counting
	return s.AtLeast
}

// sort puts links in the order of the plan's column, with nulls last.
func (x *linkIndex) sort(ctx context.Context, links []foundLink, p plan) error {
	for i, l := range links {
		if isLinkText(p.sort.Name) {
			if err := x.readTexts(ctx, l.of); err != nil {
				return err
			}
		}
		if links[i].key = x.value(p.sort.Name, l.of, l.at); i+1 == len(links) || links[i+1].of != l.of {
			l.of.full = nil
		}
	}
	slices.SortStableFunc(links, func(a, b foundLink) int { return p.compare(a.key, b.key) })
	return nil
}

// compare orders two values of the column that is sorted by.
func (p plan) compare(a, b any) int {
	switch {
	case a == nil || b == nil:
		return int(oneIf(a == nil) - oneIf(b == nil))
	case p.descending:
		return compareValues(b, a)
	default:
		return compareValues(a, b)
	}
}

func (x *linkIndex) fill(ctx context.Context, slice *Slice, links []foundLink) error {
	for _, l := range links {
		if err := x.readTexts(ctx, l.of); err != nil {
			return err
		}
		row := make([]any, len(slice.Columns))
		for i, c := range slice.Columns {
			row[i] = x.value(c.Name, l.of, l.at)
		}
		slice.Rows = append(slice.Rows, row)
	}
	return nil
}
