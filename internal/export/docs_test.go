package export_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/goldentest"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

const (
	tablesPage = "../../docs/tables.md"
	generated  = "<!-- The rest is generated from internal/store: go test ./internal/export -run TablesPage -update -->\n"
)

// readTablesPage returns the page's written part.
func readTablesPage(t *testing.T) string {
	text, err := os.ReadFile(tablesPage)
	export.Must(t, err)
	written, _, _ := strings.Cut(string(text), generated)
	return written
}

func TestTablesPageIsCurrent(t *testing.T) {
	var want strings.Builder
	for _, table := range store.Tables() {
		fmt.Fprintf(&want, "\n### `%s`\n\n%s\n\n| Column | Type | Meaning |\n|---|---|---|\n", table.Name, table.Help)
		for _, c := range table.Columns {
			fmt.Fprintf(&want, "| `%s` | %s | %s |\n", c.Name, c.Type, strings.ReplaceAll(c.Help, "|", `\|`))
		}
	}
	goldentest.After(t, tablesPage, generated, want.String())
}

func TestTablesPageNamesEveryValue(t *testing.T) {
	source, err := os.ReadFile("../page/state.go")
	export.Must(t, err)
	names := slices.Concat(page.FlagNames(), export.FormatNames())
	for _, reason := range regexp.MustCompile(`Reason = "(.*?)"`).FindAllSubmatch(source, -1) {
		names = append(names, string(reason[1]))
	}
	if !slices.Contains(names, string(page.ByRobots)) {
		t.Fatal("the reasons have moved")
	}
	written := readTablesPage(t)
	for _, name := range names {
		if !strings.Contains(written, "`"+name+"`") {
			t.Errorf("%s lacks %s", tablesPage, name)
		}
	}
}

func TestTablesPageExamplesGiveRows(t *testing.T) {
	s := crawlShop(t, shopPages())
	written := readTablesPage(t)
	t.Chdir(s.dir)
	examples := regexp.MustCompile(`(?m)^crawlgauge ((?:[^\n"]|"[^"]*")*)`).FindAllStringSubmatch(written, -1)
	s.same("examples", len(examples), strings.Count(written, "\ncrawlgauge "))
	for _, example := range examples {
		var args []string
		for _, word := range regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`).FindAllStringSubmatch(example[1], -1) {
			args = append(args, strings.ReplaceAll(word[1]+word[2]+word[3], "example.com", s.origin))
		}
		if out, stderr := s.exits(0, args...); strings.Count(string(out), "\n") < 2 && !regexp.MustCompile(`Wrote [1-9]`).MatchString(stderr) {
			t.Errorf("%q gives no rows: %s%s", args, out, stderr)
		}
	}
}
