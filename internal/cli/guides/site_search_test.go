package guides

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/servertest"
)

func TestSiteSearch(t *testing.T) {
	w := newWorld(t, "site-search.md")
	staticTag, location, serverTag := w.block("html"), w.block("nginx"), w.block("html")
	w.serve("https://example.com", pages{
		"/":           {Title: "Home", Body: "Kit for the hills.", Links: []string{"/boots/", "/tents/", "/drafts/wax"}},
		"/boots/":     {Title: "Walking boots", Body: "Boots of leather, made for walking."},
		"/tents/":     {Title: "Tents", Body: "With a porch for wet boots."},
		"/drafts/wax": {Title: "Wax", Body: "Not yet on sale: wax for boots."},
	})
	scriptOf := func(tag string) string {
		return regexp.MustCompile(`src="(?:https://example.com)?(.+?)"`).FindStringSubmatch(tag)[1]
	}
	w.after("search export", func(output string) { w.wantText(output, "3 pages", strings.TrimSpace(staticTag)) })
	w.after("search serve", func(output string) { w.wantText(output, strings.TrimSpace(serverTag)) })
	w.serving("search serve", func(origin string) {
		web := servertest.Nginx(t, servertest.Site{
			Root: filepath.Join(w.dir, "public"), Config: strings.ReplaceAll(location, "http://127.0.0.1:8401", origin),
		})
		for _, tag := range []string{staticTag, serverTag} {
			w.wantText(w.get(web.URL+scriptOf(tag)), "crawlgauge-search")
		}
		w.wantText(w.get(web.URL+"/search/"), "<h1>Search example.com</h1>")
		w.wantText(w.get(web.URL+"/find/search?q=boots"), `"total":3`, "https://example.com/boots/")
		w.wantText(w.get(web.URL+"/find/search?q=sale"), `"total":0`)
	})
	w.follow()
}
