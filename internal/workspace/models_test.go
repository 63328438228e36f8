package workspace_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// faulty has four of everything that a read model lists. Each edition changes, adds and drops some.
func faulty(edition int) sitetest.Pages {
	pages, home := sitetest.Pages{}, sitetest.Page{Title: "Home"}
	var sitemaps string
	for i := range 4 {
		at := func(name string) string { return fmt.Sprintf("/d%d/%s", i, name) }
		for twin := range 4 {
			target := at(fmt.Sprintf("twin?p%d=%d", i, twin))
			pages[target] = sitetest.Page{
				Title: fmt.Sprint("Twin ", i, edition), Head: fmt.Sprintf(`<meta name=description content="About %d">`, i), Links: []string{at(fmt.Sprint("gone", edition))},
				Body: fmt.Sprintf(`<main><p>%s</p></main><nav><a href="/">Home %d</a><a href="http://other%d.test/">Out</a></nav>`, strings.Repeat(fmt.Sprint("word", i, " "), 200), twin, i),
			}
			home.Links = append(home.Links, target)
		}
		pages[at("one")], pages[at("two")] = sitetest.Page{Redirect: at("two")}, sitetest.Page{Redirect: "/"}
		pages[at("loop")] = sitetest.Page{Redirect: at("loop")}
		pages[at("map.txt")] = sitetest.Page{ContentType: "text/plain", Raw: "{origin}/\n"}
		sitemaps += "Sitemap: {origin}" + at("map.txt") + "\n"
		home.Links = append(home.Links, at("one"), at("loop"))
	}
	pages["/"], pages["/robots.txt"] = home, sitetest.Page{Raw: sitemaps}
	return pages
}

// crawlTwice leaves the lab at a crawl that is compared with one of an earlier edition.
func crawlTwice(t *testing.T, largeFrom int, settings ...string) (l *lab, earlier string) {
	site, l := serve(t, faulty(0))
	l.LargeFrom = largeFrom
	earlier = l.crawl().result.Path
	for target, page := range faulty(1) {
		site.Set(target, page)
	}
	return l.crawl(append(settings, "previous="+earlier)...), earlier
}

// both calls read with the last crawl and its previous one.
func (l *lab) both(view workspace.View, read func(c, previous *workspace.Crawl)) {
	l.t.Helper()
	c, err := l.Open(l.t.Context(), l.result.Path, view)
	l.must(err)
	previous, err := l.OpenBeside(l.t.Context(), c.Setup.Previous, c)
	l.must(err)
	read(c, previous)
	l.must(errors.Join(previous.Close(), c.Close()))
}

// readModels returns the JSON models of the last crawl with lists of several lengths, its screens and its lenses.
func (l *lab) readModels(view workspace.View) (models []any) {
	l.t.Helper()
	ctx := l.t.Context()
	l.both(view, func(c, previous *workspace.Crawl) {
		for _, listed := range []int{1, 3, 100} {
			o, err := report.NewOverview(ctx, c.Crawl, report.OverviewOptions{Listed: listed, Full: true, Previous: previous.Crawl})
			l.must(err)
			result, err := report.ReadAudit(ctx, c.Crawl, listed)
			l.must(err)
			models = append(models, o, result)
		}
		audited, err := report.Audit(ctx, c.Crawl, report.AuditOptions{})
		l.must(err)
		reading, err := htmlreport.Read(ctx, c.Crawl, previous.Crawl)
		l.must(err)
		screens := reading.Screens(nowhere{})
		models = append(models, asJSON(l.t, audited, screens.Titles(), screens.Status(), screens.Links(), screens.Speed()))
		for _, lens := range []*store.Lens{c.Lens, previous.Lens} {
			models = append(models, lens.Hidden, lens.Groups, lens.GroupNames)
		}
	})
	return models
}

// gut takes away the rows that models are computed from.
func gut(t *testing.T, path string) { change(t, path, "DELETE FROM nodes") }

func TestStoredModelsEqualComputedOnes(t *testing.T) {
	for name, settings := range map[string][]string{"plain": nil, "through a lens": {"group-by=first-directory", "hide=/d3/", "mute=title-*"}} {
		t.Run(name, func(t *testing.T) {
			l, earlier := crawlTwice(t, 0, settings...)
			computed := l.readModels(workspace.View{})
			l.LargeFrom = 1
			l.must(l.StoreComparisonAt(t.Context(), l.result.Path, earlier))
			gut(t, l.result.Path)
			gut(t, earlier)
			equal(t, "models", l.readModels(workspace.View{}), computed)
		})
	}
}

func TestAJobStoresModelsThatOutliveAMove(t *testing.T) {
	l, _ := crawlTwice(t, 1)
	gut(t, l.result.Path)
	moved := filepath.Join(t.TempDir(), "moved")
	l.must(os.Rename(l.Dir, moved))
	l.Dir = moved
	renamed := filepath.Join(moved, "renamed.crawl")
	l.must(os.Rename(filepath.Join(moved, filepath.Base(l.result.Path)), renamed))
	l.result.Path = renamed
	o := l.readModels(workspace.View{})[0].(*report.Overview)
	equal(t, "the files", []string{o.Crawl.ID, o.Crawl.File, o.Comparison.New.File, filepath.Dir(o.Comparison.Old.File)}, []string{"renamed", renamed, renamed, moved})
	equal(t, "pages, and those added", []int{o.Pages.Total, o.Comparison.URLs.Added.Total}, []int{33, 4})
}

func TestStoredModelsAreNeverStale(t *testing.T) {
	l, earlier := crawlTwice(t, 1, "max-pages=9")
	ctx, id := t.Context(), strings.TrimSuffix(filepath.Base(l.result.Path), workspace.Extension)
	values := func(settings ...string) setup.Values { return l.job(setup.Values{}, settings...).Values }
	overview := func(c, previous *workspace.Crawl) *report.Overview {
		o, err := report.NewOverview(ctx, c.Crawl, report.OverviewOptions{Listed: 10, Full: true, Previous: previous.Crawl})
		l.must(err)
		return o
	}
	var last *report.Overview
	check := func(after string, view workspace.View, wantStored bool) {
		t.Helper()
		l.both(view, func(c, previous *workspace.Crawl) {
			_, stored, err := analyze.Stored[[]byte](ctx, c.Crawl, "summary")
			l.must(err)
			equal(t, "stored after "+after, stored, wantStored)
			read := overview(c, previous)
			l.must(l.StoreComparison(ctx, c, previous))
			c.Info.Analysis, previous.Info.Analysis = "no model has this", "nor this"
			equal(t, "the overview after "+after, read, overview(c, previous))
			if last != nil && asJSON(t, read) == asJSON(t, last) {
				t.Errorf("%s changed nothing", after)
			}
			last = read
		})
	}
	check("the crawl", workspace.View{}, true)
	l.resume(ctx, "max-pages=100")
	check("resuming", workspace.View{}, true)
	check("another lens", workspace.View{Values: values("hide=/d1/")}, false)
	check("other thresholds", workspace.View{Values: values("threshold=title-short=2")}, false)
	check("saving a view", workspace.View{Values: values("threshold=title-short=2", "hide=/d2/"), Save: true}, true)
	l.must(l.SaveLens(ctx, id, values("group-by=first-directory")))
	check("saving groups", workspace.View{}, true)
	check("limiting to a group", workspace.View{Only: "/d0/"}, false)
	l.Defaults = values("mute=status-4xx")
	check("new defaults", workspace.View{}, true)
	later := l.result
	l.result.Path = earlier
	l.resume(ctx, "timeout=7s").result = later
	check("resuming the previous crawl", workspace.View{}, true)
}

func TestOpeningAPreparedCrawlLeavesItsFileAlone(t *testing.T) {
	l, earlier := crawlTwice(t, 1, "group-by=first-directory")
	before, err := os.ReadFile(l.result.Path)
	l.must(err)
	l.must(l.StoreComparisonAt(t.Context(), l.result.Path, earlier))
	l.readModels(workspace.View{Values: l.job(setup.Values{}, "hide=/d1/").Values})
	after, err := os.ReadFile(l.result.Path)
	l.must(err)
	equal(t, "unchanged", bytes.Equal(before, after), true)
}

func (l *lab) prepared() bool {
	l.t.Helper()
	server := workspace.Workspace{Dir: l.Dir, HeavyFrom: 1}
	r, err := server.Readiness(l.t.Context(), l.result.Path)
	l.must(err)
	return r.Heavy && !r.Unprepared
}

func TestOnlyAServersShelfAndJobsPrepareAHeavyCrawl(t *testing.T) {
	s := newShelved(t)
	id := s.add()
	s.look(id, 1)
	equal(t, "prepared by the shell", s.prepared(), false)
	s.HeavyFrom = workspace.HeavyBytes
	s.Forget(id)
	s.look(id, 2)
	equal(t, "prepared though light", s.prepared(), false)
	s.HeavyFrom = 1
	computed := s.summary()
	equal(t, "prepared for one look", s.prepared(), false)
	s.Forget(id)
	s.look(id, 3)
	s.look(id, 3)
	equal(t, "prepared for browsing", s.prepared(), true)
	equal(t, "the summary", s.summary(), computed)
	change(t, s.result.Path, "DELETE FROM index_parts WHERE name NOT LIKE 'pages%'")
	equal(t, "prepared with half an index", s.prepared(), false)
	s.Forget(id)
	s.look(id, 4)
	equal(t, "prepared again", s.prepared(), true)
	s.add()
	equal(t, "prepared by a server's job", s.prepared(), true)
}

func TestAShelfDoesNotCopyALargeRunningCrawl(t *testing.T) {
	s := newShelved(t)
	s.LargeFrom = 1
	id := s.add()
	writer, err := store.OpenToWrite(t.Context(), s.result.Path)
	s.must(err)
	info, err := writer.Info(t.Context())
	s.must(err)
	s.must(writer.Reopen(t.Context(), info.Name, info.Settings))
	if err := s.Read(t.Context(), id, "", nil); !errors.Is(err, workspace.ErrUnsettled) {
		t.Errorf("reading it gave %v", err)
	}
	s.must(writer.Close())
	s.look(id, 1)
}

type nowhere struct{}

func (nowhere) ToURL(u weburl.URL) string    { return string(u) }
func (nowhere) ToRows(q store.Query) string  { return q.Table }
func (nowhere) ToCheck(id string) string     { return id }
func (nowhere) ToChanges(list string) string { return list }

func TestADamagedModelIsWorkedOutAgain(t *testing.T) {
	l, _ := crawlTwice(t, 1)
	want := l.summary()
	change(t, l.result.Path, "UPDATE models SET data = substr(data, 2) WHERE name = 'summary'")
	equal(t, "the summary", l.summary(), want)
}

func TestWorksShareTheirPassesAndEndAtTheFirstError(t *testing.T) {
	_, l := serve(t, sitetest.Pages{"/": links("/a"), "/a": {}})
	c, ctx := l.crawl().open(), t.Context()
	defer func() { l.must(c.Close()) }()
	var seen string
	passes := func(name string, n int, outcome error) func() error {
		return func() error {
			for range n {
				if err := c.EachRow(ctx, func(r *store.Row) { seen += fmt.Sprint(name, r.ID, " ") }); err != nil {
					return err
				}
			}
			return outcome
		}
	}
	l.must(c.Together(ctx, passes("a", 1, nil), func() error { return c.Together(ctx, passes("b", 2, nil), passes("c", 1, nil)) }))
	equal(t, "visits", seen, "a1 b1 c1 a2 b2 c2 b1 b2 ")
	seen = ""
	if err := c.Together(ctx, passes("a", 2, nil), passes("b", 1, os.ErrInvalid)); !errors.Is(err, os.ErrInvalid) {
		t.Errorf("the error is %v", err)
	}
	l.must(passes("z", 1, nil)())
	equal(t, "visits", seen, "a1 b1 a2 b2 z1 z2 ")
}
