package workspace_test

import (
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func groupedSite() sitetest.Pages {
	return sitetest.Pages{
		"/":                  {Title: "Home", Body: `<img src=/logo.png>`, Links: []string{"/blog/a", "/blog/2020/b", "/shop/?b=1&a=2", "/shop/?a=3&b=4&b=5", "/about"}},
		"/blog/a":            {Body: `<img src=/a.png>`, Links: []string{"https://other.example/"}},
		"/blog/2020/b":       {Title: "B"},
		"/shop/?b=1&a=2":     {Title: "Shop"},
		"/shop/?a=3&b=4&b=5": {Head: `<link rel=canonical href="/shop/?b=1&amp;a=2">`},
		"/about":             {},
		"/logo.png":          {ContentType: "image/png"},
		"/a.png":             {ContentType: "image/png"},
	}
}

func TestGroupsByPatternAndTemplate(t *testing.T) {
	_, l := serve(t, groupedSite())
	const groups = "SELECT name, pages FROM groups ORDER BY name"
	l.crawl().want(groups)
	l.crawl("group=Old=/blog/2020/", "group=Blog=/blog/", "group=Blog=/about").want(groups, "Blog 2", "Old 1", "other 3")
	l.crawl("group-by=directories").want(groups, "0 2", "1 3", "2 1")
	l.crawl("group-by=first-directory", "group=Home=/$").want(groups, "/ 1", "/blog/ 2", "/shop/ 2", "Home 1")
	l.crawl("group-by=parameters").want(groups, "a&b 2", "none 4")
	l.crawl("group-by=host").want(groups, strings.TrimPrefix(l.origin, "http://")+" 6")
	l.want("SELECT name, urls, distinct_values, paths, indexable, canonicalized FROM parameters ORDER BY name", "a 2 2 1 1 1", "b 2 3 1 1 1")
}

func (l *lab) summaryThrough(view workspace.View) (*report.Summary, error) {
	c, err := l.Open(l.t.Context(), l.result.Path, view)
	if err != nil {
		return nil, err
	}
	defer func() { _ = c.Close() }()
	return report.Summarize(l.t.Context(), c.Crawl, 10)
}

func TestEverythingCanBeLimitedToAGroupDefinedAfterTheCrawl(t *testing.T) {
	pages := groupedSite()
	pages["/blog/2020/b"], pages["/about"] = sitetest.Page{Title: "B", Links: []string{"/gone"}}, links("/gone-too")
	_, l := serve(t, pages)
	view := workspace.View{Values: l.crawl().job(setup.Values{}, "group=Blog=/blog/").Values, Only: "Blog"}
	s, err := l.summaryThrough(view)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "pages, resources, external URLs and missing titles", []int{s.Pages.Total, s.Resources.Total, s.External.Total, s.Titles.Missing}, []int{2, 1, 1, 1})
	found := map[string][]string{}
	for _, o := range s.Audit.Found() {
		for _, f := range o.Examples {
			found[o.Check] = append(found[o.Check], f.URL.Path())
		}
	}
	equal(t, "pages without a title", found["title-missing"], []string{"/blog/a"})
	equal(t, "broken pages that the group links to", found["status-4xx"], []string{"/gone"})
	view.Only = "Blogs"
	if _, err := l.summaryThrough(view); err == nil || !strings.Contains(err.Error(), "did you mean Blog?") {
		t.Errorf("a mistyped group: %v", err)
	}
}
