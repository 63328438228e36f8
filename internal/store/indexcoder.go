package store

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/klauspost/compress/s2"
	"github.com/zeebo/xxh3"
)

// maxColumnBytes bounds the memory for the different values of a column. One that has more is left to SQL.
const maxColumnBytes = 320 << 20

// coder turns a column into a code for each row: 0 for null, and else the place of its value among all that occur.
type coder struct {
	codes []uint32
	// values is indexed by code.
	values []string
	// slots is a hash table of codes, which takes a fifth of the memory of a map.
	slots []uint32
	// room holds the latest values, to spare an allocation for each.
	room  strings.Builder
	bytes int
	last  uint32
}

func newCoder(rows int) *coder {
	return &coder{codes: make([]uint32, 0, rows), values: []string{""}, slots: make([]uint32, 64)}
}

func (c *coder) overflowed() bool { return c.bytes > maxColumnBytes }

// read adds a row from a query.
func (c *coder) read(row *cursor, column int, t Type) {
	var value []byte
	var number [8]byte
	if !t.isNumber() {
		value = row.bytes(column)
	} else if !row.null(column) {
		value = appendNumber(number[:0], row.float(column))
	}
	var code uint32
	if value != nil || !t.isNumber() && !row.null(column) {
		code = c.codeOf(value)
	}
	c.codes = append(c.codes, code)
}

func (c *coder) codeOf(value []byte) uint32 {
	if c.last != 0 && c.values[c.last] == string(value) || c.overflowed() {
		return c.last
	}
	mask := uint64(len(c.slots) - 1)
	at := xxh3.Hash(value) & mask
	for ; c.slots[at] != 0; at = (at + 1) & mask {
		if c.last = c.slots[at]; c.values[c.last] == string(value) {
			return c.last
		}
	}
	if c.room.Cap()-c.room.Len() < len(value) {
		c.room.Reset()
		c.room.Grow(max(len(value), min(c.bytes, 1<<20)))
	}
	c.room.Write(value)
	c.last, c.bytes = uint32(len(c.values)), c.bytes+len(value)
	c.slots[at], c.values = c.last, append(c.values, c.room.String()[c.room.Len()-len(value):])
	if 2*len(c.values) > len(c.slots) {
		c.grow()
	}
	return c.last
}

func (c *coder) grow() {
	c.slots = make([]uint32, 4*len(c.slots))
	mask := uint64(len(c.slots) - 1)
	for code, value := range c.values[1:] {
		at := xxh3.HashString(value) & mask
		for c.slots[at] != 0 {
			at = (at + 1) & mask
		}
		c.slots[at] = uint32(code + 1)
	}
}

// sortKey is a value's code with eight of its bytes, by which it is sorted without a look at the value.
type sortKey struct {
	bytes uint64
	code  uint32
}

// sort makes the codes rise with their values. No more rows can be added.
func (c *coder) sort() {
	c.slots = nil
	keys := make([]sortKey, len(c.values)-1)
	for i := range keys {
		keys[i].code = uint32(i + 1)
	}
	c.sortFrom(keys, 0)
	values, ranks := make([]string, len(c.values)), make([]uint32, len(c.values))
	for i, key := range keys {
		values[i+1], ranks[key.code] = c.values[key.code], uint32(i+1)
	}
	for row, code := range c.codes {
		c.codes[row] = ranks[code]
	}
	c.values = values
}

// sortFrom sorts values that are the same up to a depth.
func (c *coder) sortFrom(keys []sortKey, depth int) {
	const few, deepest = 8, 256
	if len(keys) <= few || depth > deepest {
		slices.SortFunc(keys, func(a, b sortKey) int { return strings.Compare(c.values[a.code], c.values[b.code]) })
		return
	}
	for i, key := range keys {
		var next [8]byte
		value := c.values[key.code]
		copy(next[:], value[min(depth, len(value)):])
		keys[i].bytes = binary.BigEndian.Uint64(next[:])
	}
	slices.SortFunc(keys, func(a, b sortKey) int { return cmp.Compare(a.bytes, b.bytes) })
	for len(keys) > 0 {
		same := 1
		for same < len(keys) && keys[same].bytes == keys[0].bytes {
			same++
		}
		c.sortFrom(keys[:same], depth+8)
		keys = keys[same:]
	}
}

// write stores the codes and values. A block's part is the code of its first value. Texts are also stored in lower
// case and uncompressed, to be searched.
func (c *coder) write(ctx context.Context, w *partWriter, name string, searchable bool) error {
	return w.write(ctx, func(add func(string, int, []byte)) error {
		addNumbers(add, name+"/size", []uint32{uint32(len(c.values) - 1)})
		addNumbers(add, name+"/codes", c.codes)
		var plain, folded textBlock
		for code := 1; code < len(c.values); code++ {
			if plain.add(c.values[code]); searchable {
				folded.add(strings.ToLower(c.values[code]))
			}
			if !plain.full() && code+1 < len(c.values) {
				continue
			}
			first := code + 1 - plain.len()
			if add(name+"/values", first, s2.Encode(nil, plain.drain())); searchable {
				add(name+"/folded", first, folded.drain())
			}
		}
		return nil
	})
}

func (t Type) isNumber() bool { return t == Integer || t == Real || t == Boolean }

// appendNumber writes a number so that the bytes sort as the numbers do.
func appendNumber(b []byte, number float64) []byte {
	if number < 0 {
		return binary.BigEndian.AppendUint64(b, ^math.Float64bits(number))
	}
	return binary.BigEndian.AppendUint64(b, math.Float64bits(number)|1<<63)
}

func numberOf(b []byte) float64 {
	if len(b) != 8 {
		return 0
	}
	n := binary.BigEndian.Uint64(b)
	if n>>63 == 0 {
		return math.Float64frombits(^n)
	}
	return math.Float64frombits(n &^ (1 << 63))
}
