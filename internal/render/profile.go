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
		_ = os.WriteFile(filepath.Join(dir, lockName+"-taken"), nil, 0o600) // Without it, the folder is never swept.
	}
	return dir, func() {
		_ = lock.Close()
		removeProfile(dir)
	}, nil
}

func sweepProfiles() {
	marks, _ := filepath.Glob(filepath.Join(os.TempDir(), profilePrefix+"*", lockName+"-taken"))
	for _, mark := range marks {
		lock := flock.New(strings.TrimSuffix(mark, "-taken"))
		free, _ := lock.TryLock()
		_ = lock.Close()
		if free {
			removeProfile(filepath.Dir(mark))
		}
	}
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
