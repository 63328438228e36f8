package store

import "os"

// Replace puts the crawl file draft in the place of the one at path, or of none. It fails with ErrBusy while that
// has a writer. Readers keep the file that they have open.
func Replace(path, draft string) error {
	l, err := takeLock(path)
	if err != nil {
		return err
	}
	defer l.release()
	// The old file's log would be replayed into the new one.
	for _, companion := range companions(path) {
		_ = os.Remove(companion)
	}
	return os.Rename(draft, path)
}

// HasLog reports whether some of a crawl lies in the write-ahead log beside its file, which alone is then no copy of it.
func HasLog(path string) bool {
	stat, err := os.Stat(path + "-wal")
	return err == nil && stat.Size() > 0
}
