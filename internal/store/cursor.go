package store

import (
	"context"
	"database/sql"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// cursor steps through a query that reads a whole table.
type cursor struct {
	rawStatement
	conn  *sql.Conn
	steps int
	// err is why next returned false, unless the rows had ended.
	err error
}

// openCursor prepares a query on a connection that it keeps until it is closed.
func openCursor(ctx context.Context, db *sql.DB, query string) (*cursor, error) {
	conn, handle, err := takeConn(ctx, db)
	if err != nil {
		return nil, err
	}
	c := &cursor{rawStatement: rawStatement{tls: libc.NewTLS(), db: handle}, conn: conn}
	if err := c.prepare(query); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c *cursor) close() {
	c.finalize()
	c.tls.Close()
	_ = c.conn.Close() // It only read.
}

// restart begins the query again, with values for its placeholders.
func (c *cursor) restart(args ...int64) {
	sqlite3.Xsqlite3_reset(c.tls, c.stmt)
	for i, arg := range args {
		sqlite3.Xsqlite3_bind_int64(c.tls, c.stmt, int32(i+1), arg)
	}
}

// next moves to the next row, and reports whether there is one. It must not be called again after the last.
func (c *cursor) next(ctx context.Context) bool {
	if c.steps++; c.err == nil && c.steps%64 == 1 {
		c.err = ctx.Err()
	}
	if c.err != nil {
		return false
	}
	code := sqlite3.Xsqlite3_step(c.tls, c.stmt)
	if code != sqlite3.SQLITE_ROW && code != sqlite3.SQLITE_DONE {
		c.err = c.failure(code)
	}
	return code == sqlite3.SQLITE_ROW
}

func (c *cursor) null(column int) bool {
	return sqlite3.Xsqlite3_column_type(c.tls, c.stmt, int32(column)) == sqlite3.SQLITE_NULL
}

// int gives 0 for null, as float does.
func (c *cursor) int(column int) int64 {
	return sqlite3.Xsqlite3_column_int64(c.tls, c.stmt, int32(column))
}

// optionalInt gives -1 for null.
func (c *cursor) optionalInt(column int) int64 {
	value := c.int(column)
	if value == 0 && c.null(column) {
		return -1
	}
	return value
}

func (c *cursor) float(column int) float64 {
	return sqlite3.Xsqlite3_column_double(c.tls, c.stmt, int32(column))
}

// bytes returns a text or blob in SQLite's memory, which is gone at the next row. It is nil if null or empty.
func (c *cursor) bytes(column int) []byte {
	at := sqlite3.Xsqlite3_column_blob(c.tls, c.stmt, int32(column))
	if at == 0 {
		return nil
	}
	return libc.GoBytes(at, int(sqlite3.Xsqlite3_column_bytes(c.tls, c.stmt, int32(column))))
}

func (c *cursor) text(column int) string { return string(c.bytes(column)) }

// scan is a quicker each, for queries whose first row comes soon.
func (f *File) scan(ctx context.Context, query string, visit func(*cursor) error, args ...int64) error {
	return f.explain(scanOn(ctx, f.db, query, visit, args...))
}

func scanOn(ctx context.Context, db *sql.DB, query string, visit func(*cursor) error, args ...int64) error {
	c, err := openCursor(ctx, db, query)
	if err != nil {
		return err
	}
	defer c.close()
	for c.restart(args...); c.next(ctx); {
		if err := visit(c); err != nil {
			return err
		}
	}
	return c.err
}

// vocabulary shares one string among the rows that have the same one of a few words.
type vocabulary []string

func (v *vocabulary) of(word []byte) string {
	const most = 32
	if len(word) == 0 {
		return ""
	}
	for _, known := range *v {
		if known == string(word) {
			return known
		}
	}
	if len(*v) == most {
		return string(word)
	}
	*v = append(*v, string(word))
	return (*v)[len(*v)-1]
}
