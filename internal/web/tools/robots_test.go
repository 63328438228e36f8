package tools_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/browsertest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestTheEditorShowsTheEffectOfAFile(t *testing.T) {
	a, crawl := crawled(t)
	p := a.Get(crawl + "/robots")
	expect(t, p, http.StatusOK, "#robots-effect", "No indexable page is lost.", "Newly blocked0")
	form := p.Fields("#robots-editor")
	if form.Get("text") != siteRobots {
		t.Errorf("the editor starts with %q", form.Get("text"))
	}
	requests := len(a.Internet.Dials())

	const edited = "User-agent: *\r\nDisallow: /shoes/\r\nDisallow: /none\r\n" + hostile + "\r\n\r\nUser-agent: GPTBot\r\nDisallow: /\r\n"
	form.Set("text", edited)
	form.Set("targets", "/shoes/x\r\n/about")
	for _, path := range []string{"/robots", "/robots/effect"} {
		p := a.Post(crawl+path, form)
		expect(t, p, http.StatusOK, "body", "3 of 5 indexable pages would be lost.", "Newly blocked7", "Cut off2", "Newly allowed1",
			"/boot behind /shoes/", "/private was Disallow: /private", "Disallow: /none decides no known URL", "line 4 "+hostile,
			"blocked /shoes/x line 2 Disallow: /shoes/", "allowed /about no rule decides")
		expect(t, p, http.StatusOK, ".tools-tight td", "line 2 Disallow: /shoes/\n7\n1\n2\n0")
	}
	form.Set("agent", "GPTBot")
	expect(t, a.Post(crawl+"/robots/effect", form), http.StatusOK, ".callout", "5 of 5 indexable pages", "for GPTBot")
	if got := download(t, a.Post(crawl+"/robots/download", url.Values{"text": {"User-agent: *\r\nAllow: /\r\n"}}), "robots.txt"); got != "User-agent: *\nAllow: /\n" {
		t.Errorf("the download is %q", got)
	}

	p = a.Post(crawl+"/robots", url.Values{"text": {"\n</textarea>" + hostile}})
	expect(t, p, http.StatusUnprocessableEntity, ".callout", "is no robots.txt")
	if kept := p.Fields("#robots-editor").Get("text"); kept != "\n</textarea>"+hostile {
		t.Errorf("the editor kept %q", kept)
	}
	expect(t, a.Get(crawl+"/robots?from=advice"), http.StatusOK, "#robots-effect", "Disallow: /*?PHPSESSID=", "Newly blocked6")
	if len(a.Internet.Dials()) != requests {
		t.Error("the editor made a request")
	}
}

func TestARuleThatBlocksOnlyHiddenPagesIsNotCalledIdle(t *testing.T) {
	a, crawl := crawled(t, "hide=/about")
	p := a.Post(crawl+"/robots/effect", url.Values{"text": {siteRobots + "Disallow: /about"}})
	expect(t, p, http.StatusOK, "body", "hides 1 more change", "change nothing that is shown", "decides 1 URLline 3")
}

func TestARobotsFileIsTestedWithoutACrawl(t *testing.T) {
	const file = "User-agent: *\nDisallow: /cart\nNoindex: " + hostile + "\n"
	a := apptest.Start(t)
	a.Site("rules.test", sitetest.Pages{"/robots.txt": {Raw: file}})
	for _, form := range []url.Values{{"url": {"rules.test/cart"}}, {"source": {"text"}, "text": {file}, "targets": {"/cart"}}} {
		expect(t, a.Post("/tools/robots", form), http.StatusOK, "main", "/cart line 2 Disallow: /cart", "line 3 Noindex:", "Bingbot")
	}
	expect(t, a.Post("/tools/robots", url.Values{"url": {"nowhere.test"}}), http.StatusUnprocessableEntity, "#robots-url-problem", "nowhere.test")
	expect(t, a.Post("/tools/robots", url.Values{"source": {"text"}}), http.StatusUnprocessableEntity, "#robots-text-problem", "Paste")
}

func TestURLsToTestMayBePastedFromASpreadsheet(t *testing.T) {
	a := apptest.Start(t)
	test := func(targets string) apptest.Answer {
		return a.Post("/tools/robots", url.Values{"source": {"text"}, "text": {"User-agent: *\nDisallow: /cart$"}, "targets": {targets}})
	}
	for _, targets := range []string{"Address\tStatus\r\n/cart\t200\r\n", `"/cart"`, "\ufeff/cart\u00a0"} {
		expect(t, test(targets), http.StatusOK, "main", "/cart line 2 Disallow: /cart$")
	}
	expect(t, test("Address"), http.StatusUnprocessableEntity, "#robots-targets-problem", "no URL found")
}

func TestAProjectsLoginGoesOnlyToItsOwnSite(t *testing.T) {
	a := apptest.Start(t)
	guarded := sitetest.Pages{"*": {Handler: func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Pass") != "open" {
			w.WriteHeader(http.StatusForbidden)
		}
		_, _ = w.Write([]byte(siteRobots))
	}}}
	a.Site("staging.test", guarded)
	a.Site("other.test", guarded)
	a.Project("staging.test", "header=X-Pass: open")
	expect(t, a.Post("/tools/robots", url.Values{"url": {"staging.test"}}), http.StatusOK, ".tools-numbered", "Disallow: /private")
	expect(t, a.Post("/tools/robots", url.Values{"url": {"other.test"}}), http.StatusOK, "main", "answered 403")
}

func TestTheEffectFollowsTheTypingAndDropsLateAnswers(t *testing.T) {
	a, crawl := crawled(t)
	b := browsertest.Open(t, a.URL)
	b.Visit(t, crawl+"/robots")
	// The first answer is held back, and cannot be aborted.
	b.Eval(t, `(real => window.fetch = async (url, {signal, ...options}) => {
		const html = await (await real(url, options)).text();
		if (!window.release) await new Promise(resolve => window.release = resolve);
		return {ok: true, text: async () => html};
	})(window.fetch), 0`)
	write := func(rule string) {
		b.Eval(t, `(text => { text.value = "User-agent: *\n`+rule+`"; text.dispatchEvent(new Event("input", {bubbles: true})) })(document.querySelector("#robots-text")), 0`)
	}
	const verdict = `document.querySelector("[data-verdict] b").textContent`
	write("Disallow: /")
	b.Await(t, `!!window.release`)
	write("Disallow: /about")
	b.Await(t, verdict+`.startsWith("1 of 5")`)
	b.Expect(t, `(release(), await new Promise(resolve => setTimeout(resolve)), `+verdict+`)`, "1 of 5 indexable pages would be lost.")

	b.Eval(t, `document.querySelector(".tools-tight [data-line]").click(), 0`)
	b.Expect(t, `(text => text.value.slice(text.selectionStart, text.selectionEnd))(document.activeElement)`, "Disallow: /about")
	b.Expect(t, `document.querySelector(".tools-text pre").textContent`, "1\n2")
	b.ExpectQuiet(t)
}
