package e2e

import (
	"fmt"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitemap"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// checkSitemap runs sitemap check, and lists the problems as code@line.
func (w *world) checkSitemap(code int, args ...string) (report sitemap.Checked, problems []string) {
	w.Helper()
	w.forget()
	w.decode(w.exits(code, append([]string{"sitemap", "check", "--json"}, args...)...), &report)
	for _, p := range report.Problems {
		problems = append(problems, fmt.Sprintf("%s@%d", p.Code, p.Line))
	}
	return report, problems
}

func indexNaming(urls ...string) string {
	text := `<sitemapindex xmlns="` + sitemap.Namespace + `">`
	for _, u := range urls {
		text += "\n<sitemap><loc>" + u + "</loc></sitemap>"
	}
	return text + "</sitemapindex>"
}

func TestSitemapCheckFindsASitesSitemapsAndStaysOnIt(t *testing.T) {
	w := newWorld(t, pages{
		"/robots.txt":  {Raw: "Sitemap: {origin}/maps/index\nSitemap: http://other.test/s.xml\n"},
		"/maps/index":  {Raw: indexNaming("{origin}/maps/a", "{origin}/maps/gone", "{origin}/maps/away")},
		"/maps/a":      {Raw: "{origin}/hat\n{origin}/cap\n"},
		"/maps/stray":  {Raw: "{origin}/hat\n{origin}/cap\n"},
		"/sitemap.xml": {Redirect: "/maps/index"},
		"/maps/away":   {Redirect: "http://other.test/away.xml"},
	})
	w.serve("http://other.test", pages{})
	report, problems := w.checkSitemap(3, shop)
	want(w, "URLs", report.URLs, 2)
	want(w, "not checked", len(report.NotChecked), 2)
	w.wantSet("problems", problems, "unavailable@3")
	w.wantRequested("/maps/index", "/maps/a", "/maps/gone", "/maps/away")

	_, problems = w.checkSitemap(3, shop+"/maps/index")
	w.wantSet("problems of a file that robots.txt names", problems, "unavailable@3")
	_, problems = w.checkSitemap(3, shop+"/sitemap.xml")
	w.wantSet("problems of a redirect to that file", problems, "unavailable@3")
	_, problems = w.checkSitemap(0, shop+"/maps/a")
	w.wantSet("problems of a file in that index", problems)
	_, problems = w.checkSitemap(3, shop+"/maps/stray")
	w.wantSet("problems of one that it does not name", problems, "outside-directory@1", "outside-directory@2")
	w.wantText(w.exits(1, "sitemap", "check", shop+"/maps/gone").stderr, "404")
	w.wantText(w.exits(1, "sitemap", "check", "http://other.test").stderr, "names no sitemap", "/sitemap.xml answered 404")
}

func TestSitemapCheckFailsAnotherSitesURLsUnlessThatSiteNamesTheFile(t *testing.T) {
	w := newWorld(t, pages{"/robots.txt": {Raw: "Sitemap: http://cdn.test/shop/s.txt"}})
	w.serve("http://cdn.test", pages{"/shop/s.txt": {Raw: shop + "/hat\n"}})
	w.wantText(w.exits(1, "sitemap", "check", shop).stderr, "sitemap check http://cdn.test/shop/s.txt --named-by "+shop)
	_, problems := w.checkSitemap(3, "http://cdn.test/shop/s.txt")
	w.wantSet("problems", problems, "cross-site@1")
	_, problems = w.checkSitemap(0, "http://cdn.test/shop/s.txt", "--named-by", shop)
	w.wantSet("problems when it is named", problems)
	w.exits(2, "sitemap", "check", "http://cdn.test/shop/s.txt", "--named-by", "shop")

	path := w.write("s.txt", shop+"/hat\n")
	_, problems = w.checkSitemap(0, path, "--published-at", shop+"/maps/")
	w.wantSet("warnings while robots.txt is unknown", problems, "outside-directory@1")
	_, problems = w.checkSitemap(0, path, "--published-at", shop+"/maps/", "--named-by", shop)
	w.wantSet("problems of a file that will be named", problems)
}

func TestSitemapCheckFallsBackToSitemapXML(t *testing.T) {
	w := newWorld(t, pages{"/sitemap.xml": sitetest.Sitemap("{origin}/hat"), "/page": {Title: "Not found"}})
	w.wantText(w.exits(0, "sitemap", "check", "shop.test").stdout, "Valid: 1 URL in 1 file")
	w.wantText(w.exits(3, "sitemap", "check", shop+"/page").stdout, "error html-page", "Fix: ")
}

func TestSitemapCheckGivesUpAnEndlessIndex(t *testing.T) {
	w := newWorld(t, nil)
	site := pages{}
	for i := range 20 {
		site[fmt.Sprint("/", i)] = page{Raw: indexNaming(fmt.Sprint("{origin}/", i+1))}
	}
	w.serve("http://deep.test", site)
	report, problems := w.checkSitemap(3, "http://deep.test/0")
	want(w, "files", len(report.Files), sitemap.MaxIndexDepth+1)
	want(w, "last problem", problems[len(problems)-1], "index-endless@0")
}

func TestSitemapCheckReadsALocalIndexWithoutTheNetwork(t *testing.T) {
	w := newWorld(t, pages{"/far.xml": sitetest.Sitemap("{origin}/far")})
	w.write("secret.txt", shop+"/secret\n")
	w.write("public/a.txt", shop+"/a\n")
	w.write("public/de/a.txt", shop+"/de/a\n"+shop+"/de/b\n")
	path := w.write("public/sitemap.xml", indexNaming(shop+"/a.txt", shop+"/de/a.txt", shop+"/far.xml", shop+"/..%2Fsecret.txt"))
	for _, args := range [][]string{{path}, {path, "--published-at", shop}} {
		report, problems := w.checkSitemap(0, args...)
		want(w, "URLs", report.URLs, 3)
		want(w, "not checked", len(report.NotChecked), 2)
		w.wantSet("problems", problems)
		want(w, "requests", len(w.sites[shop].Requests()), 0)
	}
	_, problems := w.checkSitemap(3, w.write("b.txt", "https://shop.test/a\n"), "--published-at", "https://www.shop.test/b.txt")
	w.wantSet("problems", problems, "other-origin@1")

	w.write("loop/b.xml", indexNaming(shop+"/a.xml"))
	_, problems = w.checkSitemap(3, w.write("loop/a.xml", indexNaming(shop+"/b.xml")))
	w.wantSet("problems", problems, "index-nested@0", "index-loop@2")
	_, problems = w.checkSitemap(3, "-")
	w.wantSet("problems of empty input", problems, "empty@0")
	w.exits(2, "sitemap", "check", shop, "--published-at", shop)
}
