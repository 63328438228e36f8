package home_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/demosite"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

const hostile = `<img src=x onerror=alert(1)>"'`

func shop() sitetest.Pages {
	return sitetest.Pages{"/": {Links: []string{"/a", "/gone"}}, "/a": {Links: []string{"/"}}}
}

func expect(t *testing.T, page apptest.Answer, status int, selector, want string) {
	t.Helper()
	if got := page.Text(selector); page.Status != status || !strings.Contains(got, want) {
		t.Errorf("%s: status %d, and %s is %q; want %d and %q", page.Path, page.Status, selector, got, status, want)
	}
	if len(page.Find("main img, [style]")) > 0 {
		t.Errorf("%s has markup that is not its own", page.Path)
	}
}

func TestANewProjectLeadsToItsCrawlSetup(t *testing.T) {
	a := apptest.Start(t)
	if action := a.Get("/").Attr("form.home-new", "action"); action != "/projects/new" {
		t.Errorf("the first screen posts to %q", action)
	}
	for _, typed := range []string{" ", "ftp://shop.test/", "not a url"} {
		page := a.Post("/projects/new", url.Values{"url": {typed}, "project-name": {hostile}})
		if fields := page.Fields("main form"); page.Status != 422 || page.Text("#url-problem") == "" || fields.Get("url") != typed || fields.Get("project-name") != hostile {
			t.Errorf("%q: status %d, fields %v", typed, page.Status, fields)
		}
	}
	setup := a.Post("/projects/new", url.Values{"url": {"shop.test"}, "project-name": {hostile}})
	project, isSetup := strings.CutSuffix(setup.Path, "/crawl")
	if !isSetup || setup.Status != 200 {
		t.Fatalf("it led to %s, status %d", setup.Path, setup.Status)
	}
	expect(t, a.Get("/"), 200, ".home-list h2", hostile)
	expect(t, a.Get(project), 200, ".empty", "No crawl yet")
	expect(t, a.Get("/projects/none"), 404, "h1", "Not found")
}

func TestTheFirstScreenOffersTheSampleShop(t *testing.T) {
	a := apptest.Start(t)
	setup := a.Post("/projects/new", a.Get("/").Fields("form.home-foot"))
	if got := setup.Fields("main form").Get("url"); got != demosite.URL {
		t.Errorf("%s sets up a crawl of %q", setup.Path, got)
	}
}

func TestTrendsLeaveOutCrawlsThatSawLess(t *testing.T) {
	a := apptest.Start(t)
	a.Site("shop.test", shop())
	p := a.Project("shop.test")
	first := a.Crawl(p)
	expect(t, a.Get("/projects/"+p), 200, "main", "once two crawls")
	a.Crawl(p, "max-pages=1")
	last := a.Crawl(p, "exclude=/gone", "name="+hostile)

	page := a.Get("/projects/" + p)
	expect(t, page, 200, ".scorecard .trend.good", "−1 (better)")
	expect(t, page, 200, "main", "Left out: 1 crawl")
	expect(t, page, 200, ".home-crawls tbody tr:first-child", hostile)
	expect(t, page, 200, ".home-crawls tbody tr:nth-child(2)", "partial")
	if got, want := page.Attr(".home-chart:first-child a", "href"), "/crawls/"+first+"\n/crawls/"+last; got != want {
		t.Errorf("the health chart leads to %q, want %q", got, want)
	}
	expect(t, a.Get("/"), 200, ".home-list", "3 crawls")
}

func TestAListSpeaksForItsProjectOnlyForWantOfACrawlOfTheSite(t *testing.T) {
	a := apptest.Start(t)
	a.Site("shop.test", shop())
	p := a.Project("shop.test")
	speaker := func() string { return a.Get("/projects/"+p).Attr(".scorecard a[href$='/indexability']", "href") }
	list := a.Crawl(p, "list=http://shop.test/")
	if got := speaker(); !strings.Contains(got, list+"/") {
		t.Errorf("with only a list, the figures lead to %q", got)
	}
	site := a.Crawl(p)
	a.Crawl(p, "list=http://shop.test/")
	if got := speaker(); !strings.Contains(got, site+"/") {
		t.Errorf("after another list, the figures lead to %q, not to %s", got, site)
	}
}

func TestSettingsAreSavedAndSecretsStayBehind(t *testing.T) {
	a := apptest.Start(t)
	path := "/projects/" + a.Project("shop.test", "user=anna:hunter2") + "/settings"
	fields := a.Get(path).Fields("form[enctype]")
	fields.Set("project-name", hostile)
	fields.Set("max-pages", "many")
	page := a.Post(path, fields)
	if kept := page.Fields("form[enctype]"); page.Status != 422 || kept.Get("max-pages") != "many" || kept.Get("project-name") != hostile {
		t.Errorf("status %d, fields %v", page.Status, kept)
	}
	fields.Set("max-pages", "7")
	page = a.Post(path, fields)
	expect(t, page, 200, ".trail", hostile)
	saved, err := a.Manager.Access(t.Context(), strings.Split(path, "/")[2])
	if got := strings.Join(append(saved.Get("user"), saved.Get("max-pages")...), " "); err != nil || got != "anna:hunter2 7" || strings.Contains(page.Body, "hunter2") {
		t.Errorf("saved %q, %v", got, err)
	}
}

func TestACrawlKnowsItsProjectAndBothCanBeDeleted(t *testing.T) {
	a := apptest.Start(t)
	a.Site("shop.test", shop())
	p := a.Project("shop.test")
	if _, err := a.Manager.RenameProject(t.Context(), p, hostile); err != nil {
		t.Fatal(err)
	}
	first, second := "/crawls/"+a.Crawl(p), "/crawls/"+a.Crawl(p)
	expect(t, a.Get(first), 200, ".trail", hostile)
	expect(t, a.Get(first), 200, ".crawlbar", "Compare…")
	expect(t, a.Get(first+"/project"), 200, "h1", hostile)
	expect(t, a.Get(first+"?only=nothing"), 404, "main", `no URL group named "nothing"`)

	expect(t, a.Get(first+"/delete"), 404, "h1", "Not found")
	if rows := a.Post(first+"/delete", nil).Find(".home-crawls tbody tr"); len(rows) != 1 {
		t.Errorf("%d crawls are left", len(rows))
	}
	expect(t, a.Get(first), 404, "h1", "Not found")
	expect(t, a.Post("/projects/"+p+"/delete", nil), 200, "main", "Project URL")
	expect(t, a.Get(second), 404, "h1", "Not found")
}

func TestCreditsAreOffUntilTurnedOn(t *testing.T) {
	a := apptest.Start(t)
	page := a.Get("/credits")
	expect(t, page, 200, "main h2", "Credits are off")
	if menu := a.Get("/").Text(".top nav"); strings.Contains(menu, "Credits") {
		t.Errorf("the menu is %q", menu)
	}
	expect(t, a.Post("/credits/switch", url.Values{"to": {"on"}}), 200, ".top nav [aria-current]", "Credits")
	for _, typed := range []string{"lots", "1,5", "0"} {
		if page := a.Post("/credits", url.Values{"pages": {typed}}); page.Status != 422 || page.Attr("#pages", "value") != typed {
			t.Errorf("%q: status %d", typed, page.Status)
		}
	}
	expect(t, a.Post("/credits", url.Values{"pages": {"1,000"}, "note": {hostile}}), 200, "tbody", hostile)
	a.Crawled(shop(), "max-pages=10")
	page = a.Get("/credits")
	expect(t, page, 200, ".tiles div:first-child", "997")
	expect(t, page, 200, "tbody tr:first-child", "Charged 3 pages, the rest returned")
	expect(t, page, 200, "tbody tr:nth-child(2)", "−10")
	expect(t, a.Post("/credits/switch", url.Values{"to": {"off"}}), 200, "main h2", "Credits are off")
}
