package guides

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const guidesDir = "../../../docs/guides"

// TestMain puts the test binary on PATH as crawlgauge.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"crawlgauge": confinedMain}) }

// TestEveryGuideHasAWorld wants first-audit.md to be followed by first_audit_test.go.
func TestEveryGuideHasAWorld(t *testing.T) {
	entries, err := os.ReadDir(guidesDir)
	if err != nil || len(entries) == 0 {
		t.Fatalf("no guides: %v", err)
	}
	for _, entry := range entries {
		file := strings.NewReplacer("-", "_", ".md", "_test.go").Replace(entry.Name())
		call := `newWorld(t, "` + entry.Name() + `")`
		if source, _ := os.ReadFile(file); !strings.Contains(string(source), call) {
			t.Errorf("nothing runs %s: write a test in %s that calls %s", entry.Name(), file, call)
		}
	}
}

// recorder keeps a world's complaints, which would fail a real test.
type recorder struct {
	testing.TB
	complaints []string
}

func (r *recorder) Errorf(format string, _ ...any) { r.complaints = append(r.complaints, format) }

func TestAGuideThatIsWrongFails(t *testing.T) {
	t.Parallel()
	fenced := func(info, text string) string { return "```" + info + "\n" + text + "\n```\n" }
	cases := map[string]struct{ guide, complaint string }{
		"right": {fenced("csv file=a.csv", "one two") + fenced("sh", "export N=three\nmkdir d && cd d") +
			fenced("sh", "cat ../a.csv - <<E\n$N\nE\necho 'four\nfive' \\\n  six\nfalse # exits with 1") + fenced("text", "one …\nthree\nfive   six"), ""},
		"a failure":           {fenced("sh", "false | cat\ntrue"), "exit code"},
		"no failure":          {fenced("sh", "true # exits with 3"), "exit code"},
		"other output":        {fenced("sh", "echo 12 pages") + fenced("text", "2 pages"), "did not print"},
		"another order":       {fenced("sh", "echo a; echo b") + fenced("text", "b\na"), "did not print"},
		"an untested block":   {fenced("bash", "true"), "nothing tests"},
		"an unknown program":  {fenced("sh", "wget --version"), "exit code"},
		"a host that is none": {fenced("sh", "crawlgauge crawl https://shop.test/"), "exit code"},
	}
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		t.Run(name, func(t *testing.T) {
			path, r, c := filepath.Join(t.TempDir(), "guide.md"), &recorder{TB: t}, cases[name]
			if err := os.WriteFile(path, []byte(c.guide), 0o600); err != nil {
				t.Fatal(err)
			}
			openWorld(r, path).follow()
			if got := strings.Join(r.complaints, "\n"); (got == "") != (c.complaint == "") || !strings.Contains(got, c.complaint) {
				t.Errorf("complaints %q, want %q", got, c.complaint)
			}
		})
	}
}
