package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"
)

// These errors follow the file's name in a sentence.
var (
	ErrExists   = errors.New("exists already and a crawl file is never overwritten; choose another name, or continue it with crawlgauge resume")
	ErrNotCrawl = errors.New("is not a crawl file; give a file made by crawlgauge crawl, or an id from crawlgauge list")
	ErrDamaged  = errors.New("is damaged or incomplete; copy it again from where it came from, or crawl again")
	ErrBusy     = errors.New("is in use by another crawlgauge; wait for it to end, or stop it")
	ErrFull     = errors.New("cannot grow because the disk is full; free some space")
	ErrReadOnly = errors.New("cannot be opened or written; check the permissions of the file and its folder")
)

// errPacking reports a blob that was not written by this package.
var errPacking = errors.New("malformed blob")

// isMisshapen reports whether a value, row or table is not as it was written. Neither database/sql nor SQLite
// has a code for that.
func isMisshapen(err error) bool {
	return errors.Is(err, sql.ErrNoRows) || slices.ContainsFunc([]string{"sql: Scan error", "no such table: ", "no such column: ", "malformed JSON"},
		func(words string) bool { return strings.Contains(err.Error(), words) })
}

// coded is an error of SQLite, from the driver or from a cursor.
type coded interface {
	error
	Code() int
}

// explain turns SQLite's codes into a cause and a next step.
func (f *File) explain(err error) error {
	switch {
	case err == nil || errors.Is(err, ErrDamaged):
		return err
	case errors.Is(err, errPacking):
		return fmt.Errorf("%s %w", f.path, ErrDamaged)
	case isMisshapen(err):
		return fmt.Errorf("%s %w (%w)", f.path, ErrDamaged, err)
	}
	failure, ok := errors.AsType[coded](err)
	if !ok {
		return err
	}
	// The low byte is the primary result code.
	switch code := failure.Code(); code & 0xff {
	case sqlite3.SQLITE_FULL:
		err = ErrFull
	case sqlite3.SQLITE_IOERR:
		// A quota or a file size limit shows as a failed write.
		if code != sqlite3.SQLITE_IOERR_WRITE && code != sqlite3.SQLITE_IOERR_SHMSIZE && code != sqlite3.SQLITE_IOERR_TRUNCATE {
			return fmt.Errorf("%s: %w; check the disk", f.path, err)
		}
		err = ErrFull
	case sqlite3.SQLITE_NOTADB:
		err = ErrNotCrawl
	case sqlite3.SQLITE_CORRUPT:
		err = ErrDamaged
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
		err = ErrBusy
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		err = ErrReadOnly
	default:
		return fmt.Errorf("%s: %w", f.path, err)
	}
	return fmt.Errorf("%s %w", f.path, err)
}

// checkWhole refuses a file that ends within a page, whose rest SQLite would read as zeros. Beside a log that
// is no fault: a full disk leaves it so, and the log has the page.
func (f *File) checkWhole(ctx context.Context) error {
	var pageSize int64
	if err := f.db.QueryRowContext(ctx, "PRAGMA page_size").Scan(&pageSize); err != nil {
		return f.explain(err)
	}
	path, err := filepath.EvalSymlinks(f.path)
	if err != nil {
		return err
	}
	_, noLog := os.Stat(path + "-wal")
	stat, err := os.Stat(path)
	if err == nil && noLog != nil && stat.Size()%pageSize != 0 {
		return f.explain(errPacking)
	}
	return err
}
