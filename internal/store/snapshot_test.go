package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFailedSnapshotNamesTheFileAtFault(t *testing.T) {
	t.Parallel()
	const pageSize = 16384
	dir := t.TempDir()
	source := filepath.Join(dir, "source")
	snapshot := func(to string) error {
		f, err := Open(t.Context(), source)
		if err != nil {
			t.Fatal(err)
		}
		return errors.Join(f.Snapshot(t.Context(), to), f.Close())
	}
	f, err := Create(t.Context(), source, Info{})
	if err != nil || f.Close() != nil {
		t.Fatal("cannot create the file:", err)
	}
	nowhere := filepath.Join(dir, "nowhere", "copy")
	if err := snapshot(nowhere); !errors.Is(err, ErrReadOnly) || !strings.HasPrefix(err.Error(), nowhere) {
		t.Errorf("into a missing folder: %v", err)
	}
	data, err := os.ReadFile(source)
	if err != nil {
		t.Fatal(err)
	}
	clear(data[pageSize : 2*pageSize])
	if err := os.WriteFile(source, data, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := snapshot(filepath.Join(dir, "copy")); !errors.Is(err, ErrDamaged) || !strings.HasPrefix(err.Error(), source) {
		t.Errorf("of a damaged file: %v", err)
	}
}
