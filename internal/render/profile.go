package render

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	profilePrefix = "crawlgauge-browser-"
	lockName      = "in-use"
	takenName     = lockName + "-taken"
)

// newProfile makes a folder for one run of the browser, and clears away those of runs that were killed.
func newProfile() (dir string, remove func(), err error) {
	sweepProfiles()
	if dir, err = os.MkdirTemp("", profilePrefix); err != nil {
		return "", nil, err
	}
	// The mark is made once the lock is held, so that no other run takes a new folder for a stale one.
	lock := flock.New(filepath.Join(dir, lockName))
	if lock.Lock() == nil {
		_ = os.WriteFile(filepath.Join(dir, takenName), nil, 0o600) // Without it, the folder is never swept.
	}
	return dir, func() {
		_ = lock.Close()
		removeProfile(dir)
	}, nil
}

// sweepProfiles leaves alone links and other users' folders: the temporary folder may be everyone's, and what a
// profile holds says what else to remove.
func sweepProfiles() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), profilePrefix) {
			continue
		}
		dir := filepath.Join(os.TempDir(), entry.Name())
		if info, err := entry.Info(); err == nil && isOurs(info) && isAbandoned(dir) {
			removeProfile(dir)
		}
	}
}

func isAbandoned(dir string) bool {
	if _, err := os.Lstat(filepath.Join(dir, takenName)); err != nil {
		return false
	}
	lock := flock.New(filepath.Join(dir, lockName))
	free, _ := lock.TryLock()
	_ = lock.Close()
	return free
}

func removeProfile(dir string) {
	// Chromium keeps a socket in a temporary folder of its own.
	if socket, err := os.Readlink(filepath.Join(dir, "SingletonSocket")); err == nil && filepath.Base(socket) == "SingletonSocket" {
		for _, path := range []string{socket, filepath.Join(filepath.Dir(socket), "SingletonCookie"), filepath.Dir(socket)} {
			_ = os.Remove(path)
		}
	}
	// Windows holds on to the files of a process for a moment after its end.
	for try := 0; os.RemoveAll(dir) != nil && try < 10; try++ {
		time.Sleep(50 * time.Millisecond)
	}
}
