package e2e

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func TestCompareNamesEveryKindOfChange(t *testing.T) {
	described := func(text string) page {
		return page{Title: "Described", Head: `<meta name="description" content="` + text + `">`}
	}
	links := []string{"/status", "/moved", "/title", "/description", "/canonical", "/noindex", "/content", "/same", "/mended", "/hub"}
	w := newWorld(t, pages{
		"/":       {Title: "Home", Body: "<main>Home</main>", Links: append([]string{"/dropped", "/unlinked-404"}, links...)},
		"/status": titled("Status"), "/moved": {Redirect: "/same"}, "/title": titled("Before"), "/description": described("before"),
		"/canonical": {Title: "Canonical"}, "/noindex": titled("Noindex"), "/content": {Title: "Content", Body: "one two"},
		"/same": titled("Same"), "/mended": {}, "/hub": titled("Hub", "/deep"), "/deep": titled("Deep"),
		"/dropped": titled("Dropped", "/dropped/child"), "/dropped/child": titled("Child"),
	})
	older := w.keep("old", shop)
	w.edit(pages{
		"/":       {Title: "Home", Body: "<main>Home</main>", Links: append([]string{"/added", "/deep"}, links...)},
		"/status": {Status: 410}, "/moved": {Redirect: "/hub"}, "/title": titled("After"), "/description": described("after"),
		"/canonical": {Title: "Canonical", Head: canonical("/same")}, "/content": {Title: "Content", Body: "one two three"},
		"/noindex": {Title: "Noindex", Head: `<meta name="robots" content="noindex">`}, "/mended": titled("Mended"), "/added": {},
	})
	newer := w.keep("new", shop)

	c := w.compared(older, newer)
	w.wantSet("warnings", warningCodes(c))
	w.wantSet("added", listedURLs(c.URLs.Added), "/added")
	w.wantSet("gone", listedURLs(c.URLs.Gone), "/dropped", "/dropped/child", "/unlinked-404")
	w.wantSet("changes", listedChanges(c),
		"/status status: 200 > 410", "/status indexability: indexable > error", "/moved redirect_to: /same > /hub",
		"/title title: Before > After", "/mended title:  > Mended", "/description description: before > after",
		"/canonical canonical:  > /same", "/canonical indexability: indexable > canonicalized",
		"/noindex indexability: indexable > noindex", "/content content: 2 words > 3 words", "/deep level: 2 > 1")
	want(w, "unchanged", c.URLs.Unchanged, 3)
	w.wantSet("new", listedFindings(c.Findings.New, "status-4xx", "title-missing"), "status-4xx /status", "title-missing /added")
	w.wantSet("fixed", listedFindings(c.Findings.Fixed, "status-4xx", "title-missing"), "status-4xx /unlinked-404", "title-missing /mended")
	want(w, "in doubt", c.URLs.NotReached.Total+c.URLs.NewlyReached.Total+c.Findings.NewlyChecked.Total, 0)
	unread := map[string]bool{}
	for _, f := range c.Findings.NotRechecked.Items {
		unread[short(f.URL)] = true
	}
	w.wantSet("not rechecked", slices.Collect(maps.Keys(unread)), "/status", "/canonical", "/noindex")
	want(w, "410s", movement(c.Trend("status_410")), "0 > 1 worse")
	want(w, "404s", movement(c.Trend("status_404")), "1 > 0 better")
	want(w, "pages", movement(c.Trend("pages_total")), "15 > 13 changed")
	want(w, "status-4xx", movement(checkTrend(c, "status-4xx").Trend), "1 > 1 same")
	want(w, "checks", len(c.Checks), len(audit.Checks()))

	cut := w.compared(older, newer, "--limit", "1")
	want(w, "gone in all", cut.URLs.Gone.Total, 3)
	w.wantSet("gone, cut", listedURLs(cut.URLs.Gone), "/dropped")
	w.wantSet("changes, cut", listedChanges(cut), "/status status: 200 > 410", "/status indexability: indexable > error")
	want(w, "fixed in all", cut.Findings.Fixed.Total, c.Findings.Fixed.Total)
	want(w, "fixed, cut", len(cut.Findings.Fixed.Items), 1)

	w.wantText(w.exits(0, "compare", older, newer).stdout, "1 added, 3 gone, 9 changed, 3 unchanged", "/title title “Before” → “After”")
	w.wantSet("backwards", warningCodes(w.compared(newer, older)), "new-is-older")
	w.wantSet("with itself", warningCodes(w.compared(older, older)), "same-crawl")
}

func TestBothCrawlsAreSeenThroughTheNewOnesView(t *testing.T) {
	w := newWorld(t, pages{"/": titled("A title of 24 characters", "/a/old", "/b/old")})
	older := w.keep("old", shop, "--mute", "status-4xx", "--hide", "/b/", "--threshold", "title-long=10")
	w.edit(pages{"/": titled("A title of 24 characters", "/a/new", "/b/new", "/c/new")})
	newer := w.keep("new", shop)
	sorts := func(args ...string) []string {
		c := w.compared(append([]string{older, newer}, args...)...)
		want(w, "title-long", checkTrend(c, "title-long").Verdict, "same")
		return slices.Concat(listedURLs(c.URLs.Gone), listedFindings(c.Findings.Fixed, "status-4xx"), listedFindings(c.Findings.New, "status-4xx"))
	}
	w.wantSet("as the new one is", sorts(), "/a/old", "/b/old",
		"status-4xx /a/old", "status-4xx /b/old", "status-4xx /a/new", "status-4xx /b/new", "status-4xx /c/new")
	w.wantSet("hidden and muted", sorts("--hide", "/a/", "--mute", "status-4xx=/b/", "--threshold", "title-long=5"), "/b/old", "status-4xx /c/new")
	w.wantSet("one group", sorts("--group-by", "first-directory", "--only", "/b/"), "/b/old", "status-4xx /b/old", "status-4xx /b/new")
	w.wantSet("a new group", sorts("--group-by", "first-directory", "--only", "/c/"), "status-4xx /c/new")
}

func TestEveryFigureOfTheSummaryHasATrend(t *testing.T) {
	w := newWorld(t, pages{"/": titled("Home", "/missing")})
	w.crawl(shop)
	c := w.compared("latest", "latest")
	keys := map[string]bool{}
	for _, trend := range c.Trends {
		if keys[trend.Key] || !regexp.MustCompile(`^[a-z0-9]+(_[a-z0-9]+)*$`).MatchString(trend.Key) || trend.Label == "" || trend.Unit == "" {
			t.Errorf("the key is repeated or no snake case, or a label or unit is missing: %+v", trend)
		}
		keys[trend.Key] = true
	}
	var summary map[string]any
	w.decode(w.exits(0, "summary", "latest", "--json"), &summary)
	// A key is the figure's path in the summary, without the parts that only group.
	shorten := strings.NewReplacer("crawl_", "", "audit_", "", "transfer_", "", "load_times_pages", "load_pages", "load_times_", "")
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case float64:
			if !keys[shorten.Replace(path)] {
				t.Errorf("the summary's %s has no trend; add it in report/figures_list.go", path)
			}
		case map[string]any:
			for name, inner := range value {
				walk(strings.TrimPrefix(path+"_"+name, "_"), inner)
			}
		}
	}
	walk("", summary)
	for _, key := range []string{"status_404", "level_1_pages", "indexability_indexable", "links_to_404", "internal_per_page_301_or_more", "load_under_0_1_s", "traps"} {
		if !keys[key] {
			t.Errorf("no trend %s among %q", key, slices.Sorted(maps.Keys(keys)))
		}
	}
}

func TestCompareRefusesWrongUsage(t *testing.T) {
	w := newWorld(t, pages{"/": titled("Home")})
	w.crawl(shop)
	w.wantText(w.exits(2, "compare", "latest").stderr, "NEW is missing")
	w.wantText(w.exits(2, "compare", "latest", "latest", "--map-host", "staging.test").stderr, "is not A=B")
	w.wantText(w.exits(2, "compare", "latest", "latest", "--limit", "-1").stderr, "--limit")
	w.wantText(w.exits(1, "compare", "last-month", "latest").stderr, "last-month")
}

func TestTheShortFormsOfAuditAndComparison(t *testing.T) {
	w := newWorld(t, pages{"/": titled("Home")})
	older := w.keep("old", shop)
	w.edit(pages{"/": titled("Home", "/missing")})
	newer := w.keep("new", shop)
	p, comparison := &termtext.Printer{Width: 100}, w.compared(older, newer)
	terminal.Priorities(p, w.audited(0, newer).Result, shop)
	terminal.Trends(p, &comparison)
	var out strings.Builder
	_, err := p.WriteTo(&out)
	w.must(err)
	w.wantText(out.String(), "of 100 1 error,", "Fix first 1 error "+audit.ChecksByID()["status-4xx"].Title+" 1 finding /missing answers 404",
		"Errors 0 → 1 +1 worse", "1 added, 0 gone")
	want(w, "the fifth and a sixth priority", [2]bool{strings.Contains(out.String(), "\n  5  "), strings.Contains(out.String(), "\n  6  ")}, [2]bool{true, false})
}
