package cluster

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	lockSuffix = ".lock"
	// leastRoom is what a worker must be able to write before it joins.
	leastRoom = 8 << 20
)

// Scratch makes a folder on this machine's disk that lasts until remove is called. It first clears those of processes
// that were killed.
func (c *Cluster) Scratch() (dir string, remove func(), err error) {
	root := filepath.Join(c.dir, "work")
	dir = filepath.Join(root, strings.ToLower(rand.Text()))
	lock := flock.New(dir + lockSuffix)
	// A folder is there only while its lock is, which the system releases when a process dies.
	wipe := func(dir string, lock *flock.Flock) {
		_ = os.RemoveAll(dir)
		_ = lock.Unlock()
		_ = os.Remove(lock.Path())
	}
	entries, _ := os.ReadDir(root) // There is none before the first crawl.
	for _, entry := range entries {
		if left := filepath.Join(root, entry.Name()); entry.IsDir() {
			lock := flock.New(left + lockSuffix)
			if free, _ := lock.TryLock(); free {
				wipe(left, lock)
			}
		}
	}
	if err = os.MkdirAll(root, 0o700); err == nil {
		err = lock.Lock()
	}
	if err == nil {
		err = os.Mkdir(dir, 0o700)
	}
	if err != nil {
		wipe(dir, lock)
		return "", nil, unwritable(err)
	}
	return dir, func() { wipe(dir, lock) }, nil
}

// CheckDisk reports whether this machine's disk has room for a small crawl.
func (c *Cluster) CheckDisk() error {
	dir, remove, err := c.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	// Zeros would take no room on a disk that compresses.
	filler := make([]byte, leastRoom)
	_, _ = rand.Read(filler) // It never fails.
	if err := os.WriteFile(filepath.Join(dir, "trial"), filler, 0o600); err != nil {
		return unwritable(err)
	}
	return nil
}

// ErrDisk is a fault of this machine's own disk, which another machine does not have.
var ErrDisk = errors.New("cannot write to the data folder")

func unwritable(err error) error {
	return fmt.Errorf("%w (%w); check its room and permissions, or name another with --data-dir", ErrDisk, pathless(err))
}
