package store

import (
	"errors"
	"fmt"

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

// coded is an error of SQLite, from the driver or from a cursor.
type coded interface {
	error
	Code() int
}

// explain turns SQLite's codes into a cause and a next step.
func (f *File) explain(err error) error {
	if errors.Is(err, errPacking) {
		return fmt.Errorf("%s %w", f.path, ErrDamaged)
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
