package crawlgauge_test

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestTheLimitsPageAgreesWithTheCode(t *testing.T) {
	page, err := os.ReadFile("docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	units := map[string]int64{
		"": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30, "MB": 1e6,
		"s": int64(time.Second), "min": int64(time.Minute), "h": int64(time.Hour),
	}
	quantity := regexp.MustCompile(`(\d[\d,]*)(?: (KiB|MiB|GiB|MB|s|min|h)\b)?`)
	rows := regexp.MustCompile(`(?m)^\|.*\|(.*)\|(.*)\|.*<!-- (.*) --> \|$`).FindAllStringSubmatch(string(page), -1)
	if marked := strings.Count(string(page), "--> |"); len(rows) == 0 || len(rows) != marked {
		t.Fatalf("%d of %d rows could be read", len(rows), marked)
	}
	scopes := map[string]*types.Scope{}
	for _, row := range rows {
		var stated []string
		for _, q := range quantity.FindAllStringSubmatch(row[2], -1) {
			number, _ := strconv.ParseInt(strings.ReplaceAll(q[1], ",", ""), 10, 64) // The pattern admits only digits.
			stated = append(stated, fmt.Sprint(number*units[q[2]]))
		}
		// The constants are named in the order of the figures.
		for name := range strings.FieldsSeq(row[3]) {
			dir, ident, _ := strings.Cut(name, ".")
			if scopes[dir] == nil {
				scopes[dir] = declarations(t, filepath.Join("internal", dir))
			}
			c, ok := scopes[dir].Lookup(ident).(*types.Const)
			if !ok {
				t.Errorf("%s: there is no constant %s", row[1], name)
				continue
			}
			at := slices.Index(stated, c.Val().ExactString())
			if at < 0 {
				t.Errorf("%s: the page says%sand %s is %s", row[1], row[2], name, c.Val())
			}
			stated = stated[at+1:]
		}
	}
}

// declarations evaluates a package's constants. It reads no other package, which would take seconds.
func declarations(t *testing.T, dir string) *types.Scope {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(dir, "*.go")) // The pattern is sound.
	set := token.NewFileSet()
	var files []*ast.File
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(set, name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	config := types.Config{IgnoreFuncBodies: true, Importer: durations{}, Error: func(error) {}}
	checked, _ := config.Check(dir, set, files, nil) // What needs another package fails, and stays unknown.
	return checked.Scope()
}

// durations gives every import the units of package time, and nothing else.
type durations struct{}

func (durations) Import(path string) (*types.Package, error) {
	p := types.NewPackage(path, filepath.Base(path))
	for name, d := range map[string]time.Duration{"Second": time.Second, "Minute": time.Minute, "Hour": time.Hour} {
		p.Scope().Insert(types.NewConst(token.NoPos, p, name, types.Typ[types.UntypedInt], constant.MakeInt64(int64(d))))
	}
	p.MarkComplete()
	return p, nil
}
