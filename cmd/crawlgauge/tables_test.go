package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

// untimed keeps a busy machine from causing findings.
const untimed = "--threshold=response-slow=600000"

// contents returns every table, without the columns that tell of time.
func contents(t *testing.T, file string) []string {
	t.Helper()
	var lines []string
	for _, table := range store.Tables() {
		if table.Name == "pace" {
			continue
		}
		var columns []string
		for _, c := range table.Columns {
			if !strings.HasSuffix(c.Name, "_ms") && c.Type != store.Time {
				columns = append(columns, c.Name)
			}
		}
		for line := range strings.Lines(call(t, "export", file, table.Name, "--columns", strings.Join(columns, ","))) {
			lines = append(lines, table.Name+": "+line)
		}
	}
	return lines
}

func wantContents(t *testing.T, file string, want []string) {
	t.Helper()
	got := contents(t, file)
	if slices.Equal(got, want) {
		return
	}
	at := 0
	for at < min(len(got), len(want))-1 && got[at] == want[at] {
		at++
	}
	t.Errorf("%d rows, and %d in the unbroken crawl; the first to differ:\n got %swant %s", len(got), len(want), got[at], want[at])
}

// copyOf copies a crawl with all that lies in its folder, so that a test can look without tidying up.
func copyOf(t *testing.T, file string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Dir(file))))
	return filepath.Join(dir, filepath.Base(file))
}
