package fetch

import (
	"io"
	"math/bits"
	"strconv"
	"sync"
)

const (
	minBuffer = 32 << 10
	// Pooled buffers double in size from minBuffer, up to 8 MB. The last size holds all that the default limit
	// lets through.
	doublings = 9
	maxPooled = 17 << 20
	// A body that outgrows leapFrom goes straight to the last size, so that a site of endless bodies leaves no
	// trail of outgrown buffers.
	leapFrom = 4 << 20
	// maxTrusted is the most that is set aside on the word of a Content-Length.
	maxTrusted = 16 << 20
)

// buffers has a pool of bodies for each size. With a single pool, every buffer would grow to the largest page.
type buffers struct{ pools [doublings + 1]sync.Pool }

type buffer struct {
	data  []byte
	owner *buffers
}

// sizeClass numbers the smallest pooled size that holds n bytes.
func sizeClass(n int64) int { return min(bits.Len64(uint64(max(n, 1)-1)/minBuffer), doublings) }

// get returns an empty buffer with room for n bytes.
func (p *buffers) get(n int64) *buffer {
	if n <= maxPooled {
		class := sizeClass(n)
		if b, ok := p.pools[class].Get().(*buffer); ok {
			return b
		}
		if n = maxPooled; class < doublings {
			n = minBuffer << class
		}
	}
	return &buffer{data: make([]byte, 0, n), owner: p}
}

// release accepts nil.
func (b *buffer) release() {
	if b != nil && cap(b.data) <= maxPooled {
		b.data = b.data[:0]
		b.owner.pools[sizeClass(int64(cap(b.data)))].Put(b)
	}
}

// reserve makes room for n bytes in all.
func (b *buffer) reserve(n int64) {
	if n > int64(cap(b.data)) {
		other := b.owner.get(n)
		b.data, other.data = append(other.data, b.data...), b.data
		other.release()
	}
}

// fill reads until the buffer holds more than limit bytes, giving nil, or r fails or ends, giving its
// error. It never holds more than limit+1.
func (b *buffer) fill(r io.Reader, limit int64) error {
	for int64(len(b.data)) <= limit {
		if len(b.data) == cap(b.data) {
			next := 2 * int64(cap(b.data))
			if cap(b.data) >= leapFrom {
				next = max(next, maxPooled)
			}
			b.reserve(min(next-1, limit) + 1)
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
