package htmlreport_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// bloatedSite has more of everything than a report has room for, in URLs and texts that grow when escaped.
func bloatedSite(edition string) sitetest.Pages {
	const sections, perSection = 120, 5
	long, marks := strings.Repeat("&+", 90), "a"+strings.Repeat("\u0301", 1000)
	pages, home := sitetest.Pages{}, sitetest.Page{Title: "Home"}
	for s := range sections {
		at := func(name string) string { return fmt.Sprintf("/%d%s/%s", s, long, name) }
		index := sitetest.Page{Title: marks, Links: []string{at("moved"), at("loop"), at("gone" + edition), at(fmt.Sprintf("x?p%d=%s", s, strings.Repeat("+", 1200)))}}
		pages[at("moved")], pages[at("again")], pages[at("loop")] = sitetest.Page{Redirect: at("again")}, sitetest.Page{Redirect: at("")}, sitetest.Page{Redirect: at("loop")}
		for p := range perSection {
			text := fmt.Sprint(edition, s, strings.Repeat("&amp;+ ", 200))
			pages[at(fmt.Sprint(p))] = sitetest.Page{
				Title: text, Head: `<meta name="description" content="` + text + `">`,
				Body: fmt.Sprintf(`<h1>%s</h1><p>%s</p><a href="/">%[1]s</a><img src="missing%[3]d.png">`, text, strings.Repeat(fmt.Sprint("word", s, " "), 60), p),
			}
			index.Links = append(index.Links, at(fmt.Sprint(p)))
		}
		for p := range 20 {
			index.Links = append(index.Links, at(fmt.Sprint("private", p)))
		}
		pages[at("")], home.Links = index, append(home.Links, at(""))
	}
	pages["/"], pages["/robots.txt"] = home, sitetest.Page{Raw: "User-agent: *\nDisallow: /*private\n"}
	return pages
}

func TestALargeCrawlMakesASmallReportThatSaysWhatItCut(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, bloatedSite("old"))
	earlier := crawl(t, site)
	for target, page := range bloatedSite("new") {
		site.Set(target, page)
	}
	r := reportOf(t, crawl(t, site), "--previous", earlier)
	t.Logf("%d bytes, %d tables shortened", len(r.source), len(r.all(".cut")))
	if len(r.source) > 5_000_000 {
		t.Errorf("the report has %d bytes", len(r.source))
	}
	r.says(t, "header", "Pages found 3,721")
	r.says(t, "#pages .cut", fmt.Sprint(len(r.all("#pages tbody tr"))%1000), "of 3,721 rows", "export CRAWL pages")
	r.says(t, "#check-status-4xx .cut", "of 240 rows", "export CRAWL findings")
	r.says(t, "#redirects .cut", "of 120 rows", "export CRAWL redirects")
	if cut, listed := len(r.all(".cut")), len(r.all(".shortened li")); cut != listed {
		t.Errorf("%d tables are shortened and %d are listed as such", cut, listed)
	}
	if checks, shown := len(r.all("#findings details")), len(r.all("#findings tbody tr:first-child")); checks != shown {
		t.Errorf("only %d of %d checks have room for a finding", shown, checks)
	}
}
