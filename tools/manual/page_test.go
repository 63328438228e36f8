package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crawlgauge/crawlgauge/internal/cli"
)

// typeset returns the page as a terminal shows it, on one line. Any warning fails the test.
func typeset(t *testing.T, page string) string {
	t.Helper()
	if _, err := exec.LookPath("groff"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("groff is not installed")
	}
	var warnings strings.Builder
	groff := exec.CommandContext(t.Context(), "groff", "-man", "-ww", "-Tutf8", "-P-cbou", "-rcR=1")
	groff.Stdin, groff.Stderr = strings.NewReader(page), &warnings
	text, err := groff.Output()
	if err != nil || warnings.Len() > 0 {
		t.Fatalf("groff: %v\n%s", err, &warnings)
	}
	return oneLine(string(text))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestThePageShowsTheHelpOfEveryCommandAndFlag(t *testing.T) {
	dir := t.TempDir()
	if err := write(dir, "v1.2.3", "2030-01-31"); err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(filepath.Join(dir, "crawlgauge.1"))
	if err != nil {
		t.Fatal(err)
	}
	wanted := []string{"crawlgauge v1.2.3 2030-01-31", "--max-level N Request only", "-o, --output FILE"}
	var collect func(*cobra.Command)
	collect = func(cmd *cobra.Command) {
		wanted = append(wanted, cmd.CommandPath(), cmd.Long, cmd.Example)
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if _, usage := pflag.UnquoteUsage(f); !f.Hidden {
				wanted = append(wanted, "--"+f.Name, usage)
			}
		})
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				collect(sub)
			}
		}
	}
	collect(cli.Commands())
	shown := typeset(t, string(page))
	for _, want := range wanted {
		if !strings.Contains(shown, oneLine(want)) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestTextIsNeverTakenForRoff(t *testing.T) {
	const text = ".SH a\n'b \\fB \"c\" --d `e` ^~ é…"
	var r roff
	r.lines(".TH A 1 2030-01-31 a a", ".SH NAME")
	r.prose(text)
	if shown := typeset(t, r.String()); !strings.Contains(shown, oneLine(text)) {
		t.Errorf("it shows as %q", shown)
	}
}
