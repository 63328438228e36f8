package store

import (
	"context"
	"time"
)

// BrowseIndex is Browse that fails in place of asking SQL, and never stops counting.
func (f *File) BrowseIndex(ctx context.Context, lens *Lens, q Query, offset, limit int) (*Slice, error) {
	r, err := f.keptReader(lens)
	if err != nil {
		return nil, err
	}
	p, err := r.plan(q)
	if err != nil {
		return nil, err
	}
	if p.table.Name == "links" {
		return r.browseIndexedLinks(ctx, p, offset, limit, linkBounds{indexedLinkBounds().sorted, time.Hour, time.Hour})
	}
	return r.browseIndex(ctx, p, offset, limit)
}
