package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func analysedPages() sitetest.Pages {
	essay := func(theme, ending string) string {
		var words strings.Builder
		for n := range 400 {
			fmt.Fprint(&words, theme, n, " ")
		}
		return "<p>" + words.String() + ending + "</p>"
	}
	const home = `<nav><a href="/">Home</a><a href="/"></a></nav>`
	return sitetest.Pages{
		"/": {Title: "Home", Body: `<a href="/">Itself</a><a href="http://other.test/">Other</a>`, Links: []string{
			"/old/a", "/old/once", "/old/loop", "/shop/", "/text/same1", "/text/same2", "/text/same3", "/text/near1", "/text/near2",
		}},
		"/old/a": {Redirect: "/old/b"}, "/old/b": {Redirect: "/old/c", Status: 302}, "/old/c": {Redirect: "/shop/gone"},
		"/old/once": {Redirect: "/shop/"}, "/old/loop": {Redirect: "/old/back"}, "/old/back": {Redirect: "/old/loop"},
		"/shop/":                       {Title: "Shop", Body: `<a href="/">Start</a>`, Links: []string{"/shop/?size=1", "/shop/?size=2&size=3&sort=up"}},
		"/shop/?size=1":                {Head: `<link rel="canonical" href="{origin}/shop/">`, Body: `<a href="http://other.test/">Other</a>`},
		"/shop/?size=2&size=3&sort=up": {Title: "Sorted"},
		"/text/same1":                  {Body: home + essay("same", "")}, "/text/same2": {Body: home + essay("same", "")}, "/text/same3": {Body: home + essay("same", "")},
		"/text/near1": {Body: essay("near", "one")}, "/text/near2": {Body: essay("near", "two")},
	}
}

// analysedSite crawls analysedPages, and returns a way to look at them through settings given as name and value.
func analysedSite(t *testing.T) (origin string, open func(only string, settings ...[2]string) *workspace.Crawl) {
	t.Helper()
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	site, w := sitetest.Serve(t, analysedPages()), &workspace.Workspace{Dir: t.TempDir()}
	var job workspace.Job
	job.Hosts = pace.NewHosts()
	check(job.Values.Set("url", site.URL+"/"))
	result, err := w.Crawl(t.Context(), job)
	check(err)
	return site.URL, func(only string, settings ...[2]string) *workspace.Crawl {
		view := workspace.View{Only: only}
		for _, s := range settings {
			check(view.Values.Set(s[0], s[1]))
		}
		c, err := w.Open(t.Context(), result.Path, view)
		check(err)
		t.Cleanup(func() { check(c.Close()) })
		return c
	}
}

func analysesOf(t *testing.T, c *workspace.Crawl, listed int) *report.Analyses {
	t.Helper()
	a, err := report.Analyse(t.Context(), c.Crawl, listed)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestAnalysesOfAKnownSite(t *testing.T) {
	origin, open := analysedSite(t)
	byDirectory := [2]string{"group-by", "first-directory"}
	expect := func(name string, got any, want string) {
		t.Helper()
		if diff := cmp.Diff(want, strings.ReplaceAll(fmt.Sprint(got), origin, "")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	c := open("", byDirectory)
	a := analysesOf(t, c, 10)
	home := a.Anchors.Items[0]
	expect("anchors", []any{home.URL, home.Inlinks, home.UniqueInlinks, home.Texts}, "[/ 7 4 {3 [{ 3} {Home 3} {Start 1}]}]")
	expect("redirects", a.Redirects.Total, "6")
	expect("chains", a.Redirects.Chains, "{1 [{3 1 [{/old/a 301} {/old/b 302} {/old/c 301} {/shop/gone 404}]}]}")
	expect("loops", a.Redirects.Loops, "{1 [{2 1 [{/old/loop 301} {/old/back 301} {/old/loop 301}]}]}")
	expect("parameters", a.Parameters, "{2 [{size 2 3 1 2 1 1 /shop/?size=1} {sort 1 1 1 1 1 0 /shop/?size=2&size=3&sort=up}]}")
	if a.ExactDuplicates.Total != 1 || a.NearDuplicates.Total != 1 || a.Groups.Total != 4 {
		t.Fatalf("want one set of each kind and four groups: %+v", a)
	}
	expect("exact", a.ExactDuplicates.Items[0].Pages, "{3 [/text/same1 /text/same2 /text/same3]}")
	expect("near", a.NearDuplicates.Items[0].Pages, "{2 [/text/near1 /text/near2]}")
	old, shop := a.Groups.Items[0], a.Groups.Items[2]
	expect("/old/", []any{old.Name, old.Pages, old.Statuses, old.Load, old.MeanLinkScore}, "[/old/ 6 {0 6 0 0 0 0} <nil> <nil>]")
	expect("/shop/", []any{shop.Name, shop.Pages, shop.Indexable, shop.Statuses, shop.Levels, *shop.MeanLevel, shop.InternalLinks, shop.ExternalLinks},
		"[/shop/ 4 2 {3 0 1 0 0 0} [{1 2 2 1} {2 2 2 1}] 1.5 3 1]")
	var findings audit.Counts
	err := audit.EachFinding(t.Context(), c.Crawl, func(f audit.Finding) error {
		if strings.HasPrefix(f.URL.Path(), "/shop/") {
			findings.Add(f.Severity, 1)
		}
		return nil
	})
	if err != nil || shop.Findings != findings || findings.Warnings == 0 {
		t.Errorf("/shop/ has the findings %v, want %v (%v)", shop.Findings, findings, err)
	}
	if diff := cmp.Diff(a.Groups, analysesOf(t, open(""), 10).Directories); diff != "" {
		t.Errorf("directories differ from groups by first directory: %s", diff)
	}

	short := analysesOf(t, c, 1)
	expect("short lists", []int{len(short.Anchors.Items), short.Anchors.Total, short.Anchors.Items[0].Texts.Omitted(), short.Groups.Omitted(), short.Parameters.Omitted()}, "[1 12 2 3 1]")
	hidden := analysesOf(t, open("", [2]string{"hide", "/old/a"}, [2]string{"mute", "content-duplicate=/text/same1"}), 10)
	expect("hidden start", []any{hidden.Redirects.Total, hidden.Redirects.Chains.Items[0].Steps[0], hidden.Groups.Total}, "[5 {/old/b 302} 0]")
	expect("muted page", hidden.ExactDuplicates.Items[0].Pages, "{2 [/text/same2 /text/same3]}")
	only := analysesOf(t, open("/shop/", byDirectory), 10)
	expect("one group", []int{only.Groups.Total, only.Anchors.Total, only.Redirects.Total, only.ExactDuplicates.Total, only.Parameters.Total}, "[1 3 0 0 2]")
}

func TestAnalysesInTheTerminal(t *testing.T) {
	_, open := analysedSite(t)
	c := open("", [2]string{"group", "Shop=/shop/"})
	summary, err := report.Summarize(t.Context(), c.Crawl, 10)
	if err != nil {
		t.Fatal(err)
	}
	p, a := &termtext.Printer{Width: 100}, analysesOf(t, c, 10)
	terminal.Analyses(p, summary, a)
	terminal.Groups(p, a)
	var out strings.Builder
	if _, err := p.WriteTo(&out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"Least linked", "Best link scores", "3 × no text, 3 × “Home”, 1 × “Start”", "and 2 more; export CRAWL links", "other.test 2", "Slowest pages",
		"301 /old/a → 302 /old/b → 301 /old/c → 404 /shop/gone", "3 pages /text/same1 /text/same2 /text/same3", "size 2 3 1 2 1 1", "Shop 4 2 3 0 1 0 0",
	} {
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), want) {
			t.Errorf("%q is missing from:\n%s", want, &out)
		}
	}
}
