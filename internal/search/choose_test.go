package search_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// barredPages all say "tent". Each also has a word of its own in its title, text and link to /open.
func barredPages() sitetest.Pages {
	with := func(word, head string) sitetest.Page {
		return sitetest.Page{Title: word, Head: head, Body: `<p>tent ` + word + `</p><a href="/open">` + word + `link</a>`}
	}
	missing, header := with("missing", ""), with("header", "")
	missing.Status, header.Header = http.StatusNotFound, http.Header{"X-Robots-Tag": {"noindex"}}
	return sitetest.Pages{
		"/robots.txt": {Raw: "User-agent: *\nDisallow: /barred\n"},
		"/open":       text("tent"),
		"/barred":     with("barred", ""),
		"/noindex":    with("noindex", `<meta name="robots" content="noindex">`),
		"/header":     header,
		"/copy":       with("copy", `<link rel="canonical" href="/open">`),
		"/refresh":    with("refresh", `<meta http-equiv="refresh" content="0; url=/open">`),
		"/missing":    missing,
		"/staff":      with("staff", ""),
		"/notes.txt":  {Raw: "tent", ContentType: "text/plain"},
	}
}

func TestOnlyWhatASearchEngineWouldShowIsIndexed(t *testing.T) {
	for settings, want := range map[string]string{
		"":                 "/open /staff",
		"hide=/staff*":     "/open",
		"ignore=robots":    "/open /staff",
		"ignore=noindex":   "/header /noindex /open /staff",
		"ignore=canonical": "/copy /open /staff",
	} {
		s := crawled(t, barredPages(), strings.Fields(settings)...)
		s.finds(map[string]string{"tent": want})
		// Every word, name and stem can reach a visitor, through a suggestion or an export.
		var all strings.Builder
		note := func(term search.Term) error { _, err := fmt.Fprintln(&all, term.Key); return err }
		check(t, s.EachWord(t.Context(), note))
		check(t, s.EachName(t.Context(), note))
		check(t, s.EachStem(t.Context(), func(stem search.Stem) error { _, err := fmt.Fprintln(&all, stem); return err }))
		for _, word := range []string{"barred", "noindex", "header", "copy", "refresh", "missing", "staff"} {
			if has, should := strings.Contains(all.String(), word), strings.Contains(want, word); has != should {
				t.Errorf("with %q, the index has %s: %t", settings, word, has)
			}
		}
	}
}

func TestNavigationIsLeftOut(t *testing.T) {
	const before, after = `<header><h1>Banner</h1></header><nav><h2>Menu</h2>drawer</nav>`, `<aside><h3>Teaser</h3></aside><footer>imprint</footer>`
	crawled(t, sitetest.Pages{
		"/main":  {Title: "A", Body: before + `<main><nav>crumbs</nav><h2>Pitching</h2>tent</main>` + after},
		"/plain": {Title: "B", Body: before + `<div id="sidebar">widgets</div><p>A tent is a shelter of cloth.</p>` + after},
		"/own":   {Title: "C", Body: `<header><h1>Hammock</h1></header><main>rope</main>`},
	}).finds(map[string]string{
		"tent": "/main /plain", "pitching": "/main", "hammock": "/own",
		"banner": "", "menu": "", "drawer": "", "teaser": "", "imprint": "", "crumbs": "", "widgets": "",
	})
}

func TestLinkTextsFindWhereTheLinksEnd(t *testing.T) {
	pages := sitetest.Pages{
		"/": {Body: `<main>Welcome</main><nav><a href="/end">direct</a> <a href="/old">moved</a> <a href="/print">printable</a>
			<a href="/end" rel="ugc">spam</a> <a href="/loop">circle</a> <a href="/">self</a> <a href="/0"></a></nav>`},
		"/old":   {Redirect: "/older"},
		"/older": {Redirect: "/print"},
		"/print": {Head: `<link rel="canonical" href="/end">`},
		"/loop":  {Redirect: "/loop"},
		"/end":   text("tent"),
	}
	for i := range 12 {
		pages[fmt.Sprint("/", i)] = sitetest.Page{Body: fmt.Sprintf(`<main>Chapter %d</main><nav><a href="/%d">next</a></nav>`, i, i+1)}
	}
	crawled(t, pages).finds(map[string]string{
		"direct": "/end", "moved": "/end", "printable": "/end", "spam": "", "circle": "", "self": "", "next": "",
	})
}

func TestAPageWithSeveralAddressesIsOneResult(t *testing.T) {
	crawled(t, sitetest.Pages{
		"/a/": text("tent"), "/a/index.html": text("tent"), "/a/?sort=price": text("tent"),
		"/a/?page=2": text("another tent"), "/b": text("tent"),
	}).finds(map[string]string{"tent": "/a/ /a/?page=2 /b"})
}

func TestAViewLimitedToAGroupIndexesOnlyThat(t *testing.T) {
	s := crawled(t, sitetest.Pages{"/shop/a": text("tent"), "/blog/a": text("tent")}, "group=shop=/shop/*")
	s.through(workspace.View{Only: "shop"}).finds(map[string]string{"tent": "/shop/a"})
}
