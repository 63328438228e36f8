package cluster

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const lockSuffix = ".lock"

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
		return "", nil, fmt.Errorf("cannot write to the data folder (%w); name another with --data-dir", err)
	}
	return dir, func() { wipe(dir, lock) }, nil
}
