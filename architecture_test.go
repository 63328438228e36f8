package crawlgauge_test

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

const module = "github.com/crawlgauge/crawlgauge/"

// rows orders the packages under internal. A package imports only from rows above its own, so not from its
// neighbours in a row. A subpackage belongs to its parent. Test files may import any package.
var rows = [][]string{
	{"termtext", "textfile", "typo", "excerpt", "serp", "minhash"},
	{"weburl"},
	{"robots"},
	{"sitemap"},
	{"accesslog"},
	{"bots"},
	{"pace"},
	{"graph"},
	{"page"},
	{"setup"},
	{"scope"},
	{"walk"},
	{"fetch"},
	{"extract"},
	{"store"},
	{"render"},
	{"crawl"},
	{"analyze"},
	{"audit"},
	{"compare"},
	{"mapgen", "botload", "search"},
	{"advise", "indexnow"},
	{"report"},
	{"export"},
	{"calendar", "notify", "storage"},
	{"catalog"},
	{"workspace"},
	{"cluster"},
	{"projects"},
	{"web", "api", "monitor"},
	{"demosite"},
	{"cli"},
}

// testSupport are the packages that only tests, bench and each other may import, which keeps them out of the binary.
var testSupport = []string{"corpus", "sitetest", "servertest", "browsertest", "apptest", "clustertest", "goldentest"}

func TestPackagesImportOnlyFromRowsAbove(t *testing.T) {
	problems, imports := checkTree(t, os.DirFS("."))
	for _, problem := range problems {
		t.Error(problem)
	}
	if imports == 0 {
		t.Errorf("no file imports anything under %s: has the module been renamed?", module)
	}
}

func TestTheImportRules(t *testing.T) {
	for _, c := range []struct{ file, imports, want string }{
		{"internal/crawl/a.go", "internal/weburl/wildcard", ""},
		{"internal/weburl/a.go", "internal/weburl/wildcard", ""},
		{"internal/weburl/a_test.go", "internal/corpus", ""},
		{"internal/audit/a_test.go", "internal/demosite", ""},
		{"internal/servertest/a.go", "internal/sitetest", ""},
		{"internal/store/testdata/a.go", "internal/cli", ""},
		{"bench/pace/a.go", "internal/sitetest", ""},
		{"cmd/crawlgauge/a.go", "internal/cli", ""},
		{"internal/weburl/wildcard/a_windows.go", "internal/page", "page is not in a row above weburl"},
		{"internal/web/a.go", "internal/api", "api is not in a row above web"},
		{"internal/cli/a.go", "internal/sitetest", "only tests and bench"},
		{"internal/cli/a.go", "bench/pace/site", "only packages under internal"},
		{"cmd/crawlgauge/a.go", "internal/store", "a command only calls cli"},
		{"internal/utils/a.go", "internal/weburl", "add it to rows"},
		{"pkg/a.go", "internal/weburl", "move it under internal"},
	} {
		source := fmt.Appendf(nil, "package a\nimport %q", module+c.imports)
		problems, _ := checkTree(t, fstest.MapFS{c.file: {Data: source}})
		if got := strings.Join(problems, "\n"); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s importing %s: got %q, want %q", c.file, c.imports, got, c.want)
		}
	}
}

// checkTree returns the broken rules and the number of imports judged. It parses files itself instead of asking
// `go list`, so that files for other systems count too.
func checkTree(t *testing.T, tree fs.FS) (problems []string, imports int) {
	t.Helper()
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case entry.IsDir() || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		from := path.Dir(name)
		if problem := checkPlace(from); problem != "" {
			problems = append(problems, from+": "+problem)
			return nil
		}
		targets, err := ownImports(tree, name)
		for _, to := range targets {
			imports++
			if problem := checkImport(from, to); problem != "" {
				problems = append(problems, fmt.Sprintf("%s imports %s: %s", name, to, problem))
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return slices.Compact(problems), imports
}

// ownImports returns the directories of this module that a file imports.
func ownImports(tree fs.FS, name string) ([]string, error) {
	source, err := fs.ReadFile(tree, name)
	if err != nil {
		return nil, err
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	var dirs []string
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked the quotes
		if dir, ok := strings.CutPrefix(imported, module); ok {
			dirs = append(dirs, dir)
		}
	}
	return dirs, nil
}

func checkPlace(dir string) string {
	switch top, name := split(dir); {
	case !slices.Contains([]string{"internal", "cmd", "bench", "tools"}, top):
		return "the module has no public packages; move it under internal"
	case top == "internal" && row(name) < 0 && !slices.Contains(testSupport, name):
		return "an unlisted package; add it to rows in architecture_test.go, below all that it imports and above " +
			"all that imports it (or to testSupport if only tests use it), and describe it in docs/architecture.md"
	}
	return ""
}

func checkImport(fromDir, toDir string) string {
	fromTop, from := split(fromDir)
	toTop, to := split(toDir)
	switch {
	case fromTop == "bench" || fromTop == "tools" || slices.Contains(testSupport, from):
		return ""
	case toTop != "internal":
		return "the product may import only packages under internal"
	case slices.Contains(testSupport, to):
		return "only tests and bench may import " + to
	case fromTop == "cmd" && to != "cli":
		return "a command only calls cli; move the logic there"
	case fromTop == "internal" && from != to && row(to) >= row(from):
		return fmt.Sprintf("%s is not in a row above %s; move what they share to a higher row, or pass it in", to, from)
	}
	return ""
}

// split returns a directory's first two elements.
func split(dir string) (top, name string) {
	top, rest, _ := strings.Cut(dir, "/")
	name, _, _ = strings.Cut(rest, "/")
	return top, name
}

func row(name string) int {
	return slices.IndexFunc(rows, func(r []string) bool { return slices.Contains(r, name) })
}
