package advise_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

type (
	pages = sitetest.Pages
	links = []string
)

func cutOff(s *advise.Simulation) (all []string) {
	for _, p := range s.CutOff.Items {
		all = append(all, fmt.Sprintf("%s via %s line %d sitemap=%t findable=%t", p.URL.Target(), p.Via.Target(), p.Line, p.InSitemap, p.Findable))
	}
	return all
}

func TestBlockingPaginationCutsOffTheProductsOfLaterPages(t *testing.T) {
	t.Parallel()
	const first = `<link rel="canonical" href="/shoes">`
	c := crawl(t, sitetest.Serve(t, pages{
		"/":                  {Links: links{"/shoes", "/offer"}},
		"/shoes":             {Links: links{"/a", "/shoes?p=2", "/shoes?order=price"}},
		"/shoes?order=price": {Head: first, Links: links{"/a"}},
		"/shoes?p=2":         {Head: first, Links: links{"/b", "/offer", "/shoes?p=3"}},
		"/shoes?p=3":         {Head: first, Links: links{"/c"}},
		"/c":                 {Links: links{"/c/manual"}},
		"/a":                 {}, "/b": {}, "/offer": {}, "/c/manual": {}, "/orphan": {},
		"/sitemap.xml": sitemap("/a", "/b", "/orphan"),
	}))
	s := simulate(t, c, everyone+"Disallow: /*?order=\nDisallow: /*?p=\nDisallow: /nothing\nAllow: /offer\n")
	wantSet(t, "cut off", cutOff(s), "/b via /shoes?p=2 line 3 sitemap=true findable=true",
		"/c via /shoes?p=3 line 3 sitemap=false findable=false", "/c/manual via /shoes?p=3 line 3 sitemap=false findable=false")
	if diff := cmp.Diff([]advise.RuleEffect{
		{Line: 2, Rule: "Disallow: /*?order=", New: true, Decides: 1, Blocked: 1},
		{Line: 3, Rule: "Disallow: /*?p=", New: true, Decides: 2, Blocked: 2, CutOff: 3},
		{Line: 4, Rule: "Disallow: /nothing", New: true},
		{Line: 5, Rule: "Allow: /offer", New: true, Decides: 1},
	}, s.Rules); diff != "" || s.LostPages != 3 || !s.Proven || !s.SitemapsRead {
		t.Errorf("%+v\n%s", s, diff)
	}
	wantSet(t, "notes", notes(simulate(t, c, everyone+"Disallow: /*.xml$")), "sitemap-blocked")
	if safe := simulate(t, c, everyone+"Disallow: /*?order="); safe.LostPages != 0 || safe.Blocked.Total != 1 {
		t.Errorf("blocking a sort order: %+v", safe)
	}
}

func TestWhichWaysKeepAPageReachable(t *testing.T) {
	t.Parallel()
	behind := links{"/canonical", "/hreflang", "/next", "/nofollow", "/redirected"}
	site := pages{
		"/": {
			Head: `<link rel="alternate" hreflang="de" href="/hreflang"><link rel="next" href="/next">`,
			Body: `<a rel="nofollow" href="/nofollow">a</a><a rel="nofollow" href="/never">a</a>`, Links: links{"/x/list", "/copy", "/hop", "/x/hop"},
		},
		"/x/list": {Links: behind}, "/copy": {Head: `<link rel="canonical" href="/canonical">`},
		"/hop": {Redirect: "/redirected"}, "/x/hop": {Redirect: "/moved"}, "/moved": {},
		"/x/orphan": {Links: links{"/child"}}, "/child": {}, "/sitemap.xml": sitemap("/x/orphan"),
	}
	for _, path := range behind {
		site[path] = sitetest.Page{}
	}
	c := crawl(t, sitetest.Serve(t, site))
	s := simulate(t, c, everyone+"Disallow: /x/")
	wantSet(t, "cut off", cutOff(s), "/next via /x/list line 2 sitemap=false findable=true", "/nofollow via /x/list line 2 sitemap=false findable=false",
		"/moved via /x/hop line 2 sitemap=false findable=false", "/child via /x/orphan line 2 sitemap=false findable=false")
	wantSet(t, "in a sitemap", targets(s.BlockedInSitemap), "/x/orphan")

	s = simulate(t, c, everyone+"Disallow: /$")
	wantSet(t, "notes", notes(s), "entry-blocked")
	if s.CutOff.Total != 7 {
		t.Errorf("a blocked entry page cuts off all that was linked, not only %q", cutOff(s))
	}
}

func TestBlockedResourcesAndHiddenNoindex(t *testing.T) {
	t.Parallel()
	c := crawl(t, sitetest.Serve(t, pages{
		"/":        {Head: `<script src="/x/z.js"></script>`, Body: `<img src="/x/a.png"><img src="/old.png">`, Links: links{"/b", "/x/page", "/x/draft"}},
		"/b":       {Head: `<script src="/x/z.js"></script>`},
		"/old.png": {Redirect: "/x/new.png"},
		"/x/page":  {Body: `<img src="/x/own.png">`},
		"/x/draft": {Head: `<meta name="robots" content="noindex">`},
	}))
	s := simulate(t, c, everyone+"Disallow: /x/")
	var needed []string
	for _, r := range s.BlockedResources.Items {
		needed = append(needed, fmt.Sprint(r.URL.Target(), " ", r.Type, " ", r.Pages))
	}
	if diff := cmp.Diff([]string{"/x/z.js script 2", "/x/a.png image 1", "/x/new.png image 1"}, needed); diff != "" {
		t.Error(diff)
	}
	wantSet(t, "indexable", targets(s.BlockedIndexable), "/x/page")
	wantSet(t, "noindex", targets(s.BlockedNoindex), "/x/draft")
}

func TestWhatTheCrawlNeverRequestedIsUnknown(t *testing.T) {
	t.Parallel()
	const old = everyone + "Disallow: /shut\nSitemap: http://shop.test/kept.xml\n"
	c := crawl(t, sitetest.Serve(t, pages{"/": {Links: links{"/shut", "/?p=2", "/?add-to-cart=1"}}, "/robots.txt": {Raw: old}}), "exclude-param=p", "no-sitemaps=true")
	s := simulate(t, c, "")
	wantSet(t, "notes", notes(s), "sitemap-dropped", "empty-file")
	if s.Allowed.Total != 1 || s.AllowedUnrequested != 1 || s.Allowed.Items[0].OldRule != "Disallow: /shut" || s.SitemapsRead {
		t.Errorf("%+v", s)
	}
	wantSet(t, "notes on an action", notes(simulate(t, c, old+"Disallow: /*add-to-cart")))
	if s = simulate(t, c, old+"Disallow: /*?p="); s.Proven || s.Notes[0].Code != "unseen-pages" {
		t.Errorf("blocking what a filter left out: %+v", s)
	}
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	const text, latin = everyone + "Disallow: /größe\n", everyone + "Disallow: /gr\xf6\xdfe\n"
	site := sitetest.Serve(t, pages{"/": {Links: links{"/größe"}}, "/gr%C3%B6%C3%9Fe": {}})
	c, utf16 := crawl(t, site), "\xff\xfe"
	for _, r := range text {
		utf16 += string([]byte{byte(r), 0})
	}
	for saved, want := range map[string][]string{
		"\ufeff" + text: nil, strings.ReplaceAll(text, "\n", " \r\n"): nil, utf16: {"not-utf-8"}, latin: {"not-utf-8"},
	} {
		s := simulate(t, c, saved)
		wantSet(t, saved, targets(s.BlockedIndexable), "/gr%C3%B6%C3%9Fe")
		wantSet(t, saved, notes(s), want...)
	}
	site.Set("/robots.txt", sitetest.Page{Raw: latin})
	wantSet(t, "the site's own file", targets(simulate(t, crawl(t, site), latin).Blocked))
	wantSet(t, "rules without a group", notes(simulate(t, c, "Disallow: /")), "lost-lines", "no-group")
	for _, wrong := range []string{"<html>\n<p>Not found</p>", "https://shop.test/a\n", strings.Repeat("Allow: /\n", 1<<19)} {
		if _, err := advise.ReadFile("new.txt", strings.NewReader(wrong)); err == nil || !strings.Contains(err.Error(), "new.txt") {
			t.Errorf("%.20q: %v", wrong, err)
		}
	}
}
