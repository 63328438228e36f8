// Package goldentest holds generated files against what they are made from, for tests only. With -update it
// rewrites them.
package goldentest

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the generated files")

// Equal requires a file to hold a text.
func Equal(t testing.TB, path, text string) {
	t.Helper()
	stored := read(t, path)
	if *update {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(stored, text); diff != "" {
		t.Errorf("%s is stale; unless a public name is lost, run this test with -update (-file +now):\n%s", path, diff)
	}
}

// After is Equal for what follows a marker in a page whose start is written.
func After(t testing.TB, path, marker, text string) {
	t.Helper()
	written, _, found := strings.Cut(read(t, path), marker)
	if !found {
		t.Fatalf("%s lacks the marker %q", path, marker)
	}
	Equal(t, path, written+marker+text)
}

// Grows is Equal for lines of the form "heading: name name". Not even -update lets a heading or one of its names go.
func Grows(t testing.TB, path, text string) {
	t.Helper()
	now := namesIn(text)
	if lost := slices.DeleteFunc(namesIn(read(t, path)), func(name string) bool { return slices.Contains(now, name) }); len(lost) > 0 {
		t.Errorf("the names in %s are public and must stay, but these are gone or have changed:\n%s", path, strings.Join(lost, "\n"))
		return
	}
	Equal(t, path, text)
}

// namesIn returns each heading, and each name after its heading.
func namesIn(text string) (names []string) {
	for line := range strings.Lines(text) {
		heading, rest, _ := strings.Cut(line, ":")
		names = append(names, heading)
		for name := range strings.FieldsSeq(rest) {
			names = append(names, heading+": "+name)
		}
	}
	return names
}

// read takes a missing file for an empty one, and undoes the line ends of a checkout on Windows.
func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}
