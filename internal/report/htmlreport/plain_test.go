package htmlreport_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestAReportNamesCommandsOnlyForTheRestOfAList(t *testing.T) {
	site := sitetest.Serve(t, sitetest.Pages{
		"/": {
			Title: "Home", Body: `<img src="/a.png" alt="">`,
			Links: []string{"/logout", "/error", "/x1", "/x2", "/x3", "/a/a/a/a/a/a/a/a/a/a/", "http://other.test/"},
		},
		"/error": {Status: 500},
	})
	earlier := crawl(t, site)
	r := reportOf(t, crawl(t, site, "--exclude", "/x", "--no-resources"), "--previous", earlier)
	r.says(t, "header", "3 URLs went unrequested.")
	r.says(t, "#shape", "Would change something", "Excluded from the crawl", "Crawl traps")
	r.says(t, "#changes", "set up differently", "Excluded from the crawl")
	r.says(t, "#coverage", "Not run: the crawl’s settings")
	r.says(t, "#check-status-5xx", "error log")
	for _, note := range r.all(".cut, .shortened") {
		note.Parent.RemoveChild(note)
	}
	if found := regexp.MustCompile(`.{0,60}(--[a-z]|crawlgauge [a-z]).{0,30}`).FindAllString(r.text("main"), -1); found != nil {
		t.Errorf("the text for a client has %q", found)
	}
}

func TestAReportFoldsChangesOnVariants(t *testing.T) {
	list := func(title string) sitetest.Pages {
		var variants []string
		pages := sitetest.Pages{}
		for i := range 20 {
			variants = append(variants, fmt.Sprint("/?colour=", i))
			pages[variants[i]] = sitetest.Page{Title: title, Head: `<link rel="canonical" href="/">`}
		}
		pages["/"] = sitetest.Page{Title: title, Links: variants}
		return pages
	}
	site := sitetest.Serve(t, list("Before"))
	earlier := crawl(t, site)
	for target, p := range list("After") {
		site.Set(target, p)
	}
	r := reportOf(t, crawl(t, site), "--previous", earlier)
	r.says(t, "#changes", "20 of them are pages that are not indexable", "4 of 21 rows")
	r.says(t, `table[aria-label="URLs changed"] tbody tr:first-child`, "/ Title Before → After")
}

func TestBrokenLinksNameTheURLThatIsLinked(t *testing.T) {
	links := []string{"/a-sale"}
	for i := range 110 {
		links = append(links, fmt.Sprint("/gone", i))
	}
	r := reportOf(t, crawl(t, sitetest.Serve(t, sitetest.Pages{"/": {Title: "Home", Links: links}, "/a-sale": {Redirect: "/a-lost"}})))
	r.says(t, `table[aria-label="Broken links"]`, "404 /a-lost by redirect from /a-sale / 1")
	r.says(t, "#links .cut", "100 of 111 rows", "export CRAWL findings")
	if n := strings.Count(r.text("#links"), "by redirect"); n != 1 {
		t.Errorf("%d targets are said to be behind a redirect, want 1", n)
	}
}
