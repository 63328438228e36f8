package store

import (
	"context"
	"iter"
	"strings"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// rowsAtOnce is how many rows one statement inserts. Running a statement costs as much as a small row.
const rowsAtOnce = 16

// insert adds a row for each item, whose values fill gives in the order of the table's columns.
//
// For a statement of several rows that may abort, SQLite first copies each page it changes to a temporary file.
// OR FAIL spares that, and an error rolls the transaction back anyway.
func insert[T any](ctx context.Context, tx *transaction, table string, items iter.Seq[T], fill func(T, *cells)) error {
	return putRows(ctx, tx, "INSERT OR FAIL INTO "+table, rowsAtOnce, items, fill)
}

// replace is insert for rows that take the place of those with their key. It goes row by row, as it may abort.
func replace[T any](ctx context.Context, tx *transaction, table string, items iter.Seq[T], fill func(T, *cells)) error {
	return putRows(ctx, tx, "INSERT OR REPLACE INTO "+table, 1, items, fill)
}

func putRows[T any](ctx context.Context, tx *transaction, start string, atOnce int, items iter.Seq[T], fill func(T, *cells)) error {
	values, s := &cells{tls: tx.tls}, &rawStatement{tls: tx.tls, db: tx.handle}
	defer values.free()
	defer s.finalize()
	rows, preparedFor := 0, 0
	flush := func() error {
		if rows != preparedFor {
			row := "(?" + strings.Repeat(", ?", len(values.list)/rows-1) + ")"
			if err := s.prepare(start + " VALUES " + row + strings.Repeat(", "+row, rows-1)); err != nil {
				return err
			}
		}
		preparedFor, rows = rows, 0
		if err := values.drainInto(s); err != nil {
			return err
		}
		return ctx.Err()
	}
	for item := range items {
		fill(item, values)
		if rows++; rows == atOnce {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	if rows == 0 {
		return nil
	}
	return flush()
}

// cells collects the values for one statement. Texts and blobs are copied at once, to where SQLite can read them.
type cells struct {
	list []cell
	tls  *libc.TLS
	// room is C memory of a size, of which some is used.
	room       uintptr
	size, used int
	noMemory   bool
}

type cell struct {
	// kind is one of SQLite's types. The number of a text or blob is where it starts in the room.
	kind, length int32
	number       int64
	real         float64
}

func (c *cells) add(value cell) *cells {
	c.list = append(c.list, value)
	return c
}

func (c *cells) int(n int64) *cells { return c.add(cell{kind: sqlite3.SQLITE_INTEGER, number: n}) }

func (c *cells) float(x float64) *cells { return c.add(cell{kind: sqlite3.SQLITE_FLOAT, real: x}) }

func (c *cells) bool(b bool) *cells { return c.int(oneIf(b)) }

func (c *cells) text(s string) *cells {
	copy(c.reserve(sqlite3.SQLITE_TEXT, len(s)), s)
	return c
}

// blob stores nil as null.
func (c *cells) blob(b []byte) *cells {
	copy(c.reserve(sqlite3.SQLITE_BLOB, len(b)), b)
	return c.when(b != nil)
}

// when makes the last value null unless it is known.
func (c *cells) when(known bool) *cells {
	if !known {
		c.list[len(c.list)-1].kind = sqlite3.SQLITE_NULL
	}
	return c
}

// someInt and someText store a zero value as null.
func (c *cells) someInt(n int64) *cells { return c.int(n).when(n != 0) }

func (c *cells) someText(s string) *cells { return c.text(s).when(s != "") }

// reserve adds a text or blob, and returns its bytes to be filled in.
func (c *cells) reserve(kind int32, length int) []byte {
	const leastRoom = 4 << 10
	c.add(cell{kind: kind, length: int32(length), number: int64(c.used)})
	// An empty value needs an address too, or SQLite would take it for null.
	if c.used+length >= c.size {
		size := max(leastRoom, 2*c.used+length+1)
		room := libc.Xrealloc(c.tls, c.room, libc.Tsize_t(size))
		if c.noMemory = c.noMemory || room == 0; room == 0 {
			return nil
		}
		c.room, c.size = room, size
	}
	c.used += length
	return libc.GoBytes(c.room+uintptr(c.used-length), length)
}

func (c *cells) free() { libc.Xfree(c.tls, c.room) }

// drainInto runs a statement with the values, and forgets them.
func (c *cells) drainInto(s *rawStatement) error {
	if c.noMemory {
		return &sqliteError{sqlite3.SQLITE_NOMEM, "out of memory"}
	}
	for i, value := range c.list {
		var code int32
		switch place, at := int32(i+1), c.room+uintptr(value.number); value.kind {
		case sqlite3.SQLITE_INTEGER:
			code = sqlite3.Xsqlite3_bind_int64(s.tls, s.stmt, place, value.number)
		case sqlite3.SQLITE_FLOAT:
			code = sqlite3.Xsqlite3_bind_double(s.tls, s.stmt, place, value.real)
		case sqlite3.SQLITE_TEXT:
			code = sqlite3.Xsqlite3_bind_text(s.tls, s.stmt, place, at, value.length, 0)
		case sqlite3.SQLITE_BLOB:
			code = sqlite3.Xsqlite3_bind_blob(s.tls, s.stmt, place, at, value.length, 0)
		default:
			code = sqlite3.Xsqlite3_bind_null(s.tls, s.stmt, place)
		}
		if code != sqlite3.SQLITE_OK {
			return s.failure(code)
		}
	}
	c.list, c.used = c.list[:0], 0
	defer sqlite3.Xsqlite3_reset(s.tls, s.stmt)
	if code := sqlite3.Xsqlite3_step(s.tls, s.stmt); code != sqlite3.SQLITE_DONE {
		return s.failure(code)
	}
	return nil
}
