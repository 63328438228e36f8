package fetch

import (
	"bytes"
	"errors"
	"io"
	"net/http"

	"github.com/klauspost/compress/gzip"
)

// keepPacked takes over a compressed download as it is, if it is large and begins soundly. Any other is
// for the decoder, which knows what servers get wrong.
func (c *call) keepPacked(t *try, d *download) bool {
	if !d.wanted || d.undecided || t.Status != http.StatusOK || len(d.codings) != 1 {
		return false
	}
	packed := magicOf(d.raw.data)
	if packed == plain && d.codings[0] == brotliCoding {
		packed = brotliCoding
	}
	if packed == plain {
		return false
	}
	head := c.client.buffers.get(0)
	defer head.release()
	if c.client.decoder.unpack(head, packed, d.raw.data, drainBytes) != nil || challenger(&t.Response, head.data) != "" {
		return false
	}
	t.buffer, t.Body, t.packed = d.raw, d.raw.data, packed
	t.Transferred = int64(len(d.raw.data))
	return true
}

// Stream returns the body without its content coding. It is valid until Release.
func (r *Result) Stream() (io.Reader, error) {
	source := bytes.NewReader(r.Body)
	switch r.packed {
	case plain:
		return source, nil
	case gzipCoding:
		members, err := gzip.NewReader(source)
		return gzipMembers{members}, err
	default:
		return reopen(nil, r.packed, source)
	}
}

// gzipMembers ignores what follows the last member, as the decoder does.
type gzipMembers struct{ members io.Reader }

func (g gzipMembers) Read(p []byte) (int, error) {
	n, err := g.members.Read(p)
	if errors.Is(err, gzip.ErrHeader) {
		err = io.EOF
	}
	return n, err
}
