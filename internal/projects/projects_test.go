package projects_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func TestShellCrawlsAppearUnderTheirSiteAndVanish(t *testing.T) {
	oneMachine(t, "crawls from the shell")
	w, ctx := newTeam(t), t.Context()
	known, twin, other := w.site("shop.test"), w.site("www.shop.test"), w.site("blog.test")
	shop := w.project(known)
	first, second := w.shell("url="+known.url), w.shell("url="+twin.url)
	blog := w.shell("url="+other.url, "exclude=/5", "name=Once", "cookie=a=hush")
	w.must(os.WriteFile(filepath.Join(w.Workspace.Dir, "stray.crawl"), []byte("no crawl"), 0o600))

	list := got(w.Projects(ctx))
	w.same("projects", []string{list.Items[0].ID, list.Items[1].ID}, []string{"blog.test", shop})
	w.same("the settings of a made project", list.Items[0].Settings,
		projects.Settings{Values: map[string][]string{"url": {other.url}, "exclude": {"/5"}}, Secrets: []string{}})
	w.same("its crawl", list.Items[0].Crawls[0].ID, blog)
	w.same("newest first", []string{list.Items[1].Crawls[0].ID, list.Items[1].Crawls[1].ID}, []string{second, first})

	got(w.Workspace.Delete(ctx, second))
	w.same("crawls left", len(got(w.Project(ctx, shop)).Crawls), 1)
	for _, id := range []string{second, "stray", "../data/" + first, ""} {
		_, err := w.Crawl(ctx, id)
		w.refused(err, projects.ErrNotFound, "")
	}
}

func TestFiguresAreTheSummarysAndAreKeptUntilTheCrawlChanges(t *testing.T) {
	w, ctx := newTeam(t), t.Context()
	site := w.site("shop.test")
	site.Set("/7", sitetest.Page{Status: 404})
	id := w.crawled(w.project(site))
	c := got(w.Workspace.Open(ctx, id, workspace.View{}))
	audit := got(report.Summarize(ctx, c.Crawl, 1)).Audit
	w.must(c.Close())
	want := &projects.Figures{Health: audit.Health, Errors: audit.Errors, Warnings: audit.Warnings, Pages: chainPages, Indexable: chainPages - 1}
	w.same("figures", got(w.Crawl(ctx, id)).Figures, want)

	got(w.Catalog.DB.ExecContext(ctx, `UPDATE crawls SET facts = replace(facts, '"indexable":7', '"indexable":70')`))
	w.same("what the catalog remembers", got(w.Crawl(ctx, id)).Figures.Indexable, 70)
	w.must(w.Workspace.SaveLens(ctx, id, settingsOf("hide=/3")))
	w.same("after a change", got(w.Crawl(ctx, id)).Figures.Indexable, chainPages-2)

	w.must(os.WriteFile(got(w.Workspace.PathOf(id)), []byte("overwritten"), 0o600))
	if w.shared != nil {
		w.must(w.ReadCrawl(ctx, id, func(c *workspace.Crawl) error {
			w.same("a ruined copy is fetched again, with its filter", c.Values.Get("hide"), []string{"/3"})
			return nil
		}))
		return
	}
	if c := got(w.Crawl(ctx, id)); c.Ending != projects.Unreadable || c.Figures != nil || strings.Contains(c.Note, w.Workspace.Dir) {
		t.Errorf("a ruined crawl is %+v", c)
	}
}

func TestAListStandsForItsSiteOnlyBesideOtherLists(t *testing.T) {
	w, ctx := newTeam(t), t.Context()
	site := w.site("shop.test")
	p := w.project(site)
	ofList := func() string {
		return w.rests(got(w.start(p, "list="+site.url, "previous=latest")), projects.Done, 1).Crawl
	}
	whole, list := w.crawled(p), ofList()
	w.same("the project's crawl", got(w.CrawlNamed(ctx, p)), whole)
	w.same("to be searched", len(got(w.CrawlsOf(ctx, p))), 1)
	w.same("before a list", got(w.Crawl(ctx, ofList())).Previous, list)
	w.same("before the site", got(w.Crawl(ctx, w.crawled(p, "previous=latest"))).Previous, whole)
}

func TestProjectsAreAddedRenamedAndDeleted(t *testing.T) {
	w, ctx := newTeam(t), t.Context()
	site := w.site("shop.test")
	first, second := w.project(site), w.project(site)
	w.same("ids", []string{first, second, w.project(chain{url: "http://new/"})}, []string{"shop.test", "shop.test-2", "new-2"})
	w.same("name", got(w.RenameProject(ctx, second, " Staging ")).Name, "Staging")
	_, err := w.AddProject(ctx, "two\nlines", settingsOf("max-pages=many"))
	w.same("all problems at once", len(setup.Problems(err)), 3)

	kept, id := w.crawled(first), w.crawled(second)
	w.same("a run's crawl is its project's", got(w.Crawl(ctx, id)).Project, second)
	reached, _ := site.hold(3)
	run := got(w.start(second))
	<-reached
	w.refused(w.DeleteProject(ctx, second), projects.ErrConflict, "stop it")
	w.refused(w.DeleteCrawl(ctx, w.until(run, crawling).Crawl), projects.ErrConflict, "stop it")
	w.rests(got(w.Stop(ctx, run.ID)), projects.Done, 3)
	w.must(w.DeleteProject(ctx, second))
	w.same("files left", w.stored(), []string{kept})
	_, err = w.Project(ctx, second)
	w.refused(err, projects.ErrNotFound, second)
}

func TestComparisonsAreByIDAndSurviveAMove(t *testing.T) {
	w, ctx := newTeam(t), t.Context()
	p := w.project(w.site("shop.test"), "previous=latest", "conditional=true")
	previous := func(id string) string { return got(w.Crawl(ctx, id)).Previous }
	first := w.crawled(p)
	foreign := w.crawled(w.project(w.site("blog.test")))
	second := w.crawled(p)
	w.same("previous", []string{previous(first), previous(second)}, []string{"", first})
	for _, ref := range []string{got(w.Workspace.PathOf(first)), "latest:blog.test", "../data/" + first} {
		_, err := w.start(p, "previous="+ref)
		w.problem(err, "previous")
		w.problem(w.SetPrevious(ctx, second, ref), "previous")
	}
	w.problem(w.SetPrevious(ctx, second, second), "previous")
	w.must(w.SetPrevious(ctx, foreign, first))

	w.must(w.Close())
	dir := w.options.Workspace.Dir
	w.must(os.Rename(dir, dir+"-moved"))
	w.options.Workspace = &workspace.Workspace{Dir: dir + "-moved"}
	w.Manager = w.another()
	for _, id := range []string{second, foreign} {
		w.must(w.Shelf.Read(ctx, id, "", func(h *workspace.Held) error {
			w.must(h.PreviousError)
			w.same("compared with", h.Previous.ID, first)
			return nil
		}))
	}
	w.must(w.SetPrevious(ctx, second, ""))
	w.same("cleared", previous(second), "")
	w.must(w.DeleteCrawl(ctx, first))
	w.must(w.Shelf.Read(ctx, foreign, "", func(h *workspace.Held) error { return h.PreviousError }))
}
