package reports_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/demosite"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func screens() []string {
	return []string{"", "/findings", "/changes", "/levels", "/titles", "/links", "/status", "/indexability", "/load-times", "/duplicates"}
}

func get(t *testing.T, a *apptest.App, path string) apptest.Answer {
	t.Helper()
	page := a.Get(path)
	if page.Status != http.StatusOK {
		t.Fatalf("%s answers %d: %s", path, page.Status, page.Text("main"))
	}
	return page
}

func says(t *testing.T, page apptest.Answer, selector string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if text := page.Text(selector); !strings.Contains(text, phrase) {
			t.Errorf("%s of %s lacks %q: %s", selector, page.Path, phrase, text)
		}
	}
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// promised returns the count that a bar, tile or figure in a table shows.
func promised(link *html.Node) (count int, isCount bool) {
	shown := attribute(link, "aria-label")
	if shown == "" {
		shown = ": " + link.FirstChild.Data
	}
	found := regexp.MustCompile(`: ([\d,]+)( [+−][\d,]+)?$`).FindStringSubmatch(shown)
	if found == nil {
		return 0, false
	}
	count, err := strconv.Atoi(strings.ReplaceAll(found[1], ",", ""))
	return count, err == nil
}

func TestEveryCountOfTheSampleShopLeadsToAsManyRows(t *testing.T) {
	t.Parallel()
	host, err := demosite.Serve(demosite.Handler())
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	a := apptest.Start(t, func(o *projects.Options) {
		o.Network = fetch.Network{LookupHost: host.LookupHost, Dial: host.Dial, RootCAs: host.Roots, Getenv: o.Network.Getenv}
	})
	crawl := "/crawls/" + a.Crawl(a.Project("shop.test", "url="+demosite.URL), "group=German=/de/")
	paths := append(screens(), strings.Fields(strings.ReplaceAll(get(t, a, crawl+"/findings").Attr(".report-checks a", "href"), crawl, ""))...)
	for _, screen := range screens() {
		paths = append(paths, screen+"?only=German")
	}
	totals, counts := map[string]string{}, 0
	for _, path := range paths {
		page := get(t, a, crawl+path)
		for _, link := range page.Find(`.report a[href*="/tables/"]`) {
			href := attribute(link, "href")
			if totals[href] == "" {
				totals[href] = get(t, a, href).Attr("[data-total]", "data-total")
			}
			count, isCount := promised(link)
			if !isCount {
				continue
			}
			if counts++; totals[href] != strconv.Itoa(count) {
				t.Errorf("%s shows %d and leads to %q rows: %s", path, count, totals[href], href)
			}
		}
		for _, figure := range page.Find(`figure:not(:has(svg a)) figcaption`) {
			t.Errorf("%s: the chart %q leads nowhere", path, strings.TrimSpace(figure.FirstChild.Data))
		}
	}
	spans, paced := get(t, a, crawl+"/load-times").Find("#pace figure:first-child a"), 0
	for _, link := range spans {
		n, _ := strconv.Atoi(totals[attribute(link, "href")])
		paced += n
	}
	// A crawl that is over within two samples has no such chart.
	if requested := get(t, a, crawl+"/tables/pages?filter=requested_at:set:").Attr("[data-total]", "data-total"); len(spans) > 0 && strconv.Itoa(paced) != requested {
		t.Errorf("the pace chart leads to %d of %s pages", paced, requested)
	}
	if counts < 150 {
		t.Errorf("only %d counts are links", counts)
	}
	for _, href := range strings.Fields(get(t, a, crawl+"/status").Attr(`.report a[href*="/url?"]`, "href")) {
		get(t, a, href)
	}
}

func TestLevelsBeyondTheLastColumnAreOneColumn(t *testing.T) {
	t.Parallel()
	a, pages := apptest.Start(t), sitetest.Pages{"/": {Links: []string{"/1"}}, "/11": {}}
	for i := 1; i < 11; i++ {
		pages[fmt.Sprint("/", i)] = sitetest.Page{Links: []string{fmt.Sprint("/", i+1)}}
	}
	href := get(t, a, "/crawls/"+a.Crawled(pages)+"/levels").Attr(`figure:first-child a[aria-label="7+: 5"]`, "href")
	if total := get(t, a, href).Attr("[data-total]", "data-total"); total != "5" {
		t.Errorf("%q has %q rows", href, total)
	}
}

func TestCrawledTextStaysTextAndIsCutAsInASearchResult(t *testing.T) {
	t.Parallel()
	const hostile = `<img src=x onerror=alert(1)> "quoted" and then so many more words that no search result has room for them`
	body := "<title>" + html.EscapeString(hostile) + `</title><a href="/a?q=<b>">` + html.EscapeString(hostile) + `</a><a href="/gone<i>">x</a><a href="/b">b</a>`
	a := apptest.Start(t)
	crawl := "/crawls/" + a.Crawled(sitetest.Pages{"/": {Body: body}, "/b": {Body: body}})
	for _, screen := range append(screens(), "/findings/title-long") {
		if page := get(t, a, crawl+screen); len(page.Find("main img, main [style], main script")) > 0 || strings.Contains(page.Body, a.Manager.Workspace.Dir) {
			t.Errorf("%s has crawled markup, a style or a path", screen)
		}
	}
	says(t, get(t, a, crawl+"/titles"), ".snippet-title", `<img src=x onerror=alert(1)> "quoted" and then so many …`)
}

func TestACheckSaysHowItCameOut(t *testing.T) {
	t.Parallel()
	a := apptest.Start(t)
	crawl := "/crawls/" + a.Crawled(sitetest.Pages{"/": {Links: []string{"/gone", "https://other.test/"}}}, "mute=h1-missing")
	for check, want := range map[string]string{
		"status-4xx": "/gone", "status-5xx": "Passed", "external-broken": "Not checked", "hreflang-invalid": "Not applicable", "h1-missing": "Muted",
	} {
		says(t, get(t, a, crawl+"/findings/"+check), "main", want, "Why it matters", "How to fix it")
	}
	if page := a.Get(crawl + "/findings/nonsense"); page.Status != http.StatusNotFound {
		t.Errorf("an unknown check answers %d", page.Status)
	}
}

func TestAPartialCrawlOffersToResumeAndCanBeDownloaded(t *testing.T) {
	t.Parallel()
	a := apptest.Start(t)
	crawl := "/crawls/" + a.Crawled(sitetest.Pages{"/": {Links: []string{"/a", "/b"}}, "/a": {}, "/b": {}}, "max-pages=2")
	overview := get(t, a, crawl)
	says(t, overview, ".report-partial", "not the whole site", "page limit")
	get(t, a, overview.Attr(".report-partial a", "href"))
	file := get(t, a, overview.Attr(".heading a", "href"))
	if name := file.Header.Get("Content-Disposition"); !strings.HasPrefix(name, "attachment; filename=shop.test-audit-") || strings.Contains(file.Body, "/crawls/") {
		t.Errorf("the report is sent as %q, or leads into the app", name)
	}
}

func TestACrawlWithoutAPageHasEveryScreen(t *testing.T) {
	t.Parallel()
	a := apptest.Start(t)
	crawl := "/crawls/" + a.Crawled(sitetest.Pages{"/": {}}, "hide=/")
	for _, screen := range screens() {
		get(t, a, crawl+screen)
	}
	says(t, get(t, a, crawl+"/load-times"), ".empty", "no page")
}
