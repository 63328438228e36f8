package tables_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

const hostile = `<img src=x onerror=alert(1)> 100% Über`

func shop(t *testing.T) (app *apptest.App, crawl string) {
	t.Helper()
	pages, links := sitetest.Pages{
		"/robots.txt": {Raw: "User-agent: *\nDisallow: /private\n"},
		"/old":        {Redirect: "/blog/a"},
		"/blog/a":     {Raw: `<title>` + strings.ReplaceAll(hostile, "<", "&lt;") + `</title><a href="/gone" rel="nofollow">Über</a><a href="/blog/a#top">top</a>`},
	}, `<a href="/old">old</a><a href="/gone">gone</a><a href="/private">private</a>`
	for i := range 60 {
		path := fmt.Sprintf("/products/%02d", i)
		pages[path], links = sitetest.Page{Title: "Shoe", Body: `<a href="/">home</a>`}, links+`<a href="`+path+`">shoe</a>`
	}
	pages["/"] = sitetest.Page{Title: "Shop", Body: links}
	app = apptest.Start(t)
	return app, "/crawls/" + app.Crawled(pages)
}

func expect(t *testing.T, page apptest.Answer, status int, selector, want string) {
	t.Helper()
	if text := page.Text(selector); page.Status != status || !strings.Contains(text, want) || len(page.Find("main img")) > 0 {
		t.Errorf("%s answers %d, want %d with %q as text in %s: %s", page.Path, page.Status, status, want, selector, text)
	}
}

func TestAViewAndItsExportHaveTheSameRows(t *testing.T) {
	a, crawl := shop(t)
	for view, want := range map[string]int{
		"pages?": 65, "pages?filter=title_state:eq:duplicate": 60, "pages?search=%C3%BCBER": 1, "pages?search=0%25": 1, "pages?search='": 0,
		"pages?filter=status:ne:200&sort=-status": 3, "pages?filter=error:eq:yes": 1, "findings?filter=check:eq:title-duplicate": 60,
		"all_urls?filter=state:eq:skipped": 1, "links?sort=-target": 126, "links?filter=target_status:ge:400&sort=-anchor": 2,
		"links?filter=target_status:empty": 1, "links?filter=type:ne:a": 1, "links?filter=follow:eq:no": 1, "links?search=%C3%BCber": 1,
		"links?filter=to_itself:eq:yes": 1, "links?filter=rel:lacks:nofollow&sort=-source": 125, "links?filter=source:starts:https://shop.test/blog/": 2,
	} {
		page := a.Get(crawl + "/tables/" + view)
		exported, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(a.Get(page.Attr(".tb-exports a:first-of-type", "href")).Body, "\ufeff"))).ReadAll()
		if total := page.Attr("[data-total]", "data-total"); err != nil || total != strconv.Itoa(want) || len(exported) != want+1 {
			t.Errorf("%s counts %s rows and exports %d (%v), want %d", view, total, len(exported)-1, err, want)
			continue
		}
		var shown, firsts []string
		for {
			shown = append(shown, page.Text("tbody td:first-child"))
			if page.Attr("[rel=next]", "href") == "" {
				break
			}
			page = a.Get(page.Attr("[rel=next]", "href"))
		}
		for _, row := range exported[1:] {
			firsts = append(firsts, strings.TrimPrefix(row[0], "https://shop.test"))
		}
		if strings.Join(shown, "\n") != strings.Join(firsts, "\n") {
			t.Errorf("%s shows %q and exports %q", view, shown, firsts)
		}
	}
	for tab := range strings.Lines(a.Get(crawl+"/tables/pages").Attr(".tabs a", "href")) {
		expect(t, a.Get(strings.TrimSpace(tab)), http.StatusOK, ".tb-count", " row")
	}
	for _, format := range []string{"xlsx", "jsonl", "parquet", "screaming-frog"} {
		if file := a.Get(crawl + "/tables/pages/export?search=blog&format=" + format); !strings.HasPrefix(file.Header.Get("Content-Disposition"), "attachment") || file.Body == "" {
			t.Errorf("%s is no download: %d %s", format, file.Status, file.Text("main"))
		}
	}
	expect(t, a.Get(crawl+"/tables/pages?column=url&op=eq&value=/blog/a"), http.StatusOK, "tbody", hostile)
	expect(t, a.Get(crawl+"/tables/pages?column=level&op=eq&value=two"), http.StatusUnprocessableEntity, ".problem", "is not a number")
	expect(t, a.Get(crawl+"/tables/pages?sort=url%3Bx"), http.StatusUnprocessableEntity, ".callout", "has no column")
	expect(t, a.Get(crawl+"/tables/pages?page=9"), http.StatusOK, ".empty", "ends before")
}

func TestAURLsPageAnswersForAnyURL(t *testing.T) {
	a, crawl := shop(t)
	expect(t, a.Get(crawl+"/url?url=/blog/a"), http.StatusOK, ".tb-facts", hostile)
	expect(t, a.Get(crawl+"/url?url=/old"), http.StatusOK, ".tb-steps", "/blog/a")
	expect(t, a.Get(crawl+"/url?url=/private"), http.StatusOK, ".tb-facts", "disallowed by line 2")
	expect(t, a.Get(crawl+"/url?url=/nowhere"), http.StatusOK, "h1", "/nowhere")
	expect(t, a.Get(crawl+"/url?url=ftp://shop.test/a"), http.StatusUnprocessableEntity, ".problem", "is not a URL")
}

func TestGroupsAreSavedAndReplaced(t *testing.T) {
	a, crawl := shop(t)
	wrong := a.Post(crawl+"/groups", url.Values{"group": {"Shoes=/products/\r\n/blog/"}})
	expect(t, wrong, http.StatusUnprocessableEntity, ".problem", "Line 2")
	expect(t, wrong, http.StatusUnprocessableEntity, "#group", "Shoes=/products/")
	expect(t, a.Post(crawl+"/groups", url.Values{"group": {"Shoes=/products/"}, "hide": {"/products/0"}}), http.StatusOK, "tbody tr:first-child td", "Shoes\n50\n")
	expect(t, a.Get(crawl+"/tables/pages?only=Shoes"), http.StatusOK, ".tb-count", "50 rows")
	expect(t, a.Post(crawl+"/groups", url.Values{}), http.StatusOK, ".empty", "No groups yet")
}

func TestTheStructureLeadsToItsPages(t *testing.T) {
	a, crawl := shop(t)
	top := a.Get(crawl + "/structure")
	expect(t, top, http.StatusOK, "figure title", "products/: 60 pages")
	expect(t, a.Get(top.Attr("tbody tr:first-child .n a", "href")), http.StatusOK, ".tb-count", "60 rows")
	expect(t, a.Get(top.Attr("tbody tr:first-child .tb-url a", "href")), http.StatusOK, "figure title", "60 smaller parts")
	expect(t, a.Get(crawl+"/structure?by=clicks"), http.StatusOK, "figure title", "/: 65 pages")
}
