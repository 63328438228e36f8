package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// lock keeps out a second writer. It is held on a file of its own, because closing any descriptor of the
// database would drop SQLite's locks on it. The system releases it when the process dies.
type lock struct{ file *flock.Flock }

func lockPath(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path + "-lock"
}

// glance is how long a writer waits for those who only look whether the file is in use, and hold the lock
// while they do.
const glance = 2 * time.Second

func takeLock(path string) (*lock, error) {
	for began := time.Now(); ; {
		file := flock.New(lockPath(path))
		switch got, err := file.TryLock(); {
		case NoRoom(err):
			return nil, fmt.Errorf("%s %w", path, ErrFull)
		case errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("there is no folder %s; create it first", filepath.Dir(path))
		case err != nil:
			return nil, fmt.Errorf("%s %w", path, ErrReadOnly)
		case !got && !InUse(path) && time.Since(began) < glance:
			time.Sleep(time.Millisecond)
			continue
		case !got:
			return nil, fmt.Errorf("%s %w", path, ErrBusy)
		}
		// The holder before may have removed the file between our opening and locking it.
		held, heldErr := file.Stat()
		named, namedErr := os.Stat(file.Path())
		if heldErr != nil || namedErr == nil && os.SameFile(held, named) {
			return &lock{file}, nil //nolint:nilerr // A lock whose file cannot be compared is still held.
		}
		_ = file.Unlock()
	}
}

func (l *lock) release() {
	// Windows removes a file only once it is closed.
	err := os.Remove(l.file.Path())
	_ = l.file.Unlock()
	if err != nil {
		_ = os.Remove(l.file.Path())
	}
}

// InUse reports whether a process is writing the crawl file.
func InUse(path string) bool {
	file := flock.New(lockPath(path), flock.SetFlag(os.O_RDONLY))
	got, err := file.TryRLock()
	_ = file.Unlock()
	return err == nil && !got
}
