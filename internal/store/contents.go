package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// maxContentBytes bounds what a blob of a damaged file can expand to. It is above any body limit.
const maxContentBytes = 2 << 30

// Codec compresses and expands page contents. It is safe for concurrent use.
type Codec struct {
	encoder *zstd.Encoder
	decoder *zstd.Decoder
	scratch sync.Pool
}

// NewCodec returns a Codec.
func NewCodec() *Codec {
	// These fail only on options that are out of range.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<18))
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxContentBytes))
	return &Codec{encoder: encoder, decoder: decoder, scratch: sync.Pool{New: func() any { return new([]byte) }}}
}

func (c *Codec) compress(data []byte) []byte {
	if len(data) == 0 {
		return nil
	}
	scratch, _ := c.scratch.Get().(*[]byte)
	defer c.scratch.Put(scratch)
	*scratch = c.encoder.EncodeAll(data, (*scratch)[:0])
	return append([]byte(nil), *scratch...)
}

func (c *Codec) expand(dst, blob []byte) ([]byte, error) {
	data, err := c.decoder.DecodeAll(blob, dst)
	if err != nil {
		return nil, errPacking
	}
	return data, nil
}

// Contents are the bulky parts of a page.
type Contents struct {
	// IDs and Text are as in page.Document. HTML is nil without --keep-html.
	IDs, Text, HTML []byte
}

// Contents returns the bulky parts of one page.
func (f *File) Contents(ctx context.Context, c *Codec, id page.ID) (Contents, error) {
	var contents Contents
	err := f.row(ctx, "SELECT ids, text, html FROM contents WHERE id = ?", id).Scan(&contents.IDs, &contents.Text, &contents.HTML)
	if errors.Is(err, sql.ErrNoRows) {
		return contents, nil
	}
	for _, part := range []*[]byte{&contents.IDs, &contents.Text, &contents.HTML} {
		if err == nil && len(*part) > 0 {
			*part, err = c.expand(nil, *part)
		}
	}
	return contents, f.explain(err)
}
