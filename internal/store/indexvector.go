package store

import (
	"context"
	"sort"
	"unicode/utf8"

	"github.com/klauspost/compress/s2"
)

// vector is a column of the index. Each row has a code: 0 for null, or from 1 to size, rising with the value.
type vector struct {
	codes []uint32
	size  int
	// name is that of its parts in file. It is empty for a column that depends on the lens, which has one block.
	file *File
	name string
	// firsts has the first code of each block of values, and blocks those that were read.
	firsts []int
	blocks map[int]textBlock
	// err is the first failure to read one. Values are then empty.
	err error
}

func (f *File) vector(ctx context.Context, name string, rows int) (*vector, error) {
	size, err := f.numbers(ctx, name+"/size", 1, maxKey)
	if err != nil {
		return nil, err
	}
	v := &vector{size: int(size[0]), file: f, name: name, blocks: map[int]textBlock{}}
	if v.codes, err = f.numbers(ctx, name+"/codes", rows, v.size); err != nil {
		return nil, err
	}
	v.firsts, err = f.partsOf(ctx, name+"/values")
	return v, err
}

// vectorOf makes a column whose codes are places in a list of different texts. The first stands for null.
func vectorOf(codes []uint32, texts []string) *vector {
	c := coder{codes: codes, values: texts}
	c.sort()
	var b textBlock
	for _, text := range c.values[1:] {
		b.add(text)
	}
	return &vector{codes: codes, size: b.len(), firsts: []int{1}, blocks: map[int]textBlock{1: b}}
}

// value returns what a code stands for.
func (v *vector) value(ctx context.Context, code int) []byte {
	at := sort.SearchInts(v.firsts, code+1) - 1
	if code == 0 || v.err != nil {
		return nil
	}
	if at >= 0 {
		if first := v.firsts[at]; code-first < v.block(ctx, first).len() {
			return v.blocks[first].at(code - first)
		}
	}
	if v.err == nil {
		v.err = v.file.explain(errPacking)
	}
	return nil
}

func (v *vector) block(ctx context.Context, first int) textBlock {
	const kept = 64
	if b, read := v.blocks[first]; read {
		return b
	}
	if len(v.blocks) == kept {
		clear(v.blocks)
	}
	v.err = v.file.eachPart(ctx, v.name+"/values", first, first, func(_ int, data []byte) error {
		if size, err := s2.DecodedLen(data); err != nil || size > 2*maxColumnBytes {
			return errPacking
		}
		packed, err := s2.Decode(nil, data)
		if err != nil {
			return errPacking
		}
		v.blocks[first], err = unpackBlock(packed)
		return err
	})
	return v.blocks[first]
}

// numbers returns the values of a column of numbers by code.
func (v *vector) numbers(ctx context.Context) []float64 {
	numbers := make([]float64, v.size+1)
	for code := range numbers {
		numbers[code] = numberOf(v.value(ctx, code))
	}
	return numbers
}

// from returns the first code whose value is at least a key.
func (v *vector) from(ctx context.Context, key string) int {
	return 1 + sort.Search(v.size, func(i int) bool { return string(v.value(ctx, i+1)) >= key })
}

// passing says by code whether a condition holds. Only what it says of the codes of some rows counts.
func (v *vector) passing(ctx context.Context, c condition, rows []uint32) ([]bool, error) {
	passes := make([]bool, v.size+1)
	key, _ := c.value.(string)
	if number, ok := c.value.(float64); ok {
		key = string(appendNumber(nil, number))
	}
	if c.op == Empty || c.op == Set {
		if key, passes[0] = "", true; c.column.Type == List {
			key = "[]"
		}
	}
	if c.op == Has || c.op == Lacks {
		v.containing(ctx, c.column.Type, key, rows, passes)
	} else {
		for code, end := v.span(ctx, c.op, key); code < end; code++ {
			passes[code] = true
		}
	}
	if c.op == Ne || c.op == Lacks || c.op == Set {
		for code := range passes {
			passes[code] = !passes[code]
		}
	}
	return passes, v.err
}

// span returns the codes that compare with a key as an operator asks, or that equal it.
func (v *vector) span(ctx context.Context, op Op, key string) (first, end int) {
	at, after := v.from(ctx, key), v.from(ctx, key+"\x00")
	switch op {
	case Lt:
		return 1, at
	case Le:
		return 1, after
	case Gt:
		return after, v.size + 1
	case Ge:
		return at, v.size + 1
	case Starts:
		return at, v.from(ctx, key+string(utf8.MaxRune))
	default:
		return at, after
	}
}

// place returns where a code sorts, from 0 to size. Null is last either way.
func (v *vector) place(code uint32, descending bool) int {
	switch {
	case code == 0:
		return v.size
	case descending:
		return v.size - int(code)
	default:
		return int(code) - 1
	}
}

// window sorts rows by counting, keeping the order of equals, and returns up to limit of them from an offset.
func (v *vector) window(rows []uint32, descending bool, offset, limit int) []uint32 {
	next := make([]uint32, v.size+2)
	for _, row := range rows {
		next[v.place(v.codes[row], descending)+1]++
	}
	for i := range v.size {
		next[i+1] += next[i]
	}
	shown := make([]uint32, max(min(limit, len(rows)-offset), 0))
	for _, row := range rows {
		place := v.place(v.codes[row], descending)
		if at := int(next[place]) - offset; uint(at) < uint(len(shown)) {
			shown[at] = row
		}
		next[place]++
	}
	return shown
}
