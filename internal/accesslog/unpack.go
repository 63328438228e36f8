package accesslog

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/crawlgauge/crawlgauge/internal/textfile"
)

const (
	// maxLayers allows for a compressed log that a download or a second rotation has compressed again.
	maxLayers = 3
	// maxWindow is what the zstd command itself unpacks without being told to.
	maxWindow = 128 << 20
	readBytes = 64 << 10

	byteOrderMark = "\ufeff"
)

// brokenError is compressed data that ends early or is damaged.
type brokenError struct{ cause error }

func (e *brokenError) Error() string {
	return "the compressed data is cut off or damaged (" + e.cause.Error() + "); copy the file again"
}

// unpack returns an input's text in UTF-8, and a function that frees the decompressors.
func unpack(raw *countingReader) (text io.Reader, release func(), err error) {
	r := bufio.NewReaderSize(raw, readBytes)
	var decoders []*zstd.Decoder
	release = func() {
		for _, d := range decoders {
			d.Close()
		}
	}
	for layer := 0; ; layer++ {
		head, err := r.Peek(4)
		if err == nil || errors.Is(err, io.EOF) {
			err = refuseKind(head)
		}
		var inner io.Reader
		switch {
		case err != nil:
		case layer < maxLayers && bytes.HasPrefix(head, []byte("\x1f\x8b")):
			if inner, err = gzip.NewReader(r); err != nil {
				err = &brokenError{err}
			}
		case layer < maxLayers && isZstd(head):
			var d *zstd.Decoder
			if d, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow)); err == nil {
				inner, decoders = d, append(decoders, d)
			}
		default:
			return decode(r, head), release, nil
		}
		if err != nil {
			release()
			return nil, nil, err
		}
		r = bufio.NewReaderSize(&unpacked{r: inner, raw: raw}, readBytes)
	}
}

// isZstd knows a frame, and the skippable frame with which pzstd starts (RFC 8878 §3.1).
func isZstd(head []byte) bool {
	return string(head) == "\x28\xb5\x2f\xfd" || len(head) == 4 && head[0]&0xf0 == 0x50 && string(head[1:]) == "\x2a\x4d\x18"
}

func refuseKind(head []byte) error {
	for magic, name := range map[string]string{"PK\x03\x04": "zip", "BZh": "bzip2", "\xfd7zX": "xz", "7z\xbc\xaf": "7z"} {
		if bytes.HasPrefix(head, []byte(magic)) {
			return &kindError{"it is packed with " + name + "; unpack it first (gzip and zstd are read as they are)"}
		}
	}
	if textfile.IsDocument(head) {
		return &kindError{"it is a formatted document; use the server's own file, or save it as plain text"}
	}
	return nil
}

// kindError is a kind of file that is not read.
type kindError struct{ advice string }

func (e *kindError) Error() string { return e.advice }

// decode turns UTF-16, which PowerShell's ">" writes, into UTF-8. Without a byte order mark it shows by the
// zeros beside its first ASCII characters.
func decode(r *bufio.Reader, head []byte) io.Reader {
	if len(head) < 4 {
		return r
	}
	var order unicode.Endianness
	switch mark := string(head[:2]); {
	case mark == "\xff\xfe", head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0:
		order = unicode.LittleEndian
	case mark == "\xfe\xff", head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0:
		order = unicode.BigEndian
	case string(head[:3]) == byteOrderMark:
		_, _ = r.Discard(len(byteOrderMark)) // It is in the buffer.
		return r
	default:
		return r
	}
	return transform.NewReader(r, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
}

// unpacked tells a decompressor's complaints from the failures of the file under it, and repeats them, since
// a look ahead may swallow the first.
type unpacked struct {
	r   io.Reader
	raw *countingReader
	err error
}

func (u *unpacked) Read(p []byte) (n int, err error) {
	if u.err != nil {
		return 0, u.err
	}
	n, u.err = u.r.Read(p)
	if u.err != nil && !errors.Is(u.err, io.EOF) && !u.raw.failed {
		u.err = &brokenError{u.err}
	}
	return n, u.err
}

type countingReader struct {
	r      io.Reader
	n      int64
	failed bool
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.n += int64(n)
	c.failed = c.failed || err != nil && !errors.Is(err, io.EOF)
	return n, err
}
