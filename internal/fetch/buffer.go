package fetch

import (
	"io"
	"strconv"
	"sync"
)

const (
	minBuffer = 32 << 10
	// maxPooled keeps one huge body from pinning its memory for the rest of the crawl.
	maxPooled = 4 << 20
	// maxTrusted is the most that is set aside on the word of a Content-Length.
	maxTrusted = 16 << 20
)

// buffers is a pool of bodies.
type buffers struct{ pool sync.Pool }

type buffer struct {
	data  []byte
	owner *buffers
}

func (p *buffers) get() *buffer {
	if b, ok := p.pool.Get().(*buffer); ok {
		return b
	}
	return &buffer{owner: p}
}

// release accepts nil.
func (b *buffer) release() {
	if b != nil && cap(b.data) <= maxPooled {
		b.data = b.data[:0]
		b.owner.pool.Put(b)
	}
}

// reserve makes room for n bytes in all.
func (b *buffer) reserve(n int64) {
	if n > int64(cap(b.data)) {
		b.data = append(make([]byte, 0, max(n, minBuffer)), b.data...)
	}
}

// fill reads until the buffer holds more than limit bytes, giving nil, or r fails or ends, giving its
// error. It never holds more than limit+1.
func (b *buffer) fill(r io.Reader, limit int64) error {
	for int64(len(b.data)) <= limit {
		if len(b.data) == cap(b.data) {
			b.reserve(min(2*int64(cap(b.data)), limit) + 1)
		}
		n, err := r.Read(b.data[len(b.data) : min(int64(cap(b.data))-1, limit)+1])
		b.data = b.data[:len(b.data)+n]
		if err != nil {
			return err
		}
	}
	return nil
}

// cut drops what lies beyond limit, and reports whether there was any.
func (b *buffer) cut(limit int64) bool {
	if int64(len(b.data)) <= limit {
		return false
	}
	b.data = b.data[:limit]
	return true
}

// size writes a limit in the units of --max-body, where 1 MB is 1024 KB.
func size(n int64) string {
	for _, unit := range []struct {
		bytes int64
		name  string
	}{{1 << 20, " MB"}, {1 << 10, " KB"}} {
		if n%unit.bytes == 0 {
			return strconv.FormatInt(n/unit.bytes, 10) + unit.name
		}
	}
	return strconv.FormatInt(n, 10) + " bytes"
}
