package fetch

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

const (
	// maxZstdWindow is the most that HTTP allows (RFC 9659) and browsers accept.
	maxZstdWindow = 8 << 20
	// maxTrailer is the size of gzip's checksum, which some servers leave on a raw deflate stream.
	maxTrailer = 8
)

// decoder unpacks bodies with pooled decompressors, whose windows are costly to allocate.
type decoder struct {
	buffers *buffers
	pools   [codingCount]sync.Pool
}

// unpack fills out from data, and returns as buffer.fill does.
func (d *decoder) unpack(out *buffer, c coding, data []byte, limit int64) error {
	source := bytes.NewReader(data)
	defer source.Reset(nil) // The pooled reader must not keep the body alive.
	used, _ := d.pools[c].Get().(io.Reader)
	r, err := reopen(used, c, source)
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	if err != nil {
		return err
	}
	err = out.fill(r, limit)
	// Further gzip members are read. Anything else after one, such as a cache plug-in's comment, is ignored.
	for c == gzipCoding && errors.Is(err, io.EOF) && magicOf(data[len(data)-source.Len():]) == gzipCoding {
		if _, err = reopen(r, c, source); err != nil {
			return io.ErrUnexpectedEOF
		}
		err = out.fill(r, limit)
	}
	// Raw deflate has no header or checksum, so other data can pass for a short stream by chance.
	if c == flateCoding && errors.Is(err, io.EOF) && source.Len() > maxTrailer {
		err = errDamaged
	}
	if c != brotliCoding || errors.Is(err, io.EOF) { // Reset may keep a brotli reader's unread input.
		d.pools[c].Put(r)
	}
	return err
}

// reopen returns a decompressor of source: used, or a new one if that is nil.
func reopen(used io.Reader, c coding, source io.Reader) (io.Reader, error) {
	switch r := used.(type) {
	case *gzip.Reader:
		err := r.Reset(source)
		r.Multistream(false)
		return r, err
	case *brotli.Reader:
		return r, r.Reset(source)
	case *zstd.Decoder:
		return r, r.Reset(source)
	case flate.Resetter: // zlib's reader has the same method.
		return used, r.Reset(source, nil)
	}
	switch c {
	case gzipCoding:
		return reopen(new(gzip.Reader), c, source)
	case zlibCoding:
		return zlib.NewReader(source)
	case brotliCoding:
		return brotli.NewReader(source), nil
	case zstdCoding: // With a concurrency of 1 it starts no goroutine, and so needs no closing.
		return zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
	default:
		return flate.NewReader(source), nil
	}
}
