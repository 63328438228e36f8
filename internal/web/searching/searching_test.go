package searching_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func shop() sitetest.Pages {
	pages := sitetest.Pages{"/blog/care": {Title: "<img src=x> Care", Body: "<main>👟 Polish &lt;b&gt; your shoes.</main>"}}
	menu := `<a href="/blog/care">1</a>`
	for i := range 24 {
		path := fmt.Sprint("/shop/", i)
		pages[path], menu = sitetest.Page{Title: fmt.Sprint("Model ", i), Body: "<main>Leather shoes.</main>"}, menu+`<a href="`+path+`">2</a>`
	}
	pages["/"] = sitetest.Page{Title: "Welcome", Body: "<nav>" + menu + "</nav>"}
	return pages
}

// settled follows the waiting screen as a browser does.
func settled(app *apptest.App, path string) apptest.Answer {
	for {
		if p := app.Get(path); p.Header.Get("Refresh") == "" {
			return p
		}
	}
}

func indexFolder(t *testing.T, app *apptest.App, id string) string {
	t.Helper()
	path, err := app.Manager.Workspace.PathOf(id)
	must(t, err)
	return path + workspace.IndexSuffix
}

func TestACrawlIsSearchedWithLinksAndFormsAlone(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	id := app.Crawled(shop(), "group-by=first-directory")
	screen := app.Get("/crawls/"+id).Attr(`.side a[href$="/search"]`, "href")
	want(t, "the label", settled(app, screen).Text("label[for=search-q]"), "Search 26 pages")

	first := app.Get(screen + "?q=shoes")
	want(t, "the count", first.Text(".search-count"), "1–20 of 25 results")
	want(t, "the groups", first.Text(".search-groups a"), "All 25\n/blog/ 1\n/shop/ 24")
	second := app.Get(first.Attr("[rel=next]", "href"))
	want(t, "the second page", second.Text(".search-count"), "21–25 of 25 results")
	want(t, "links to a third", len(second.Find("[rel=next]")), 0)
	want(t, "the way back from too far", app.Get(screen+"?q=shoes&page=99").Attr(".empty a", "href"), second.Path)

	blog := app.Get(first.Attr(".search-groups a:nth-child(2)", "href"))
	want(t, "the title", blog.Text(".search-results h2"), "<img src=x> Care")
	want(t, "the snippet", blog.Text(".search-snippet"), "👟 Polish <b> your shoes.")
	want(t, "the marks", blog.Text("mark"), "shoes")
	want(t, "the group of the next search", blog.Fields(".search-form").Get("group"), "/blog/")
	want(t, "the result's page", app.Get(blog.Attr(".search-results a", "href")).Status, http.StatusOK)
	want(t, "the group being looked at", app.Get(screen+"?q=shoes&only=/blog/").Text(".search-count"), "1 result")
	want(t, "an unknown group", app.Get(screen+"?q=shoes&group=x").Text(".empty h2"), "Nothing in this group")

	mistyped := app.Get(screen + "?q=lether")
	want(t, "a mistyped word", mistyped.Text(".empty h2"), "Nothing found")
	want(t, "its suggestion", app.Get(mistyped.Attr(".search-suggestion a", "href")).Text(".search-count"), "1–20 of 24 results")

	groups := []string{"group=Blog=/blog/"}
	for i := range 24 {
		groups = append(groups, fmt.Sprintf("group=Model %02d=/shop/%[1]d$", i))
	}
	must(t, app.Manager.Workspace.SaveLens(t.Context(), id, app.Values(groups...)))
	many := settled(app, screen+"?q=shoes&group=Model+23")
	want(t, "of many groups, the chosen and the rest", many.Text(".search-groups [aria-current], .search-groups > small"), "Model 23 1\nand 4 more")

	must(t, app.Manager.Workspace.SaveLens(t.Context(), id, app.Values("hide=/shop/")))
	want(t, "under a new output filter", settled(app, screen+"?q=shoes").Text(".search-count"), "1 result")
	must(t, os.RemoveAll(indexFolder(t, app, id)))
	want(t, "after the index was removed", app.Get(screen+"?q=shoes").Text(".search-count"), "1 result")
	must(t, app.Manager.Workspace.SaveLens(t.Context(), id, app.Values("hide=/")))
	want(t, "with all hidden", settled(app, screen+"/download").Text(".empty h2"), "Nothing to search")

	folder := indexFolder(t, app, id)
	must(t, app.Manager.DeleteCrawl(t.Context(), id))
	_, err := os.Stat(folder)
	want(t, "the index is gone with its crawl", os.IsNotExist(err), true)
	want(t, "the screen of a deleted crawl", app.Get(screen).Status, http.StatusNotFound)
}

func TestTheStaticSearchDownloadsAsTheTagExpectsIt(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	p := settled(app, "/crawls/"+app.Crawled(shop(), "cookie=id=1")+"/search")
	want(t, "a warning of the login", strings.Contains(p.Text(".callout"), "made with a login"), true)
	action := p.Attr("aside form", "action")
	body := app.Get(action + "?" + p.Fields("aside form").Encode()).Body
	archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	must(t, err)
	_, err = fs.Stat(archive, strings.Split(p.Text("aside form pre"), `"`)[1][1:])
	must(t, err)
	refused := app.Get(action + "?base-url=ftp://x/")
	want(t, "a wrong address", refused.Status, http.StatusUnprocessableEntity)
	want(t, "the marked field", refused.Attr("[aria-invalid=true]", "value"), "ftp://x/")
}

func TestTheScreenWaitsForAnotherBuilder(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	id := app.Crawled(shop())
	must(t, os.Mkdir(indexFolder(t, app, id), 0o700))
	other := flock.New(filepath.Join(indexFolder(t, app, id), "lock"))
	must(t, other.Lock())
	waiting := app.Get("/crawls/" + id + "/search?q=shoes")
	want(t, "the heading", waiting.Text("[role=status] h2"), "Building the index")
	want(t, "the refresh", waiting.Header.Get("Refresh"), "1")
	must(t, app.Manager.Workspace.SaveLens(t.Context(), id, app.Values("hide=/shop/")))
	must(t, other.Unlock())
	want(t, "afterwards, under the filter that was saved meanwhile", settled(app, waiting.Path).Text(".search-count"), "1 result")
}

func TestARunningCrawlIsNotIndexed(t *testing.T) {
	t.Parallel()
	app, reached := apptest.Start(t), make(chan struct{}, 1)
	app.Site("shop.test", sitetest.Pages{"/": {Links: []string{"/slow"}}, "/slow": {Handler: func(_ http.ResponseWriter, r *http.Request) {
		reached <- struct{}{}
		<-r.Context().Done()
	}}})
	run, err := app.Manager.Start(t.Context(), projects.Request{Project: app.Project("shop.test")})
	must(t, err)
	<-reached
	run = app.Begun(run.ID)
	want(t, "the heading", app.Get("/crawls/"+run.Crawl+"/search").Text(".empty h2"), "The crawl is still running")
	_, err = app.Manager.Stop(t.Context(), run.ID)
	must(t, err)
}
