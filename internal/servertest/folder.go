package servertest

import (
	"os"
	"path/filepath"
	"testing"
)

// Folder writes files, named by slash-separated paths, into a temporary folder and returns its path.
// Unlike t.TempDir it is open to all users: started as root, Apache serves as nobody.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	root := openDir(t)
	for name, content := range files {
		path := filepath.Join(root, filepath.FromSlash(name))
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		for dir := filepath.Dir(path); len(dir) > len(root); dir = filepath.Dir(dir) {
			check(t, os.Chmod(dir, 0o755))
		}
		writeOpen(t, path, content)
	}
	return root
}

func openDir(t testing.TB) string {
	dir, err := os.MkdirTemp("", "servertest")
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(dir)) })
	check(t, os.Chmod(dir, 0o755))
	return dir
}

// writeOpen leaves the file readable by all, whatever the umask.
func writeOpen(t testing.TB, path, content string) {
	check(t, os.WriteFile(path, []byte(content), 0o644))
	check(t, os.Chmod(path, 0o644))
}
