package e2e

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/compare"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/report"
)

// keep crawls into a file of the user's folder, and returns its path.
func (w *world) keep(name string, args ...string) string {
	w.Helper()
	path := filepath.Join(w.dir, name+".crawl")
	w.crawl(append(args, "-o", path)...)
	return path
}

func (w *world) edit(changes pages) {
	for target, p := range changes {
		w.sites[shop].Set(target, p)
	}
}

func (w *world) compared(args ...string) (c report.Comparison) {
	w.Helper()
	w.decode(w.exits(0, append([]string{"compare", "--json"}, args...)...), &c)
	return c
}

func listedURLs(l excerpt.List[compare.URL]) []string {
	var urls []string
	for _, u := range l.Items {
		urls = append(urls, short(u.URL))
	}
	return urls
}

// listedFindings gives those of the named checks, so that a test does not depend on all the others.
func listedFindings(l compare.FindingList, checks ...string) []string {
	var findings []string
	for _, f := range l.Items {
		if len(checks) == 0 || slices.Contains(checks, f.Check) {
			findings = append(findings, f.Check+" "+short(f.URL))
		}
	}
	return findings
}

func listedChanges(c report.Comparison) []string {
	var changes []string
	for _, u := range c.URLs.Changed.Items {
		for _, change := range u.Changes {
			changes = append(changes, fmt.Sprintf("%s %s: %s > %s", short(u.URL), change.Field, short(change.Old), short(change.New)))
		}
	}
	return changes
}

func warningCodes(c report.Comparison) []string {
	var codes []string
	for _, warning := range c.Warnings {
		codes = append(codes, warning.Code)
	}
	return codes
}

func checkTrend(c report.Comparison, id string) report.CheckTrend {
	return c.Checks[slices.IndexFunc(c.Checks, func(t report.CheckTrend) bool { return t.Key == id })]
}

func movement(t report.Trend) string {
	return fmt.Sprint(text(t.Old), " > ", text(t.New), " ", t.Verdict)
}
