package guides

import (
	"net/http"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestMigration(t *testing.T) {
	const oldSite, newSite = "https://old.example.com", "https://example.com"
	w := newWorld(t, "migration.md")
	paths := []string{"/about.html", "/blog.html", "/boots.html", "/hats.html", "/sale.html", "/stoves.html", "/tents.html"}
	before := pages{"/": {Links: append([]string{"/never-was.html"}, paths...)}}
	for _, path := range paths {
		before[path] = page{Title: path}
	}
	w.serve(oldSite, before)
	w.write("analytics.csv", "# Pages and screens\nPage path and screen class,Views\n/tents.html,310\n/flyer.html,12\n")

	blog := page{Body: `<a href="` + oldSite + `/tents.html">Tents</a>`}
	var old, now *sitetest.Site
	w.before("-o moved.crawl", func() {
		old = w.serve(oldSite, pages{
			"/": {Redirect: newSite + "/"}, "/tents.html": {Redirect: newSite + "/tents/"}, "/blog.html": {Redirect: newSite + "/blog/"},
			"/boots.html": {Redirect: newSite + "/boots"}, "/hats.html": {Redirect: newSite + "/"}, "/sale.html": {Redirect: newSite + "/sale/"},
			"/stoves.html": {Status: http.StatusFound, Redirect: newSite + "/stoves/"},
		})
		now = w.serve(newSite, pages{
			"/": {Links: []string{"/tents/", "/blog/"}}, "/tents/": {}, "/stoves/": {}, "/boots": {Redirect: "/boots/"}, "/boots/": {},
			"/about/": {}, "/headwear/": {}, "/blog/": {Head: `<meta name="robots" content="noindex">`, Body: blog.Body},
		})
	})
	w.after("moved.crawl --fail-on error", func(string) {
		old.Set("/about.html", page{Redirect: newSite + "/about/"})
		old.Set("/flyer.html", page{Redirect: newSite + "/tents/"})
		old.Set("/hats.html", page{Redirect: newSite + "/headwear/"})
		old.Set("/sale.html", page{Status: http.StatusGone})
		now.Set("/blog/", blog)
	})
	w.after("redirects.xlsx", func(output string) { w.wantText(output, "Wrote 9 rows") })
	w.follow()
}
