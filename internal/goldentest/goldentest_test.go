package goldentest

import (
	"os"
	"path/filepath"
	"testing"
)

// spy notes a failure in place of the test.
type spy struct {
	testing.TB
	failed bool
}

func (s *spy) Errorf(string, ...any) { s.failed = true }

func TestOnlyUpdateRewritesAndNeverToLoseAName(t *testing.T) {
	const stored = "crawl: --name --list\nlist:\n"
	after := func(t testing.TB, path, text string) { After(t, path, "list\n", text) }
	defer func(was bool) { *update = was }(*update)
	for _, c := range []struct {
		name          string
		check         func(testing.TB, string, string)
		text          string
		update, fails bool
		left          string
	}{
		{"the same", Grows, stored, false, false, stored},
		{"added", Grows, stored + "demo:\n", false, true, stored},
		{"added and updated", Grows, stored + "demo:\n", true, false, stored + "demo:\n"},
		{"renamed", Grows, "crawl: --title --list\nlist:\n", true, true, stored},
		{"moved", Grows, "crawl: --list\nlist: --name\n", true, true, stored},
		{"without a heading", Grows, "crawl: --name --list\n", true, true, stored},
		{"another end", after, "end", false, true, stored},
		{"another end, updated", after, "end", true, false, "crawl: --name --list\nend"},
	} {
		path, s := filepath.Join(t.TempDir(), "names.txt"), &spy{TB: t}
		if err := os.WriteFile(path, []byte(stored), 0o600); err != nil {
			t.Fatal(err)
		}
		*update = c.update
		if c.check(s, path, c.text); s.failed != c.fails || read(t, path) != c.left {
			t.Errorf("%s: failed is %t, and the file holds %q", c.name, s.failed, read(t, path))
		}
	}
}
