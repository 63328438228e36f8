// Package corpus finds the public test data that lies beside the checkout, for tests only.
package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

// checkout is found before a test can leave its package's folder.
var checkout = func() string {
	dir, _ := os.Getwd() // Without one, the data is missing.
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Path returns the location of a file or folder under ../shared/corpora. Where it is absent the test
// skips, or fails when CI is "true".
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(checkout, "..", "shared", "corpora", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatalf("test data is missing: %v", err)
		}
		t.Skipf("test data is missing: %v", err)
	}
	return path
}

// Read returns the contents of a file under ../shared/corpora.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
