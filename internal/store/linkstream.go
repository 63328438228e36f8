package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Stream gives rows whose values are nil or of the Go type that their column names.
type Stream interface {
	// Next returns nil after the last row or an error. The slice is reused.
	Next() []any
	// Close returns the error that ended the rows early, if any.
	Close() error
}

// Stream is Select for a caller that reads to the end. It gives links straight from their blobs where it can, since
// SQL takes over ten times as long for each.
func (r *Reader) Stream(ctx context.Context, q Query) ([]Column, Stream, error) {
	p, err := r.plan(q)
	if err != nil {
		return nil, nil, err
	}
	if s := r.newLinkStream(ctx, p, q); s != nil {
		if at := slices.Index(s.fields, statusField); at >= 0 && q.SpecialCodes {
			p.columns[at].Type = Any
		}
		return p.columns, s, s.open(r, q.SpecialCodes)
	}
	rows, err := r.Select(ctx, q)
	if err != nil {
		return nil, nil, err
	}
	return rows.Columns, rows, nil
}

// The columns that a linkStream has.
const (
	sourceField = iota
	targetField
	typeField
	anchorField
	relField
	followField
	positionField
	statusField
	fragmentField
	renderedOnlyField
	linkFields
)

func streamedColumns() []string {
	return []string{"source", "target", "type", "anchor", "rel", "follow", "position", "target_status", "fragment", "rendered_only"}
}

// linkStream gives the links that a lens shows, by source and then as they stand on it.
type linkStream struct {
	ctx     context.Context
	lens    *Lens
	links   *Links
	sources *cursor
	// wanted marks the targets that the query asks for, by ID. It is nil for all.
	wanted []bool
	// urls and statusOf are indexed by ID. statuses, types and positions hold ready values, to spare allocations.
	urls                       []weburl.URL
	statusOf                   []uint16
	statuses, types, positions []any

	fields []int
	values [linkFields]any
	row    []any
	// page holds the links of one source, and at is the next of them.
	page  []page.Link
	at    int
	ended bool
}

// newLinkStream returns nil for a query that takes SQL. That includes one that fails, so that Select says why.
func (r *Reader) newLinkStream(ctx context.Context, p plan, q Query) *linkStream {
	s := &linkStream{ctx: ctx, lens: r.lens, row: make([]any, len(p.columns))}
	for _, c := range p.columns {
		s.fields = append(s.fields, slices.Index(streamedColumns(), c.Name))
	}
	if p.table.Name != "links" || len(q.Filters) > 0 || q.Search+q.Sort != "" || slices.Contains(s.fields, -1) || !onlyOfTargets(p.table, q.Where) {
		return nil
	}
	var err error
	if s.links, err = r.links(); err == nil && strings.TrimSpace(q.Where) != "" {
		s.wanted, err = r.targetsWhere(ctx, q.Where, int(s.links.lastID))
	}
	if err != nil {
		return nil
	}
	return s
}

func (s *linkStream) open(r *Reader, specialCodes bool) (err error) {
	if s.urls, err = r.file.URLs(s.ctx); err != nil {
		return err
	}
	if err := s.readStatuses(r.file, specialCodes); err != nil {
		return err
	}
	for code := range 1 << 8 {
		s.types, s.positions = append(s.types, page.LinkType(code).String()), append(s.positions, page.Position(code).String())
	}
	s.sources, err = openCursor(s.ctx, r.file.db, "SELECT id, links FROM urls CROSS JOIN outlinks USING (id) ORDER BY url")
	return r.file.explain(err)
}

func (s *linkStream) readStatuses(f *File, specialCodes bool) error {
	query := "SELECT id, status, NULL FROM responses"
	if specialCodes {
		query = fmt.Sprintf(`SELECT id, status, coalesce(reason, CASE WHEN n.flags & %d THEN 'noindex' WHEN n.flags & %d THEN 'canonicalized' END)
			FROM nodes n LEFT JOIN responses USING (id)`, page.Noindex, page.Canonicalized)
	}
	s.statusOf, s.statuses = make([]uint16, len(s.urls)), []any{nil}
	places := map[any]uint16{nil: 0}
	return f.scan(s.ctx, query, func(c *cursor) error {
		id, status := c.int(0), orNull(c.int(1))
		if !c.null(2) {
			status = c.text(2)
		}
		if id < 1 || id >= int64(len(s.urls)) {
			return errPacking
		}
		if _, known := places[status]; !known {
			places[status], s.statuses = uint16(len(s.statuses)), append(s.statuses, status)
		}
		s.statusOf[id] = places[status]
		return nil
	})
}

func (s *linkStream) Next() []any {
	for s.at == len(s.page) {
		if s.ended = s.ended || !s.nextSource(); s.ended {
			return nil
		}
	}
	l, v := &s.page[s.at], &s.values
	s.at++
	v[targetField], v[statusField] = string(s.urls[l.Target]), s.statuses[s.statusOf[l.Target]]
	v[typeField], v[positionField] = s.types[l.Type], s.positions[l.Position]
	v[anchorField], v[relField], v[fragmentField] = anchorOf(l), filled(l.Rel), filled(l.Fragment)
	v[followField], v[renderedOnlyField] = oneIf(l.Follow()), oneIf(l.Marks.Has(page.RenderedOnly))
	for i, field := range s.fields {
		s.row[i] = v[field]
	}
	return s.row
}

func (s *linkStream) nextSource() bool {
	if s.page, s.at = s.page[:0], 0; !s.sources.next(s.ctx) {
		return false
	}
	id := page.ID(s.sources.int(0))
	if int(id) >= len(s.urls) || int(s.links.lastID) >= len(s.urls) {
		s.sources.err = errPacking
		return false
	}
	if !s.lens.Shows(id) {
		return true
	}
	links, err := unpackLinks(s.page, s.sources.bytes(1), s.links.lastID, s.links.phrases)
	if s.sources.err = err; err != nil {
		return false
	}
	s.values[sourceField] = string(s.urls[id])
	s.page = slices.DeleteFunc(links, func(l page.Link) bool { return s.lens.Hides(l.Target) || s.wanted != nil && !s.wanted[l.Target] })
	return true
}

func (s *linkStream) Close() error {
	s.sources.close()
	return s.links.file.explain(s.sources.err)
}
