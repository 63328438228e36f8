package e2e

import (
	"fmt"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// strayingSitemap has a page for each way in which a sitemap and the links can disagree.
func strayingSitemap() pages {
	return pages{
		"/": titled("Home", "/both", "/unlisted", "/broken-link"), "/both": titled("Both"), "/unlisted": titled("Unlisted"),
		"/lost": titled("Lost"), "/hidden": {Head: noindex}, "/moved": {Redirect: "/nowhere"},
		"/sitemap.xml": sitetest.Sitemap("/", "/both", "/lost", "/hidden", "/gone", "/moved", "/logout"),
	}
}

func TestTheSummarySetsTheSitemapsAgainstTheCrawl(t *testing.T) {
	w := newWorld(t, strayingSitemap())
	w.wantText(w.crawl(shop).stdout, "1 file read; 7 URLs listed", "1 orphan")
	s := w.summary().Sitemaps
	want(w, "listed", fmt.Sprint(s.ListedIndexable, s.ListedNotIndexable, s.ListedNotRequested), "3 3 1")
	want(w, "unlisted and orphans", text(s.UnlistedIndexable)+" "+text(s.Orphans), "1 1")
	want(w, "broken links", w.summary().Broken.Total(), 1)
}

func TestTheSummaryClaimsNothingAboutUnreadSitemaps(t *testing.T) {
	w := newWorld(t, strayingSitemap())
	w.edit(pages{"/sitemap.xml": sitetest.SitemapIndex("/one.xml", "/two.xml"), "/one.xml": sitetest.Sitemap("/")})
	w.wantText(w.crawl(shop).stdout, "2 of 3 files read", "not read: ")
	if s := w.summary().Sitemaps; s.Complete || s.UnlistedIndexable != nil || s.Orphans != nil || short(s.Files.Items[0].URL) != "/two.xml" {
		t.Errorf("the sitemaps are %+v", s)
	}
}

func TestExplainNamesTheSitemapThatListsAnOrphan(t *testing.T) {
	w := newWorld(t, strayingSitemap())
	w.crawl(shop)
	e := w.explain("/lost")
	w.wantText(e.Verdict, "no page that was read links to it", "It is an orphan.")
	if len(e.Sitemaps) != 1 || short(e.Sitemaps[0].Sitemap) != "/sitemap.xml" || e.Sitemaps[0].Line != w.explain("/both").Sitemaps[0].Line+1 {
		t.Errorf("it is listed in %+v", e.Sitemaps)
	}
	want(w, "its way in", e.Path[0].Type, "sitemap")
	want(w, "listings of /unlisted", len(w.explain("/unlisted").Sitemaps), 0)
	w.wantText(w.explain("/never").Verdict, "No sitemap lists it.")
}

func TestASitemapDoesNotHideThatScriptsBuildTheLinks(t *testing.T) {
	site, listed := pages{"/": {Body: `<div id="app">Tarn tents</div><script>start()</script>`}}, []string{"/"}
	for i := range 12 {
		listed = append(listed, fmt.Sprint("/p", i))
		site[listed[i+1]] = page{}
	}
	site["/sitemap.xml"] = sitetest.Sitemap(listed...)
	w := newWorld(t, site)
	w.crawl(shop)
	w.wantText(fmt.Sprint(w.summary().Hints), "Links lead to only 1 page, and sitemaps to 12 more", "--render")
}

func TestCompareTellsAChangedSitemapFromAnUnreadOne(t *testing.T) {
	w := newWorld(t, strayingSitemap())
	checks := []string{"orphan", "sitemap-url-broken", "not-in-sitemap"}
	before := w.keep("before", shop)

	w.edit(pages{"/sitemap.xml": sitetest.Sitemap("/", "/unlisted", "/hidden", "/moved")})
	c := w.compared(before, w.keep("changed", shop))
	w.wantSet("changes", listedChanges(c), "/both sitemap: listed > not listed", "/unlisted sitemap: not listed > listed")
	w.wantSet("gone", listedURLs(c.URLs.Gone), "/lost", "/gone")
	w.wantSet("fixed", listedFindings(c.Findings.Fixed, checks...), "orphan /lost", "sitemap-url-broken /gone", "not-in-sitemap /unlisted")

	w.edit(pages{"/sitemap.xml": sitetest.SitemapIndex("/one.xml", "/two.xml"), "/one.xml": sitetest.Sitemap("/")})
	for name, flags := range map[string][]string{"failed": nil, "off": {"--no-sitemaps"}} {
		c = w.compared(before, w.keep(name, append(flags, shop)...))
		w.wantSet(name+": changes", listedChanges(c))
		w.wantSet(name+": gone", listedURLs(c.URLs.Gone))
		w.wantSet(name+": fixed", listedFindings(c.Findings.Fixed))
	}
}
