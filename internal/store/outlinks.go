package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

func (f *File) eachBlob(ctx context.Context, lastID page.ID, visit func(page.ID, []byte) error) error {
	met := make([]uint8, lastID/8+1)
	return f.scan(ctx, "SELECT id, links FROM outlinks", func(c *cursor) error {
		id := c.int(0)
		if id < 1 || id > int64(lastID) || met[id/8]&(1<<(id%8)) != 0 {
			return errPacking
		}
		met[id/8] |= 1 << (id % 8)
		return visit(page.ID(id), c.bytes(1))
	})
}

// EachEdges calls visit with the links of every URL that has some, without their texts, in no fixed order.
// The slice is reused.
func (f *File) EachEdges(ctx context.Context, visit func(page.ID, []page.Edge)) error {
	lastID, err := f.lastID(ctx)
	if err != nil {
		return err
	}
	var edges []page.Edge
	return f.eachBlob(ctx, lastID, func(id page.ID, blob []byte) error {
		if edges, err = unpackEdges(edges[:0], blob, lastID); err == nil {
			visit(id, edges)
		}
		return err
	})
}

// Links reads links with their texts from a file that is no longer being written. It is safe for
// concurrent use.
type Links struct {
	file    *File
	lastID  page.ID
	phrases *phraseBook
}

// Links prepares to read links.
func (f *File) Links(ctx context.Context) (*Links, error) {
	lastID, err := f.lastID(ctx)
	if err != nil {
		return nil, err
	}
	// The reads are short, and outlast this call's context.
	ctx = context.WithoutCancel(ctx)
	phrases := &phraseBook{read: func(first, count int) ([]string, error) { return f.phrases(ctx, first, count) }}
	return &Links{file: f, lastID: lastID, phrases: phrases}, nil
}

// Each calls visit with the links of every URL that has some, in no fixed order. The slice is reused.
func (l *Links) Each(ctx context.Context, visit func(page.ID, []page.Link) error) error {
	var links []page.Link
	return l.file.eachBlob(ctx, l.lastID, func(id page.ID, blob []byte) (err error) {
		if links, err = unpackLinks(links[:0], blob, l.lastID, l.phrases); err != nil {
			return err
		}
		return visit(id, links)
	})
}

// From returns the links of one URL.
func (l *Links) From(ctx context.Context, id page.ID) ([]page.Link, error) {
	var blob []byte
	err := l.file.row(ctx, "SELECT links FROM outlinks WHERE id = ?", id).Scan(&blob)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, l.file.explain(err)
	}
	links, err := unpackLinks(nil, blob, l.lastID, l.phrases)
	return links, l.file.explain(err)
}
