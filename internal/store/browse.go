package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// MaxLimit is the most rows of one Slice.
const MaxLimit = 1000

// Slice is some of a query's rows.
type Slice struct {
	Columns []Column
	// Rows hold nil or the Go type that their column's Type names.
	Rows [][]any
	// Total counts all rows that match. With AtLeast, counting was given up there.
	Total   int
	AtLeast bool
	// Note says in words what was left undone to answer soon, or is empty.
	Note string
}

// Browse returns up to limit rows of a query from an offset, and how many there are in all. It takes neither
// Where nor SpecialCodes. What it learns of the file is kept until that is closed.
func (f *File) Browse(ctx context.Context, lens *Lens, q Query, offset, limit int) (*Slice, error) {
	switch {
	case q.Where != "" || q.SpecialCodes:
		return nil, wrongQuery("a page of a table is chosen by filters, not by SQL")
	case offset < 0 || limit < 1 || limit > MaxLimit:
		return nil, wrongQuery("a page of a table has 1 to %d rows, from an offset of 0 or more", MaxLimit)
	}
	r, err := f.keptReader(lens)
	if err != nil {
		return nil, err
	}
	p, err := r.plan(q)
	if err != nil {
		return nil, err
	}
	s, err := r.browseIndex(ctx, p, offset, limit)
	if unindexed := errors.Is(err, errUnindexed); unindexed && p.table.Name == "links" {
		s, err = r.browseLinks(ctx, p, offset, limit)
	} else if unindexed {
		s, err = r.browseRows(ctx, p, offset, limit)
	}
	return s, cmp.Or(ctx.Err(), err)
}

func (r *Reader) browseIndex(ctx context.Context, p plan, offset, limit int) (*Slice, error) {
	switch indexed, err := r.file.Indexed(ctx); {
	case err != nil || !indexed:
		return nil, cmp.Or(err, errUnindexed)
	case p.table.Name == "links":
		return r.browseIndexedLinks(ctx, p, offset, limit, indexedLinkBounds())
	case p.table.groupBy != "":
		return r.browseTotals(ctx, p, offset, limit)
	default:
		return r.browseSheet(ctx, p, offset, limit)
	}
}

func (f *File) keptReader(lens *Lens) (*Reader, error) {
	if kept, ok := f.readers.Load(lens); ok {
		return kept.(*Reader), nil
	}
	r, err := f.Reader(lens)
	if err != nil {
		return nil, err
	}
	// A reader that loses the race has no connection yet.
	kept, _ := f.readers.LoadOrStore(lens, r)
	return kept.(*Reader), nil
}

func (r *Reader) browseRows(ctx context.Context, p plan, offset, limit int) (*Slice, error) {
	from, args := p.from(r.lens)
	rows, err := r.run(ctx, r.db, fmt.Sprintf("%s%s%s LIMIT %d OFFSET %d", p.selected(false), from, p.orderBy(), limit, offset), p.columns, "mend the query", args...)
	if err != nil {
		return nil, err
	}
	s := &Slice{Columns: p.columns}
	for row := rows.Next(); row != nil; row = rows.Next() {
		s.Rows = append(s.Rows, slices.Clone(row))
	}
	if err := rows.Close(); err != nil {
		return nil, err
	}
	if s.Total = offset + len(s.Rows); len(s.Rows) == limit || len(s.Rows) == 0 && offset > 0 {
		// The limit keeps the inner query apart, where SQLite drops the joins that no filter needs.
		err = r.db.QueryRowContext(ctx, "SELECT count(*) FROM (SELECT 1"+from+" LIMIT -1)", args...).Scan(&s.Total)
	}
	return s, r.explain(err, "mend the query")
}
