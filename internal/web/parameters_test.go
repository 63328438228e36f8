package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// TestParametersArePinned guards bookmarks. A screen passes over a parameter that it does not know, so the last one of
// each address must change the answer.
func TestParametersArePinned(t *testing.T) {
	t.Parallel()
	a := apptest.Start(t)
	id := a.Crawled(sitetest.Pages{"/": {Title: "Home", Links: []string{"/blog/a", "/blog/b"}}, "/blog/a": {}, "/blog/b": {}}, "group=Blog=/blog/")
	log := `192.0.2.7 - - [18/Dec/2026:03:00:00 +0000] "GET / HTTP/1.1" 200 1000 "-" "GPTBot"` + "\n"
	a.Post("/crawls/"+id+"/bots/logs", nil, apptest.File{Field: "logs", Name: "access.log", Contents: log})
	answer := func(address string) string {
		for {
			if p := a.Get(strings.Replace(address, "CRAWL", "/crawls/"+id, 1)); p.Header.Get("Refresh") == "" {
				return fmt.Sprint(p.Status, p.Body)
			}
		}
	}
	for start, parameters := range map[string]string{
		"/projects/shop.test/crawl?":    "render=true previous=" + id,
		"/schedules/new?":               "project=none",
		"CRAWL?":                        "only=Blog",
		"CRAWL/report.html?":            "only=Blog title=Spring author=Ann",
		"CRAWL/url?":                    "url=/blog/a",
		"CRAWL/structure?":              "by=clicks at=https://shop.test/blog/",
		"CRAWL/tables/pages?":           "filter=level:eq:1 search=blog sort=-url columns=url page=2",
		"CRAWL/tables/pages/export?":    "filter=level:eq:1 search=blog sort=-url columns=url only=Blog format=jsonl",
		"CRAWL/search?q=home&":          "group=Blog page=2 base-url=/docs/ offline=true",
		"CRAWL/search?":                 "q=home",
		"CRAWL/bots/report.html?":       "title=Spring author=Ann",
		"CRAWL/bots/export?":            "table=bots",
		"CRAWL/bots/export?table=bots&": "format=jsonl",
		"CRAWL/sitemap?":                "format=txt base-url=https://live.test/ changefreq=/%3Dnever priority=/%3D0.1 only=Blog",
		"CRAWL/sitemap?format=xml&":     "gzip=true per-group=true images=true hreflang=true timestamps=true no-hints=true",
	} {
		unknown := answer(start + "unknown=1")
		if answer(start+"unknown=2") != unknown {
			t.Errorf("%s changes by itself", start)
		}
		for parameter := range strings.FieldsSeq(parameters) {
			if answer(start+parameter) == unknown {
				t.Errorf("%s passes over %s", start, parameter)
			}
			if name, isSwitch := strings.CutSuffix(parameter, "=true"); isSwitch && answer(start+name+"=false") != unknown {
				t.Errorf("%s takes %s=false for on", start, name)
			}
		}
	}
}
