package store

import (
	"context"

	"modernc.org/sqlite/vtab"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// linkCursor steps through the links of some sources. SQLite gives it no context: a cancelled query ends
// between two rows.
type linkCursor struct {
	links *Links
	// sources are still to be read, and target is the only one wanted of them, or 0.
	sources []page.ID
	target  page.ID

	source page.ID
	rows   []page.Link
	at     int
}

func (c *linkCursor) Filter(scan int, _ string, values []vtab.Value) (err error) {
	*c = linkCursor{links: c.links}
	var id page.ID
	if scan != scanAll {
		number, _ := values[0].(int64)
		id = page.ID(number)
	}
	switch scan {
	case scanSource:
		c.sources = []page.ID{id}
	case scanTarget:
		// A URL is not among its own sources, though it may link to itself.
		c.target = id
		if c.sources, err = c.links.file.Sources(context.Background(), id); err != nil {
			return err
		}
		c.sources = append(c.sources, id)
	default:
		for id := range c.links.lastID {
			c.sources = append(c.sources, id+1)
		}
	}
	return c.Next()
}

func (c *linkCursor) Next() (err error) {
	for c.at++; ; c.at = 0 {
		for ; c.at < len(c.rows); c.at++ {
			if c.target == 0 || c.rows[c.at].Target == c.target {
				return nil
			}
		}
		if len(c.sources) == 0 {
			return nil
		}
		c.source, c.sources = c.sources[0], c.sources[1:]
		if c.rows, err = c.links.From(context.Background(), c.source); err != nil {
			return err
		}
	}
}

func (c *linkCursor) Eof() bool { return c.at >= len(c.rows) } //nolint:revive // The name is the driver's.

func (c *linkCursor) Column(column int) (vtab.Value, error) {
	switch l := &c.rows[c.at]; column {
	case sourceColumn:
		return int64(c.source), nil
	case targetColumn:
		return int64(l.Target), nil
	case typeColumn:
		return l.Type.String(), nil
	case anchorColumn:
		return anchorOf(l), nil
	case relColumn:
		return orNull(l.Rel), nil
	case followColumn:
		return l.Follow(), nil
	case positionColumn:
		return l.Position.String(), nil
	case renderedOnlyColumn:
		return l.Marks.Has(page.RenderedOnly), nil
	default:
		return orNull(l.Fragment), nil
	}
}

func (c *linkCursor) Rowid() (int64, error) { return int64(c.source)<<31 | int64(c.at), nil }

func (c *linkCursor) Close() error { return nil }
