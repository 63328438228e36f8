package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// behindAHub has its flaws on and behind /hub, and /behind shares its title with /front.
func behindAHub() pages {
	return pages{
		"/": titled("Home", "/front", "/hub"), "/front": titled("Twin"), "/hub": {Links: []string{"/behind"}},
		"/behind": titled("Twin", "/broken"),
	}
}

func TestWhatACrawlMissedIsNeitherGoneNorFixedNorAddedNorNew(t *testing.T) {
	hangUp := page{Handler: func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }}
	for name, c := range map[string]struct {
		flags   []string
		changes pages
		warning string
	}{
		"max-pages":    {flags: []string{"--max-pages", "2"}, warning: "new-partial"},
		"max-level":    {flags: []string{"--max-level", "1"}, warning: "new-partial"},
		"exclude":      {flags: []string{"--exclude", "/hub"}, warning: "setups-differ"},
		"no-analyze":   {flags: []string{"--no-analyze", "/hub"}, warning: "setups-differ"},
		"start":        {flags: []string{"--start", "/front"}, warning: "setups-differ"},
		"list":         {flags: []string{"--list", shop + "/front"}, warning: "setups-differ"},
		"robots.txt":   {changes: pages{"/robots.txt": robotsTxt("User-agent: *", "Disallow: /hub")}, warning: "new-missed-pages"},
		"server error": {changes: pages{"/hub": {Status: 500}}, warning: "new-missed-pages"},
		"forbidden":    {changes: pages{"/hub": {Status: 403}}, warning: "new-missed-pages"},
		"refused":      {changes: pages{"/hub": {Status: 999}}, warning: "new-missed-pages"},
		"no answer":    {changes: pages{"/hub": hangUp}, warning: "new-missed-pages"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, behindAHub())
			whole := w.keep("whole", shop)
			if w.edit(c.changes); name == "list" {
				c.flags[1] = w.write("list.txt", c.flags[1])
			}
			part := w.keep("part", append([]string{shop}, c.flags...)...)
			checks := []string{"status-4xx", "title-missing", "title-duplicate"}

			forth := w.compared(whole, part)
			w.wantSet("gone", listedURLs(forth.URLs.Gone))
			w.wantSet("fixed", listedFindings(forth.Findings.Fixed))
			want(w, "/broken is not reached", slices.Contains(listedURLs(forth.URLs.NotReached), "/broken"), true)
			for _, finding := range []string{"status-4xx /broken", "title-duplicate /front", "title-duplicate /behind"} {
				want(w, finding+" is not rechecked", slices.Contains(listedFindings(forth.Findings.NotRechecked, checks...), finding), true)
			}
			want(w, "warns "+c.warning, slices.Contains(warningCodes(forth), c.warning), true)
			for _, key := range []string{"health", "errors", "broken_pages"} {
				want(w, key, forth.Trend(key).Verdict, "not-comparable")
			}
			want(w, "status-4xx", checkTrend(forth, "status-4xx").Verdict, "not-comparable")

			back := w.compared(part, whole)
			w.wantSet("added", listedURLs(back.URLs.Added))
			w.wantSet("new", listedFindings(back.Findings.New))
			w.wantSet("newly reached", listedURLs(back.URLs.NewlyReached), listedURLs(forth.URLs.NotReached)...)
			w.wantSet("newly checked", listedFindings(back.Findings.NewlyChecked), listedFindings(forth.Findings.NotRechecked)...)
		})
	}
}

func TestWhatLayBehindARemovedPageIsGoneAndFixed(t *testing.T) {
	w := newWorld(t, behindAHub())
	older := w.keep("old", shop)
	w.edit(pages{"/hub": {Status: 404}})
	c := w.compared(older, w.keep("new", shop))
	w.wantSet("gone", listedURLs(c.URLs.Gone), "/behind", "/broken")
	w.wantSet("fixed", listedFindings(c.Findings.Fixed, "status-4xx", "title-duplicate"), "status-4xx /broken", "title-duplicate /front", "title-duplicate /behind")
}

func TestAGapLeavesTheRestOfTheSiteToBeJudged(t *testing.T) {
	site := behindAHub()
	site["/"], site["/untitled"] = titled("Home", "/hub", "/untitled", "/missing"), page{}
	w := newWorld(t, site)
	older := w.keep("old", shop)
	w.edit(pages{"/": titled("Home", "/hub", "/untitled"), "/untitled": titled("Titled")})
	checks := []string{"status-4xx", "title-missing"}

	c := w.compared(older, w.keep("excluding", shop, "--exclude", "/hub"))
	w.wantSet("gone", listedURLs(c.URLs.Gone), "/missing")
	w.wantSet("fixed", listedFindings(c.Findings.Fixed, checks...), "status-4xx /missing", "title-missing /untitled")
	w.wantText(c.Warnings[0].Message, "--exclude (not set, now /hub)")

	// A page that a partial crawl did not reach may link to /missing.
	c = w.compared(older, w.keep("partial", shop, "--max-level", "1"))
	w.wantSet("fixed in a partial crawl", listedFindings(c.Findings.Fixed, checks...), "title-missing /untitled")
}

func TestWhatASettingKeepsFromBeingJudgedIsNotFixed(t *testing.T) {
	w := newWorld(t, pages{
		"/":        {Title: "Home", Body: `<img src="/missing.png" alt="">`, Links: []string{"/noindex", "/list", "/list?sort=1"}},
		"/noindex": {Head: `<meta name="robots" content="noindex">`}, "/list": titled("List"),
	})
	older := w.keep("old", shop, "--ignore", "noindex")
	c := w.compared(older, w.keep("new", shop, "--no-resources", "--strip-param", "sort"))
	w.wantSet("not reached", listedURLs(c.URLs.NotReached), "/missing.png", "/list?sort=1")
	w.wantSet("not rechecked", listedFindings(c.Findings.NotRechecked, "status-4xx", "title-missing", "resource-broken"),
		"status-4xx /list?sort=1", "title-missing /noindex", "resource-broken /missing.png")
}

func TestSettingsThatChangeNothingRaiseNoWarning(t *testing.T) {
	w := newWorld(t, behindAHub())
	older := w.keep("old", shop, "--exclude", "/x", "--exclude", "/y")
	c := w.compared(older, w.keep("new", shop, "--exclude", "/y", "--exclude", "/x", "--max-pages", "99", "--max-parallel", "2", "--user-agent", "crawlgauge", "--name", "New"))
	w.wantSet("warnings", warningCodes(c))
	want(w, "comparable", c.Comparable, true)
	w.wantSet("differences", slices.Concat(listedChanges(c), listedFindings(c.Findings.New), listedFindings(c.Findings.Fixed)))
}

func TestAFindingWhoseTargetWasNotRequestedIsNotFixed(t *testing.T) {
	w := newWorld(t, pages{"/": titled("Home", "/a"), "/a": {Title: "A", Head: canonical("/missing")}})
	c := w.compared(w.keep("old", shop), w.keep("new", shop, "--exclude", "/missing"))
	w.wantSet("fixed", listedFindings(c.Findings.Fixed))
	w.wantSet("not rechecked", listedFindings(c.Findings.NotRechecked, "canonical-broken"), "canonical-broken /a")
}

func TestAFindingUnderOtherThresholdsIsNotFixed(t *testing.T) {
	w := newWorld(t, pages{"/": titled("A title of 24 characters")})
	open := func(path string) *workspace.Crawl {
		c, err := (&workspace.Workspace{Dir: w.dir}).Open(t.Context(), path, workspace.View{})
		w.must(err)
		t.Cleanup(func() { w.must(c.Close()) })
		return c
	}
	older, newer := open(w.keep("old", shop, "--threshold", "title-long=10")), open(w.keep("new", shop))
	c, err := report.Compare(t.Context(), older.Crawl, newer.Crawl, report.CompareOptions{})
	w.must(err)
	w.wantSet("fixed", listedFindings(c.Findings.Fixed))
	w.wantSet("not rechecked", listedFindings(c.Findings.NotRechecked), "title-long /")
	want(w, "title-long", movement(checkTrend(*c, "title-long").Trend), "1 > 0 not-comparable")
}

// This holds every check to saying when it rests on other pages.
func TestAnUnchangedSiteHasNothingNewOrFixedHoweverItIsCut(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := newWorld(t, sitetest.RandomGraph(seed, 40))
			whole := w.keep("whole", shop)
			for i, flags := range [][]string{{"--max-pages", "12"}, {"--max-level", "2"}, {"--exclude", "*3"}} {
				c := w.compared(whole, w.keep(fmt.Sprint(i), append([]string{shop}, flags...)...))
				w.wantSet(fmt.Sprint(flags), slices.Concat(listedURLs(c.URLs.Gone), listedURLs(c.URLs.Added), listedFindings(c.Findings.Fixed), listedFindings(c.Findings.New)))
				want(w, fmt.Sprint(flags, " cut something"), c.URLs.NotReached.Total > 0, true)
			}
		})
	}
}

func TestADuplicateOfAPageThatOnlyOneCrawlJudgesIsNotFixed(t *testing.T) {
	w := newWorld(t, pages{"/": titled("Twin", "/copy"), "/copy": {Title: "Twin", Head: canonical("/")}})
	c := w.compared(w.keep("old", shop, "--ignore", "canonical"), w.keep("new", shop))
	w.wantSet("not rechecked", listedFindings(c.Findings.NotRechecked, "title-duplicate"), "title-duplicate /", "title-duplicate /copy")
}

func TestASlowPageThatAnswered304IsNotFixed(t *testing.T) {
	slow := tagged("1", "<title>Home</title>")
	slow.Delay = 5 * time.Millisecond
	w := newWorld(t, pages{"/": slow})
	older := w.keep("old", shop)
	c := w.compared(older, w.keep("new", shop, "--conditional", "--previous", older), "--threshold", "response-slow=1")
	w.wantSet("not rechecked", listedFindings(c.Findings.NotRechecked, "response-slow"), "response-slow /")
}
