package e2e

import (
	"testing"
)

func TestTheFirstRuleThatRefusesAURLIsRecorded(t *testing.T) {
	w := newWorld(t, open(pages{"/de/": linking(
		"/out/logout?sort=1", "/x/logout?sort=1", "/x/logout", "/in/logout", "/de/in/in/in/in/logout", "/de/in/in/in/in/", "http://live.test/de/in?ref=out")}))
	w.crawl(shop+"/de/", "--exclude", "/out", "--exclude", "*ref=", "--exclude-param", "sort", "--include", "*/in", "--under-start",
		"--strip-param", "ref", "--map-host", "live.test=shop.test")
	w.wantRequested("/de/", "/de/in")
	w.wantRowsWhere("pages", "url,reason", "state = 'skipped'",
		"/out/logout?sort=1 excluded-url", "/x/logout?sort=1 excluded-param", "/x/logout excluded-url",
		"/in/logout outside-start", "/de/in/in/in/in/logout action", "/de/in/in/in/in/ trap")
}

func TestFiltersApplyToRedirectsCanonicalsAndResources(t *testing.T) {
	w := newWorld(t, open(pages{
		"/":  {Body: `<img src="/private/a.png"><img src="/b.png?sort=1"><img src="/c.png?ref=1">`, Links: list("/a", "/b", "/c", "/d")},
		"/a": {Redirect: "/private/page"}, "/b": {Redirect: "/list?sort=1"}, "/c": {Redirect: "/kept?ref=1"},
		"/d": {Head: canonical("/private/original")},
	}))
	w.crawl(shop, "--exclude", "/private", "--exclude-param", "sort", "--strip-param", "ref")
	w.wantRequested("/", "/a", "/b", "/c", "/d", "/kept", "/c.png")
}

func TestLinksThatLoseAParameterCountForWhatRemains(t *testing.T) {
	w := newWorld(t, home("/shoes", "/shoes?sort=price", "/shoes?SORT=name"))
	w.crawl(shop, "--strip-param", "sort")
	w.wantRequested("/", "/shoes")
	w.wantRows("pages", "url,inlinks", "/ 0", "/shoes 3")
}

func hideable() pages {
	return open(pages{
		"/robots.txt": robotsTxt("User-agent: *", "Disallow: /disallowed"),
		"/":           linking("/tag/a", "/noindex", "/disallowed"),
		"/tag/a":      linking("/tagged", "/tag/gone"),
		"/tag/gone":   {Status: 404},
		"/noindex":    {Head: noindex, Links: list("/behind")},
		"/behind":     linking("/noindex", "/tag/a", "/disallowed"),
	})
}

func TestTheOutputFilterChangesAfterTheCrawl(t *testing.T) {
	w := newWorld(t, hideable())
	w.crawl(shop, "--hide", "/tag/")
	w.wantRequested("/", "/tag/a", "/tag/gone", "/tagged", "/noindex", "/behind")
	w.forget()
	shown := func(args ...string) []string { return w.rows("pages", "url", args...) }
	w.wantSet("stored", shown(), "/", "/tagged", "/noindex", "/behind", "/disallowed")
	w.wantSet("more", shown("--hide", "noindex", "--hide", "robots"), "/", "/tagged", "/behind")
	w.wantSet("lifted", shown("--hide", "none"), "/", "/tag/a", "/tag/gone", "/tagged", "/noindex", "/behind", "/disallowed")
	w.wantSet("replaced", shown("--hide", "none", "--hide", "robots"), "/", "/tag/a", "/tag/gone", "/tagged", "/noindex", "/behind")
	w.wantRowsWhere("links", "source,target", "source LIKE '%/tag/%' OR target LIKE '%/tag/%'")

	stored, lifted := w.summary(), w.summary("--hide", "none")
	want(w, "pages, hidden and broken", [3]int{stored.Pages.Total, stored.Hidden, stored.Broken.Total()}, [3]int{5, 2, 0})
	want(w, "the same, lifted", [3]int{lifted.Pages.Total, lifted.Hidden, lifted.Broken.Total()}, [3]int{7, 0, 1})
	want(w, "explained as hidden", w.explain("/tag/a").Hidden, true)
	want(w, "the same, lifted", w.explain("/tag/a", "--hide", "none").Hidden, false)
	w.wantSet("agents of requests", w.sent("User-Agent"))
}

func TestResumeDoesNotRequestHiddenURLsAgain(t *testing.T) {
	w := newWorld(t, hideable())
	w.crawl(shop, "--hide", "noindex", "--hide", "robots", "--hide", "/tag/", "--max-level", "1")
	w.wantRequested("/", "/tag/a", "/noindex")
	w.resume("--max-level", "none")
	w.wantRequested("/tagged", "/tag/gone", "/behind")
	w.wantRows("pages", "url", "/", "/tagged", "/behind")
	w.resume("--hide", "none")
	w.wantRequested()
	want(w, "pages once the filter is lifted for good", w.summary().Pages.Total, 7)
}

func TestAnUnanalysedPageKeepsItsFactsAndHidesNoOtherRoute(t *testing.T) {
	w := newWorld(t, open(pages{
		"/":       linking("/forum/", "/a"),
		"/forum/": {Title: "Forum", Links: list("/only-here", "/also-there")},
		"/a":      linking("/b"), "/b": linking("/also-there"),
	}))
	w.crawl(shop, "--no-analyze", "/forum/")
	w.wantRequested("/", "/forum/", "/a", "/b", "/also-there")
	w.wantRowsWhere("pages", "url,level,title", "title IS NOT NULL OR level = 3", "/forum/ 1 Forum", "/also-there 3 null")
}

func TestTheAnalysisFilterChangesAfterTheCrawl(t *testing.T) {
	w := newWorld(t, open(pages{"/": linking("/forum/"), "/forum/": linking("/thread")}))
	w.crawl(shop, "--no-analyze", "/forum/")
	w.resume("--no-analyze", "none")
	w.wantRequested("/thread")
	w.wantRows("pages", "url,level,flags", "/ 0 []", "/forum/ 1 []", "/thread 2 []")
	w.resume("--no-analyze", "/forum/")
	w.wantRequested()
	w.wantRows("pages", "url,level,status,flags", "/ 0 200 []", "/forum/ 1 200 [not-analyzed]", "/thread null 200 []")
}
