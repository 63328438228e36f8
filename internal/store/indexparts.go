package store

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"sync"
)

// SQLite needs a second to read a million rows, and longer for each index. So a big crawl also holds its tables by
// column, as blobs in index_parts. A query reads the few columns that it needs, chooses the rows of one page in Go,
// and asks SQL only for those.

const createIndexParts = "CREATE TABLE index_parts (name TEXT NOT NULL, part INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (name, part))"

// errUnindexed makes a query go to SQL.
var errUnindexed = errors.New("not in the index")

// partWriter stores the parts of the index for several goroutines.
type partWriter struct {
	file *File
	turn sync.Mutex
}

// write stores the parts that fill adds in one transaction.
func (w *partWriter) write(ctx context.Context, fill func(add func(name string, part int, data []byte)) error) error {
	w.turn.Lock()
	defer w.turn.Unlock()
	return w.file.transact(ctx, func(tx *transaction) (err error) {
		filling := fill(func(name string, part int, data []byte) {
			if err == nil {
				_, err = tx.ExecContext(context.WithoutCancel(ctx), "INSERT INTO index_parts VALUES (?, ?, ?)", name, part, data)
			}
		})
		return errors.Join(err, filling)
	})
}

func (w *partWriter) writeNumbers(ctx context.Context, name string, numbers []uint32) error {
	return w.write(ctx, func(add func(string, int, []byte)) error {
		addNumbers(add, name, numbers)
		return nil
	})
}

// addNumbers stores a list in parts that begin with the bytes of each number. Part 0 has its length.
func addNumbers(add func(string, int, []byte), name string, numbers []uint32) {
	add(name, 0, binary.LittleEndian.AppendUint32(nil, uint32(len(numbers))))
	part := 0
	for some := range slices.Chunk(numbers, numbersInPart) {
		width := (bits.Len32(slices.Max(some)) + 7) / 8
		data := append(make([]byte, 0, 5+width*len(some)), byte(width))
		for _, n := range some {
			data = binary.LittleEndian.AppendUint32(data, n)[:len(data)+width]
		}
		part++
		// The padding lets every number be read as four bytes.
		add(name, part, append(data, 0, 0, 0, 0))
	}
}

const numbersInPart = 1 << 15

// wholePart names the part that is written last. An index without it is being made, or was left unfinished.
const wholePart = "whole"

// Indexed reports whether the file has a whole index.
func (f *File) Indexed(ctx context.Context) (has bool, err error) {
	err = f.row(ctx, "SELECT count(*) > 0 FROM sqlite_schema WHERE name = 'index_parts'").Scan(&has)
	if err == nil && has {
		err = f.row(ctx, "SELECT count(*) > 0 FROM index_parts WHERE name = ?", wholePart).Scan(&has)
	}
	return has, f.explain(err)
}

// eachPart visits the parts of a name whose numbers are from first to last. Their data does not outlast the visit.
func (f *File) eachPart(ctx context.Context, name string, first, last int, visit func(part int, data []byte) error) error {
	query := fmt.Sprintf("SELECT part, data FROM index_parts WHERE name = %s AND part BETWEEN ? AND ? ORDER BY part", quoteText(name))
	return f.scan(ctx, query, func(c *cursor) error { return visit(int(c.int(0)), c.bytes(1)) }, int64(first), int64(last))
}

// partsOf lists the numbers of a name's parts.
func (f *File) partsOf(ctx context.Context, name string) (parts []int, err error) {
	err = f.scan(ctx, "SELECT part FROM index_parts WHERE name = "+quoteText(name)+" ORDER BY part", func(c *cursor) error {
		parts = append(parts, int(c.int(0)))
		return nil
	})
	return parts, err
}

// numbers reads a list whose numbers are at most limit. It must be as long as length, unless that is negative.
func (f *File) numbers(ctx context.Context, name string, length, limit int) (numbers []uint32, err error) {
	const longest = 1 << 28
	filled := 0
	err = f.eachPart(ctx, name, 0, longest, func(part int, data []byte) error {
		if len(data) < 4 {
			return errPacking
		}
		if part == 0 {
			n := binary.LittleEndian.Uint32(data)
			if n > longest || length >= 0 && int(n) != length {
				return errPacking
			}
			numbers = make([]uint32, n)
			return nil
		}
		some := numbers[filled:min(filled+numbersInPart, len(numbers))]
		filled += len(some)
		return unpackNumbers(some, data, limit)
	})
	switch {
	case err == nil && numbers == nil:
		return nil, errUnindexed
	case err == nil && filled != len(numbers):
		return nil, f.explain(errPacking)
	}
	return numbers, err
}

func unpackNumbers(numbers []uint32, data []byte, limit int) error {
	width := int(data[0])
	if width > 4 || len(data) != 5+width*len(numbers) {
		return errPacking
	}
	mask, most := uint32(uint64(1)<<(8*width)-1), uint32(0)
	for i, at := 0, 1; i < len(numbers); i, at = i+1, at+width {
		n := binary.LittleEndian.Uint32(data[at:at+4:at+4]) & mask
		numbers[i], most = n, max(most, n)
	}
	if int64(most) > int64(limit) {
		return errPacking
	}
	return nil
}

func quoteText(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
