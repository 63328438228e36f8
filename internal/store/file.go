// Package store is the crawl file: one SQLite database, its schema and all of its SQL.
package store

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
)

const (
	// applicationID spells "CRGG" in the file's header.
	applicationID = 0x43524747
	// formatVersion rises when a release can no longer write what the one before could read.
	formatVersion = 1
)

//go:embed schema.sql
var schema string

// File is an open crawl file.
type File struct {
	path string
	db   *sql.DB
	// lock is nil when the file is only read.
	lock *lock
	// prepared holds statements by their SQL. Closing db closes them.
	prepared sync.Map
	// readers holds those that Browse keeps, by their lens.
	readers sync.Map
	// folding counts the calls of FoldLog that are under way.
	folding sync.WaitGroup
}

// Create makes a new crawl file and opens it for writing. It never replaces a file.
func Create(ctx context.Context, path string, info Info) (*File, error) {
	l, err := takeLock(path)
	if err != nil {
		return nil, err
	}
	if err := create(ctx, path, info); err != nil {
		l.release()
		return nil, err
	}
	return openLocked(ctx, path, l)
}

// create builds the file under another name, so that a crash leaves either no crawl file or a whole one.
func create(ctx context.Context, path string, info Info) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s %w", path, ErrExists)
	}
	draft := path + "-new"
	// A log left by a deleted file of this name would be replayed into the new one.
	for _, stale := range append(companions(path), draft) {
		_ = os.Remove(stale)
	}
	defer func() { _ = os.Remove(draft) }()
	f := &File{path: path, db: connect(draft, "rwc", "page_size(16384)", "journal_mode(OFF)", "synchronous(OFF)")}
	_, err := f.db.ExecContext(ctx, fmt.Sprintf("BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d; %s COMMIT",
		applicationID, formatVersion, schema))
	if err == nil {
		err = f.insertInfo(ctx, info)
	}
	if err == nil {
		// Here this needs no journal and no wait for the disk.
		_, err = f.db.ExecContext(ctx, "PRAGMA journal_mode(WAL)")
	}
	if err = errors.Join(err, f.db.Close()); err != nil {
		return f.explain(err)
	}
	if err := syncFile(draft); err != nil {
		return fmt.Errorf("%w; check the disk", err)
	}
	return os.Rename(draft, path)
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// OpenToWrite opens a crawl file for its one writer. It fails with ErrBusy when there is another.
func OpenToWrite(ctx context.Context, path string) (*File, error) {
	f, err := Open(ctx, path)
	if err != nil {
		return nil, err
	}
	if err := f.Close(); err != nil {
		return nil, err
	}
	l, err := takeLock(path)
	if err != nil {
		return nil, err
	}
	return openLocked(ctx, path, l)
}

func openLocked(ctx context.Context, path string, l *lock) (*File, error) {
	// With a write-ahead log, NORMAL syncs only at checkpoints: a power cut can lose the last commits,
	// which resume requests again, but cannot damage the file.
	// A log of 8 MiB is reused while it is still in the processor's cache, and is quick to delete.
	f := &File{path: path, lock: l, db: connect(path, "rw", "journal_mode(WAL)", "synchronous(NORMAL)", "wal_autocheckpoint(512)")}
	if err := f.db.PingContext(ctx); err != nil {
		_ = f.db.Close()
		l.release()
		return nil, f.explain(err)
	}
	return f, nil
}

// Open opens a crawl file for reading.
func Open(ctx context.Context, path string) (*File, error) {
	switch stat, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no file %s; crawlgauge list shows the stored crawls", path)
	case err != nil:
		return nil, err
	case !stat.Mode().IsRegular():
		return nil, fmt.Errorf("%s %w", path, ErrNotCrawl)
	}
	f := &File{path: path, db: connect(path, "ro")}
	if err := f.checkFormat(ctx); err != nil {
		_ = f.db.Close()
		return nil, err
	}
	return f, nil
}

func (f *File) checkFormat(ctx context.Context) error {
	var application, version int
	err := f.db.QueryRowContext(ctx, "SELECT * FROM pragma_application_id, pragma_user_version").Scan(&application, &version)
	switch {
	case err != nil:
		return f.explain(err)
	case application != applicationID:
		return fmt.Errorf("%s %w", f.path, ErrNotCrawl)
	case version > formatVersion:
		return fmt.Errorf("%s has format version %d and this crawlgauge reads up to %d; install a newer crawlgauge",
			f.path, version, formatVersion)
	default:
		return f.checkWhole(ctx)
	}
}

// Path returns where the file is.
func (f *File) Path() string { return f.path }

// FoldLog starts to fold a writer's log into the file, so that Close has less to wait for. It first waits for the end
// of some readings, which would hold back all that was written since they began.
func (f *File) FoldLog(readings ...<-chan struct{}) {
	f.folding.Go(func() {
		for _, done := range readings {
			<-done
		}
		// What fails stays in the log, for Close.
		_, _ = f.db.ExecContext(context.Background(), "PRAGMA wal_checkpoint(PASSIVE)")
	})
}

// Close closes the file. A writer folds its log in first, which leaves one file that can be copied or
// read from a read-only disk.
func (f *File) Close() error {
	for _, kept := range f.readers.Range {
		_ = kept.(*Reader).Close() // It only read.
	}
	f.folding.Wait()
	err := f.db.Close()
	if f.lock != nil {
		// This fails while someone reads or the disk is full. Then the log stays, and nothing is lost.
		last := connect(f.path, "rw", "busy_timeout(100)", "journal_mode(DELETE)")
		_ = last.PingContext(context.Background())
		err = errors.Join(err, last.Close())
		f.lock.release()
		f.lock = nil
	}
	return f.explain(err)
}

// Delete removes a crawl file, unless it is being written. A damaged one can be deleted too.
func Delete(ctx context.Context, path string) error {
	if f, err := Open(ctx, path); err == nil {
		_ = f.Close()
	} else if !errors.Is(err, ErrDamaged) {
		return err
	}
	l, err := takeLock(path)
	if err != nil {
		return err
	}
	defer l.release()
	for _, companion := range companions(path) {
		_ = os.Remove(companion)
	}
	if err := os.Remove(path); err != nil {
		return fmt.Errorf("%w; check the permissions of its folder", err)
	}
	return nil
}

// companions names the files that SQLite keeps beside a database.
func companions(path string) []string {
	return []string{path + "-wal", path + "-shm", path + "-journal"}
}
