package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/goldentest"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// nameList has a line for each heading, as goldentest.Grows reads them.
type nameList struct{ strings.Builder }

func (l *nameList) add(heading string, names ...string) {
	fmt.Fprintln(l, strings.TrimSpace(heading+": "+strings.Join(names, " ")))
}

// TestPublicNamesOnlyGrow pins what scripts and config files name. The JSON and the API have tests of their own.
func TestPublicNamesOnlyGrow(t *testing.T) {
	var l nameList
	l.addCommands(Commands())
	l.add("environment", variables(t)...)
	kinds := map[setup.Kind]string{setup.Switch: "switch", setup.Single: "single", setup.List: "list"}
	for _, s := range setup.Settings() {
		l.add(fmt.Sprintf("setting %s (%s)", s.Name, kinds[s.Kind]), s.Choices...)
	}
	for _, table := range store.Tables() {
		var columns []string
		for _, c := range table.Columns {
			columns = append(columns, fmt.Sprintf("%s(%s)", c.Name, c.Type))
		}
		l.add("table "+table.Name, columns...)
	}
	l.add("tables of logs", export.LogTableNames()...)
	l.add("formats of export", export.FormatNames()...)
	l.add("formats of audit", auditFormats()...)
	l.add("formats of logs", logFormats()...)
	for _, c := range audit.Checks() {
		var thresholds []string
		for _, threshold := range c.Thresholds {
			thresholds = append(thresholds, threshold.Name)
		}
		l.add("check "+c.ID, thresholds...)
	}
	goldentest.Grows(t, "testdata/names.txt", l.String())
}

// addCommands lists each command with the flags that it does not inherit. A setting's type is in its own line.
func (l *nameList) addCommands(cmd *cobra.Command) {
	names := slices.Clone(cmd.Aliases)
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		kind := f.Value.Type()
		if slices.ContainsFunc(setup.Settings(), func(s setup.Setting) bool { return s.Name == f.Name && s.Arg == kind }) {
			kind = "setting"
		}
		if names = append(names, fmt.Sprintf("--%s(%s)", f.Name, kind)); f.Shorthand != "" {
			names = append(names, fmt.Sprintf("-%s=--%s", f.Shorthand, f.Name))
		}
	})
	l.add(cmd.CommandPath(), names...)
	for _, member := range cmd.Commands() {
		l.addCommands(member)
	}
}

// variables finds the program's own environment variables, which only this package reads.
func variables(t *testing.T) []string {
	names := []string{projects.KeyVariable}
	files, _ := filepath.Glob("*.go") // The pattern is sound.
	for _, file := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`"(CRAWLGAUGE_[A-Z_]+)"`).FindAllSubmatch(source, -1) {
			names = append(names, string(match[1]))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
