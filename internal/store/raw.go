package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"reflect"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// rawStatement is run by SQLite's own calls, for what reads or writes a whole table. database/sql and the driver
// allocate for every value, which takes longer than the statement does.
type rawStatement struct {
	tls      *libc.TLS
	db, stmt uintptr
}

// sqliteError is a failure of a call that did not go through the driver.
type sqliteError struct {
	code    int
	message string
}

func (e *sqliteError) Error() string { return fmt.Sprintf("%s (%d)", e.message, e.code) }

// Code returns SQLite's extended result code.
func (e *sqliteError) Code() int { return e.code }

// handleOf finds the sqlite3 pointer that the driver keeps to itself.
func handleOf(driverConn any) (reflect.Value, error) {
	handle := reflect.ValueOf(driverConn).Elem().FieldByName("db")
	if handle.Kind() != reflect.Uintptr {
		return handle, errors.New("this build's SQLite driver hides its connection; build with the version in go.mod")
	}
	return handle, nil
}

// takeConn returns a connection and its sqlite3 pointer, which holds until the connection is closed.
func takeConn(ctx context.Context, db *sql.DB) (conn *sql.Conn, handle uintptr, err error) {
	if conn, err = db.Conn(ctx); err != nil {
		return nil, 0, err
	}
	err = conn.Raw(func(driverConn any) error {
		field, err := handleOf(driverConn)
		if err == nil {
			handle = uintptr(field.Uint())
		}
		return err
	})
	if err != nil {
		return nil, 0, errors.Join(err, conn.Close())
	}
	return conn, handle, nil
}

// prepare compiles a statement in place of the one before.
func (s *rawStatement) prepare(query string) error {
	s.finalize()
	text, err := libc.CString(query)
	if err != nil {
		return err
	}
	defer libc.Xfree(s.tls, text)
	const pointerSize = 8
	out := s.tls.Alloc(pointerSize)
	defer s.tls.Free(pointerSize)
	if code := sqlite3.Xsqlite3_prepare_v2(s.tls, s.db, text, -1, out, 0); code != sqlite3.SQLITE_OK {
		return s.failure(code)
	}
	s.stmt = libc.AtomicLoadPUintptr(out)
	return nil
}

func (s *rawStatement) failure(code int32) error {
	if code&0xff == sqlite3.SQLITE_CORRUPT {
		return errPacking
	}
	return &sqliteError{int(code), libc.GoString(sqlite3.Xsqlite3_errmsg(s.tls, s.db))}
}

func (s *rawStatement) finalize() {
	sqlite3.Xsqlite3_finalize(s.tls, s.stmt)
	s.stmt = 0
}

// transaction can also run raw statements.
type transaction struct {
	*sql.Tx
	tls    *libc.TLS
	handle uintptr
}

// transact runs change in a transaction.
func (f *File) transact(ctx context.Context, change func(*transaction) error) error {
	conn, handle, err := takeConn(ctx, f.db)
	if err != nil {
		return f.explain(err)
	}
	defer func() { _ = conn.Close() }()
	tx := &transaction{tls: libc.NewTLS(), handle: handle}
	defer tx.tls.Close()
	// The cache should hold a whole batch. Connections that only scan are quicker with SQLite's small one.
	if _, err := conn.ExecContext(ctx, "PRAGMA cache_size(-8192)"); err != nil {
		return f.explain(err)
	}
	// With ctx, database/sql would roll back from another goroutine, under a raw statement's feet.
	if tx.Tx, err = conn.BeginTx(context.WithoutCancel(ctx), nil); err != nil {
		return f.explain(err)
	}
	// Closing conn waits for the transaction, so a panic must end it too.
	defer func() { _ = tx.Rollback() }()
	if err := change(tx); err != nil || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), f.explain(err))
	}
	return f.explain(tx.Commit())
}
