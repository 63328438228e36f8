package store

import (
	"context"
	"errors"
	"sync"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// InterruptWith makes the reader's query fail as soon as ctx ends, until stop is called. From then on the
// reader runs one query at a time.
//
// The driver watches a context only until a query's first row, so one that spins after that would never end.
// It does not offer sqlite3_interrupt either, hence the look at its private handle.
func (r *Reader) InterruptWith(ctx context.Context) (stop func() bool, err error) {
	r.db.SetMaxOpenConns(1)
	conn, err := r.db.Conn(ctx)
	if err != nil {
		return nil, r.file.explain(err)
	}
	defer func() { _ = conn.Close() }()
	err = conn.Raw(func(driverConn any) error {
		handle, err := handleOf(driverConn)
		lock, locks := driverConn.(sync.Locker)
		if err != nil || !locks {
			return errors.New("this build's SQLite driver cannot interrupt a query; build with the version in go.mod")
		}
		stop = context.AfterFunc(ctx, func() {
			// Closing holds the lock and clears the handle.
			lock.Lock()
			defer lock.Unlock()
			if db := uintptr(handle.Uint()); db != 0 {
				tls := libc.NewTLS()
				defer tls.Close()
				sqlite3.Xsqlite3_interrupt(tls, db)
			}
		})
		return nil
	})
	return stop, err
}
