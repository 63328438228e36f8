package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/report"
)

// crawlEveryReason crawls a shop that has a URL for each reason that one set of flags can give.
func crawlEveryReason(t *testing.T) *world {
	w := newWorld(t, open(pages{
		"/robots.txt": robotsTxt("User-agent: *", "Allow: /de/closed/open", "Disallow: /de/closed"),
		"/de/": {
			Body: `<a href="/de/sponsor" rel="nofollow">Sponsor</a><img src="/a.png">`,
			Links: list("/de/closed", "/de/cart", "/de/shoes?sort=1", "/en/", "/de/a", "/de/x/x/x/x/", "/de/logout", "/de/forum",
				"/de/says-nofollow", "/de/copy", "/de/noindex", "/de/gone", "/de/reset", "http://other.test/"),
		},
		"/de/a": linking("/de/b"), "/de/b": linking("/de/deep"),
		"/de/forum":         linking("/de/thread"),
		"/de/says-nofollow": {Head: nofollow, Links: list("/de/unfollowed")},
		"/de/copy":          {Head: canonical("/de/original")},
		"/de/noindex":       {Head: noindex},
		"/de/gone":          {Status: http.StatusGone},
		"/de/reset":         {Handler: func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }},
	}))
	w.crawl(shop+"/de/", "--under-start", "--exclude", "/de/cart", "--exclude-param", "sort", "--max-level", "2", "--no-analyze", "/de/forum",
		"--ignore", "canonical", "--no-resources", "--strip-param", "ref")
	return w
}

func TestExplainNamesWhatKeptAURLOut(t *testing.T) {
	w := crawlEveryReason(t)
	for _, c := range []struct{ url, reason, decided, from string }{
		{"/de/closed", "robots", "robots.txt line 3: Disallow: /de/closed", "/de/"},
		{"/de/sponsor", "nofollow", `rel="nofollow"`, "/de/"},
		{"/de/unfollowed", "nofollow", "say nofollow", "/de/says-nofollow"},
		{"/de/cart", "excluded-url", "--exclude /de/cart", "/de/"},
		{"/de/shoes?sort=1", "excluded-param", "--exclude-param sort", "/de/"},
		{"/en/", "outside-start", "--under-start /de/", "/de/"},
		{"/de/deep", "max-level", "--max-level 2", "/de/b"},
		{"/de/x/x/x/x/", "trap", "--trap-repeats 3", "/de/"},
		{"/de/logout", "action", "--ignore actions", "/de/"},
		{"/de/thread", "not-analyzed", "--no-analyze /de/forum", "/de/forum"},
		{"/de/original", "canonical", "--ignore canonical", "/de/copy"},
		{"/a.png", "not-checked", "--no-resources", "/de/"},
		{"http://other.test/", "not-checked", "--check-external", "/de/"},
	} {
		e := w.explain(c.url)
		want(w, c.url, fmt.Sprint(e.State, " ", text(e.Reason)), "skipped "+c.reason)
		w.wantText(text(e.Detail), c.decided)
		w.wantText(e.Verdict, c.decided)
		w.wantSet(c.url+" is linked from", sources(e), c.from)
		if route := route(e); !strings.HasPrefix(route, "/de/ ") || !strings.HasSuffix(route, c.from+" "+c.url) {
			t.Errorf("the path to %s is %q, want one from /de/ through %s", c.url, route, c.from)
		}
		want(w, "requests for "+c.url, w.sites[shop].Count(c.url), 0)
	}
}

func TestSpecialCodesStandInTheStatusColumn(t *testing.T) {
	w := crawlEveryReason(t)
	codes := list("/de/closed robots", "/de/sponsor nofollow", "/de/unfollowed nofollow", "/de/cart excluded-url", "/de/shoes?sort=1 excluded-param",
		"/en/ outside-start", "/de/deep max-level", "/de/x/x/x/x/ trap", "/de/logout action", "/de/thread not-analyzed", "/de/original canonical",
		"/de/copy canonicalized", "/de/noindex noindex", "/de/reset reset", "/de/gone 410",
		"/de/a 200", "/de/b 200", "/de/forum 200", "/de/says-nofollow 200")
	w.wantSet("pages", w.rows("pages", "url,status", "--special-codes"), append(codes, "/de/ 200")...)
	w.wantSet("links", w.rows("links", "target,target_status", "--special-codes"), append(codes, "/a.png not-checked", "http://other.test/ not-checked")...)
	w.wantRowsWhere("pages", "url,status", "reason = 'robots' OR url LIKE '%/noindex'", "/de/closed null", "/de/noindex 200")
}

func TestExplainAnswersForURLsThatWereNeverSeen(t *testing.T) {
	w := crawlEveryReason(t)
	w.forget()
	for _, c := range []struct{ url, reason, says string }{
		{"/de/orphan", "null", "not complete"},
		{"shop.test/de/closed/open", "null", "no page that was read links to it"},
		{"/de/closed/room", "robots", "robots.txt line 3"},
		{"/de/cart/7", "excluded-url", "--exclude /de/cart"},
		{"/de/hats?sort=1", "excluded-param", "--exclude-param sort"},
		{"/fr/", "outside-start", "--under-start"},
		{"/de/orphan?ref=mail", "null", "--strip-param"},
		{"http://blog.shop.test/", "null", "--subdomains"},
	} {
		e := w.explain(c.url)
		want(w, c.url, fmt.Sprint(e.State, " ", text(e.Reason)), "unseen "+c.reason)
		w.wantText(e.Verdict, c.says)
	}
	want(w, "similar", fmt.Sprint(w.explain("https://www.shop.test/de/a/").Similar), "["+shop+"/de/a]")
	stripped := w.explain("/de/a?ref=mail")
	want(w, "a URL with a removed parameter", fmt.Sprint(short(stripped.URL), " ", stripped.State), "/de/a fetched")
	w.wantSet("agents of requests", w.sent("User-Agent"))
}

func TestExplainTracesClicksRedirectsAndTheCanonical(t *testing.T) {
	w := newWorld(t, open(pages{
		"/":     {Body: `<nav><a href="/old">Boots</a></nav>`, Links: list("/long")},
		"/long": linking("/longer"), "/longer": linking("/boot"),
		"/old": {Redirect: "/hop"}, "/hop": {Redirect: "/boots", Status: http.StatusFound},
		"/boots": linking("/boot"),
		"/boot":  {Title: "Boot", Head: canonical("/boots")},
	}))
	w.crawl(shop)
	e := w.explain("/boot")
	want(w, "facts", fmt.Sprintln(e.State, text(e.Status), text(e.Level), text(e.Title), text(e.Indexable), e.Flags, text(e.Canonical)),
		"fetched 200 2 Boot false [canonicalized] /boots\n")
	want(w, "path", route(e), "/ /old /hop /boots /boot")
	want(w, "the first click", e.Path[1].Anchor+" in "+e.Path[1].Position, "Boots in nav")
	want(w, "linked from, nearest first", fmt.Sprint(e.Referrers, sources(e)), "2 [/boots /longer]")
	want(w, "sources under a limit", len(w.explain("/boot", "--limit", "1").LinkedFrom), 1)
	want(w, "sources without one", len(w.explain("/boot", "--limit", "0").LinkedFrom), 2)
	want(w, "redirects", fmt.Sprint(w.explain("/old").Redirects), "[{"+shop+"/hop 302} {"+shop+"/boots 200}]")
}

func TestExplainSaysWhyARequestFailed(t *testing.T) {
	w := newWorld(t, pages{
		"/":      linking("http://nowhere.test/", "http://closed.test/", "https://wrong.invalid/", "/reset", "/babble"),
		"/reset": {Handler: func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }},
		"/babble": {Handler: func(rw http.ResponseWriter, _ *http.Request) {
			if conn, _, err := http.NewResponseController(rw).Hijack(); err == nil {
				fmt.Fprint(conn, "220 mail ready\r\n\r\n")
				_ = conn.Close()
			}
		}},
	})
	w.internet.Add("closed.test:80", "127.0.9.9", nil)
	w.serve("https://wrong.invalid", home())
	w.crawl(shop, "--check-external")
	for url, reason := range map[string]string{
		"http://nowhere.test/": "dns", "http://closed.test/": "connect", "https://wrong.invalid/": "tls", "/reset": "reset", "/babble": "protocol",
	} {
		e := w.explain(url)
		want(w, url, fmt.Sprint(e.State, " ", text(e.Reason)), "failed "+reason)
		w.wantText(e.Verdict, text(e.Detail))
	}
}

func TestExplainKnowsListsAndUnfinishedCrawls(t *testing.T) {
	w := newWorld(t, home("/a"))
	w.crawl("--list", w.write("urls", shop+"/\n"))
	want(w, "reason", text(w.explain("/a").Reason), "not-listed")
	w.wantText(w.explain("/b").Verdict, "--list")
	w.crawl(shop, "--max-pages", "1")
	want(w, "state", w.explain("/a").State, "pending")
	w.wantText(w.explain("/a").Verdict, "max-pages", "resume")
	w.wantText(w.explain("/b").Verdict, "not complete")
	w.resume("--max-pages", "none")
	w.wantText(w.explain("/b").Verdict, "orphan")
}

func route(e report.Explanation) string {
	var urls []string
	for _, step := range e.Path {
		urls = append(urls, short(step.URL))
	}
	return strings.Join(urls, " ")
}

func sources(e report.Explanation) []string {
	var urls []string
	for _, source := range e.LinkedFrom {
		urls = append(urls, short(source.URL))
	}
	return urls
}

func TestAMailAddressAtTheSiteIsNotItsHomePage(t *testing.T) {
	w := newWorld(t, pages{"/": {}})
	w.crawl(shop)
	w.wantText(w.exits(2, "explain", "latest", "mailto:info@shop.test").stderr, "is not a URL or a path")
}
