package reports_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/clustertest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestAComparisonIsChosenClearedAndLost(t *testing.T) {
	t.Parallel()
	a := apptest.Start(t)
	site := a.Site("shop.test", sitetest.Pages{"/": {Links: []string{"/a"}}, "/a": {}, "/b": {}})
	project := a.Project("shop.test")
	first := a.Crawl(project)
	says(t, get(t, a, "/crawls/"+first+"/changes"), ".empty", "Nothing to compare with yet")
	site.Set("/", sitetest.Page{Links: []string{"/a", "/b", "/gone"}})
	second := a.Crawl(project)
	crawl := "/crawls/" + second
	noTrends := func(when string) {
		t.Helper()
		if trends := get(t, a, crawl).Text(".trend"); trends != "" {
			t.Errorf("%s there are trends: %s", when, trends)
		}
	}
	noTrends("before a choice")

	changes := a.Post(crawl+"/changes", get(t, a, crawl+"/changes").Fields(".report-chooser"))
	says(t, changes, ".tiles", "URLs added2")
	says(t, get(t, a, changes.Attr(`a[aria-label="URLs added: 2"]`, "href")), "table", "/b", "/gone")
	says(t, get(t, a, get(t, a, crawl+"/findings/status-4xx").Attr(`a[aria-label="New: 1"]`, "href")), "table", "/gone")
	for _, screen := range []string{"", "/findings", "/findings/status-4xx", "/levels", "/titles", "/links", "/status", "/indexability", "/duplicates"} {
		says(t, get(t, a, crawl+screen), ".report", "+1")
	}

	for _, wrong := range []string{second, "none-such", "../" + first} {
		if page := a.Post(crawl+"/changes", url.Values{"previous": {wrong}}); page.Status != http.StatusUnprocessableEntity || page.Text(".problem") == "" {
			t.Errorf("comparing with %q answers %d: %s", wrong, page.Status, page.Text("main"))
		}
	}
	says(t, get(t, a, crawl+"/status"), ".tiles", "4xx client error1 +1 (worse)")

	a.Post(crawl+"/changes", url.Values{"previous": {first}, "clear": {"1"}})
	noTrends("after clearing")

	a.Post(crawl+"/changes", url.Values{"previous": {first}})
	if clustertest.Rerunning() {
		return // Only the shell deletes a crawl and leaves the comparisons with it.
	}
	if _, err := a.Manager.Workspace.Delete(t.Context(), first); err != nil {
		t.Fatal(err)
	}
	noTrends("after a deletion")
	says(t, get(t, a, crawl), ".callout", "has been deleted")
	says(t, get(t, a, crawl+"/changes"), "form", "Stop comparing")
}
