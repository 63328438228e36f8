//go:build unix

package render

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyOurOwnStaleProfilesAreSwept(t *testing.T) {
	temp := filepath.Join(t.TempDir(), "a[1]")
	marked := func(dir string) string {
		if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, takenName), nil, 0o600)); err != nil {
			t.Fatal(err)
		}
		return dir
	}
	stale := marked(filepath.Join(temp, profilePrefix+"stale"))
	unmarked, link := filepath.Join(temp, profilePrefix+"new"), filepath.Join(temp, profilePrefix+"link")
	if err := errors.Join(os.Mkdir(unmarked, 0o700), os.Symlink(marked(t.TempDir()), link)); err != nil {
		t.Fatal(err)
	}
	kept := []string{unmarked, link, marked(filepath.Join(temp, "other"))}
	// Only root can give a folder away.
	if theirs := marked(filepath.Join(temp, profilePrefix+"theirs")); os.Chown(theirs, os.Geteuid()+1, -1) == nil {
		kept = append(kept, theirs)
	}
	t.Setenv("TMPDIR", temp)
	for range 2 {
		live, remove, err := newProfile()
		if err != nil {
			t.Fatal(err)
		}
		defer remove()
		kept = append(kept, live)
	}
	if _, err := os.Lstat(stale); err == nil {
		t.Error("the stale profile is still there")
	}
	for _, path := range kept {
		if _, err := os.Lstat(path); err != nil {
			t.Error(err)
		}
	}
}
