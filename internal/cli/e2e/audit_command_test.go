package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/report"
)

func (w *world) audited(code int, args ...string) (a report.Audited) {
	w.Helper()
	w.decode(w.exits(code, append([]string{"audit", "--json"}, args...)...), &a)
	return a
}

func foundBy(a report.Audited, check string) []string {
	var urls []string
	for _, f := range a.Findings {
		if f.Check == check {
			urls = append(urls, short(f.URL))
		}
	}
	return urls
}

func TestAuditShowsTheFirstFindingsAndOnRequestAll(t *testing.T) {
	missing := numbered("/missing-%d", 8)
	w := newWorld(t, pages{"/": titled("Home", missing...)})
	w.crawl(shop)
	check := audit.ChecksByID()["status-4xx"]
	w.wantText(w.exits(0, "audit", "latest").stdout, "of 100", check.Title, check.Why, check.Fix, "answers 404", "and 3 more: crawlgauge audit")

	one := w.exits(0, "audit", "latest", "--check", "Status_4xx").stdout
	w.wantText(one, missing...)
	want(w, "other checks", strings.Count(one, "Why:"), 1)

	a := w.audited(0, "latest")
	w.wantSet("in JSON", foundBy(a, "status-4xx"), missing...)
	want(w, "findings", len(a.Findings), a.Errors+a.Warnings+a.Notices)
	want(w, "checks", len(a.Checks), len(audit.Checks()))
	var raw struct{ Findings []map[string]string }
	w.decode(w.exits(0, "audit", "latest", "--format", "json"), &raw)
	f := raw.Findings[0]
	want(w, "a finding", fmt.Sprint(len(f), " ", f["check"], " ", f["severity"], " ", short(f["url"]), " ", f["evidence"][:11]), "4 status-4xx error "+missing[0]+" answers 404")
}

func TestAuditSaysWhatWasNotChecked(t *testing.T) {
	w := newWorld(t, pages{"/": titled("Home", "/a"), "/a": titled("A")})
	w.crawl(shop, "--max-pages", "1")
	r := w.exits(0, "audit", "latest", "-q")
	w.wantText(r.stdout, "Not checked", "it needs a complete crawl")
	w.wantText(r.stderr, "The crawl is partial (max-pages)")
}

func TestAuditSettingsLastOnlyWhenSaved(t *testing.T) {
	w := newWorld(t, pages{"/": titled("A title of 24 characters", "/a", "/b")})
	w.crawl(shop)
	found := func(args ...string) []string {
		a := w.audited(0, append([]string{"latest"}, args...)...)
		return slices.Concat(foundBy(a, "title-long"), foundBy(a, "status-4xx"))
	}
	config := w.write("audit.toml", "threshold = ['title-long=10']\nmute = ['status-4xx=/a']\n")
	w.wantSet("just this once", found("--config", config), "/", "/b")
	w.wantSet("afterwards", found(), "/a", "/b")
	w.wantSet("hidden", found("--hide", "/b"), "/a")
	w.wantSet("saving", found("--config", config, "--save"), "/", "/b")
	w.wantSet("saved", found(), "/", "/b")
}

func TestChecksListsAndExplains(t *testing.T) {
	w := newWorld(t, nil)
	var catalogue struct{ Checks []audit.Check }
	w.decode(w.exits(0, "checks", "--json"), &catalogue)
	want(w, "checks", len(catalogue.Checks), len(audit.Checks()))
	listing := w.exits(0, "checks").stdout
	for _, c := range catalogue.Checks {
		w.wantText(listing, fmt.Sprint(c.ID, " ", c.Severity, " ", c.Title))
	}
	long := audit.ChecksByID()["title-long"]
	w.wantText(w.exits(0, "checks", "title-long").stdout, long.Why, long.Fix, "--threshold title-long=60")
	w.wantText(w.exits(2, "checks", "titel-long").stderr, "title-long")
}

func TestAuditRefusesWrongUsage(t *testing.T) {
	w := newWorld(t, pages{"/": titled("Home")})
	w.crawl(shop)
	for message, args := range map[string][]string{
		"choose error, warning or notice": {"--fail-on", "fatal"},
		`"" is not a severity`:            {"--fail-on", ""},
		"--baseline: it is empty":         {"--fail-on", "error", "--baseline", ""},
		"last-month":                      {"--baseline", "last-month"},
		"there is no format":              {"--format", "sarif"},
		"different output":                {"--format", "junit", "--json"},
		"there is no check":               {"--check", "nothing"},
		"with a --baseline":               {"--map-host", "a.test=b.test"},
	} {
		w.wantText(w.exits(2, append([]string{"audit", "latest"}, args...)...).stderr, message)
	}
}
