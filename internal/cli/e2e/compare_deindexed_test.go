package e2e

import (
	"slices"
	"strings"
	"testing"
)

// untitledPages has ten pages without a title, which share an image without alt text.
func untitledPages() (site pages, paths []string) {
	paths = numbered("/p%d", 10)
	site = pages{"/": titled("Home", paths...)}
	for _, path := range paths {
		site[path] = page{Body: `<img src="/photo.png">`}
	}
	return site, paths
}

func TestAPageThatLeftSearchIsNotFixed(t *testing.T) {
	for name, now := range map[string]page{
		"noindex":   {Head: noindex, Body: `<img src="/photo.png">`},
		"canonical": {Head: canonical("/"), Body: `<img src="/photo.png">`},
		"404":       {Status: 404},
		"redirect":  {Redirect: "/"},
	} {
		t.Run(name, func(t *testing.T) {
			site, paths := untitledPages()
			w := newWorld(t, site)
			older := w.keep("old", shop)
			for _, path := range paths {
				w.edit(pages{path: now})
			}
			newer := w.keep("new", shop)
			c := w.compared(older, newer)
			w.wantSet("fixed", listedFindings(c.Findings.Fixed, "title-missing", "h1-missing", "description-missing", "image-alt-missing"))
			want(w, "not rechecked", len(listedFindings(c.Findings.NotRechecked, "title-missing", "image-alt-missing")), 11)
			for _, f := range c.Findings.NotRechecked.Items {
				want(w, f.Check, f.Reason, "no-longer-indexable")
			}
			w.wantSet("warnings", warningCodes(c), "pages-deindexed")
			want(w, "health is better", c.Trend("health").Verdict == "better", false)
			want(w, "missing titles", movement(c.Trend("titles_missing")), "10 > 0 not-comparable")
			want(w, "title-missing", checkTrend(c, "title-missing").Verdict, "not-comparable")
			const warning = "10 of 11 indexable pages stopped being indexable"
			w.wantText(w.exits(0, "compare", older, newer).stdout, warning)
			w.wantText(w.exits(0, "audit", newer, "--baseline", older).stderr, warning)
			want(w, "new on the way back", len(listedFindings(w.compared(newer, older).Findings.New, "title-missing")), 10)
		})
	}
}

func TestOneWithdrawnPageLeavesRepairsElsewhereFixed(t *testing.T) {
	site, paths := untitledPages()
	w := newWorld(t, site)
	older := w.keep("old", shop)
	for _, path := range paths[1:] {
		w.edit(pages{path: {Title: "The page at " + path, Body: `<img src="/photo.png" alt="A tent">`}})
	}
	w.edit(pages{paths[0]: {Head: noindex}})
	c := w.compared(older, w.keep("new", shop))
	w.wantSet("warnings", warningCodes(c))
	w.wantSet("not rechecked", listedFindings(c.Findings.NotRechecked, "title-missing", "image-alt-missing"), "title-missing "+paths[0])
	want(w, "fixed", len(listedFindings(c.Findings.Fixed, "title-missing", "image-alt-missing")), 10)
	want(w, "health", c.Trend("health").Verdict, "better")
}

func TestChangesOnVariantsComeLast(t *testing.T) {
	variant := func(title string) page { return page{Title: title, Head: canonical("/list")} }
	w := newWorld(t, pages{
		"/":     {Title: "Home", Body: "<main>Home</main>", Links: []string{"/list", "/list?a=1", "/list?b=1", "/z"}},
		"/list": titled("Before"), "/list?a=1": variant("Before"), "/list?b=1": variant("Before"), "/z": {Title: "Z", Body: "one"},
	})
	older := w.keep("old", shop)
	relative := func(target string) string { return `<link rel="canonical" href="` + target + `">` }
	w.edit(pages{
		"/":     {Title: "Home", Body: "<main>Home</main>", Links: []string{"/list", "/list?a=1", "/list?b=1", "/list?c=1", "/z", "/zz"}},
		"/list": titled("After"), "/list?a=1": variant("After"), "/list?b=1": {Status: 404}, "/z": {Title: "Z", Body: "one two"},
		"/list?c=1": {Title: "After", Head: relative("list")}, "/zz": {Title: "ZZ", Head: relative("zz")},
	})
	c := w.compared(older, w.keep("new", shop))
	var changed []string
	for _, u := range c.URLs.Changed.Items {
		changed = append(changed, short(u.URL))
	}
	want(w, "changed", strings.Join(changed, " "), "/list?b=1 /list /z /list?a=1")
	want(w, "minor", c.URLs.ChangedMinor, 1)
	want(w, "added", strings.Join(listedURLs(c.URLs.Added), " "), "/zz /list?c=1")
	found := listedFindings(c.Findings.New, "canonical-relative")
	want(w, "findings", slices.Equal(found, []string{"canonical-relative /zz", "canonical-relative /list?c=1"}), true)
}

func TestTheSummarySaysWhichPagesAFaultTouches(t *testing.T) {
	w := newWorld(t, pages{"/": titled("Home", "/a", "/b", "/gone"), "/a": titled("A", "/gone"), "/b": {Head: noindex, Links: []string{"/gone"}}})
	w.wantText(w.crawl(shop).stdout, "1 finding touching 2 indexable pages")
}
