package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// maxContentBytes bounds what a blob of a damaged file can expand to. It is above any body limit.
const maxContentBytes = 2<<30 - 1

var packingBuffers = sync.Pool{New: func() any { return new([]byte) }}

// compress returns an S2 block. Every page's text is compressed once and expanded by each audit, and zstd
// would take several times as long for both.
func compress(data []byte) []byte {
	if len(data) == 0 {
		return nil
	}
	buffer := packingBuffers.Get().(*[]byte)
	defer packingBuffers.Put(buffer)
	*buffer = s2.Encode((*buffer)[:cap(*buffer)], data)
	return slices.Clone(*buffer)
}

// expand appends a block's data to dst.
func expand(dst, block []byte) ([]byte, error) {
	if len(block) == 0 {
		return dst, nil
	}
	size, err := s2.DecodedLen(block)
	if err != nil || size > maxContentBytes {
		return nil, errPacking
	}
	dst = slices.Grow(dst, size)
	if _, err := s2.Decode(dst[len(dst):len(dst)+size], block); err != nil {
		return nil, errPacking
	}
	return dst[:len(dst)+size], nil
}

// Contents are the bulky parts of a page.
type Contents struct {
	// IDs and Text are as in page.Document. HTML is nil without --keep-html.
	IDs, Text, HTML []byte
}

// Contents returns the bulky parts of one page.
func (f *File) Contents(ctx context.Context, id page.ID) (Contents, error) {
	var contents Contents
	err := f.row(ctx, "SELECT ids, text, html FROM details WHERE id = ?", id).Scan(&contents.IDs, &contents.Text, &contents.HTML)
	if errors.Is(err, sql.ErrNoRows) {
		return contents, nil
	}
	for _, part := range []*[]byte{&contents.IDs, &contents.Text, &contents.HTML} {
		if err == nil && len(*part) > 0 {
			*part, err = expand(nil, *part)
		}
	}
	return contents, f.explain(err)
}

// EachText calls visit with every main text, in no fixed order. It is valid during the call. An ID above lastID is damage.
func (f *File) EachText(ctx context.Context, lastID page.ID, visit func(page.ID, []byte) error) error {
	var text []byte
	return f.scan(ctx, "SELECT id, text FROM details", func(c *cursor) (err error) {
		id := c.int(0)
		if id < 1 || id > int64(lastID) {
			return errPacking
		}
		if text, err = expand(text[:0], c.bytes(1)); err != nil || len(text) == 0 {
			return err
		}
		return visit(page.ID(id), text)
	})
}
