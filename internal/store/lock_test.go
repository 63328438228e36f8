package store

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

func TestOnlyAWriterTurnsAWriterAway(t *testing.T) {
	path := filepath.Join(t.TempDir(), "crawl")
	// This is InUse, caught in the middle.
	looker := flock.New(lockPath(path))
	if err := looker.RLock(); err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(20*time.Millisecond, func() { _ = looker.Unlock() })
	held, err := takeLock(path)
	if err != nil {
		t.Fatal(err)
	}
	defer held.release()
	if _, err := takeLock(path); !errors.Is(err, ErrBusy) {
		t.Errorf("a second writer got %v", err)
	}
}
