package audit_test

import (
	"database/sql"
	"encoding/json"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// rendering stands in for a browser: the page as served is taken for the rendered one.
type rendering struct {
	page.Rendering
	failure string
}

func (f fixture) storeRenderings(t *testing.T, path string) {
	t.Helper()
	if f.rendered == nil {
		return
	}
	db, err := sql.Open("sqlite", path)
	must(t, err)
	defer func() { must(t, db.Close()) }()
	exec := func(query string, args ...any) {
		_, err := db.ExecContext(t.Context(), query, args...)
		must(t, err)
	}
	const ofURL = " WHERE id = (SELECT id FROM urls WHERE url = ?)"
	for target, r := range f.rendered {
		if r.failure != "" {
			exec("UPDATE responses SET failure = ?, detail = ?"+ofURL, string(page.RenderFailed), r.failure, shop+target)
			continue
		}
		facts, err := json.Marshal(r.Rendering)
		must(t, err)
		exec("UPDATE details SET facts = json_set(CAST(facts AS TEXT), '$.rendering', json(?))"+ofURL, string(facts), shop+target)
		exec("UPDATE responses SET flags = flags | ?"+ofURL, int(page.Rendered), shop+target)
	}
	exec("UPDATE crawl SET analysis = ''")
}

type renderings = map[string]rendering

func wasRaw(raw page.Raw) rendering { return rendering{Rendering: page.Rendering{Raw: raw}} }

func missing(requests ...page.Missed) rendering {
	return rendering{Rendering: page.Rendering{Missed: requests}}
}

func rawRules(agent string, rules ...string) rendering {
	return wasRaw(page.Raw{Directives: &[]page.Directive{{Agent: agent, Rules: rules, Place: page.Head}}})
}

func renderingFixtures() []fixture {
	text := sitetest.Page{Body: numberedWords("w", 100)}
	untouched := func(check string) fixture {
		return fixture{check: check, name: "scripts change nothing", pages: allLinked(served{"/a": text}),
			rendered: renderings{"/": {}, "/a": wasRaw(page.Raw{Words: 100})}, nearMiss: true}
	}
	blocked := func(u weburl.URL) page.Missed {
		return page.Missed{URL: u, Type: "data", Reason: page.ByRobots, Detail: "robots.txt line 2"}
	}
	answers := func(u weburl.URL, status int) page.Missed { return page.Missed{URL: u, Type: "script", Status: status} }
	withScript := sitetest.Page{Body: text.Body + `<script src="/js/app.js"></script>`}
	hung := renderings{"/a": {failure: "its tab crashed"}}
	return []fixture{
		untouched("render-failed"), untouched("js-redirect"), untouched("render-only-links"), untouched("render-unsettled"),
		untouched("js-error"), untouched("render-changes-description"),

		{check: "render-failed", name: "a crash", pages: allLinked(served{"/a": text}), rendered: hung, finds: finds{"/a": "answers 200, but could not be rendered: its tab crashed"}},
		{check: "no-response", name: "only the browser failed", pages: allLinked(served{"/a": text}), rendered: hung, nearMiss: true},
		{check: "render-unsettled", name: "busy", pages: homeOnly(text), finds: finds{"/": "still busy after 15"},
			rendered: renderings{"/": {Rendering: page.Rendering{Unsettled: true, Millis: 15000}}}},

		{check: "render-changes-title", name: "set and changed", pages: allLinked(served{"/a": {Title: "Tents"}, "/b": {Title: "Boots"}}),
			rendered: renderings{"/a": wasRaw(page.Raw{Title: new("App")}), "/b": wasRaw(page.Raw{Title: new("")})},
			finds:    finds{"/a": "“App” in the HTML, “Tents” after rendering", "/b": "none in the HTML, “Boots” after"}},
		{check: "render-changes-title", name: "on a page kept out of search", pages: allLinked(served{"/a": {Title: "Basket (2)", Head: keptOut}}),
			rendered: renderings{"/": {}, "/a": wasRaw(page.Raw{Title: new("Basket")})}, nearMiss: true},

		{check: "render-changes-canonical", name: "changed and doubled",
			pages:    allLinked(served{"/a": canonicalPage("/"), "/b": {Head: canonicalTag(shop+"/") + canonicalTag(shop+"/b")}}),
			rendered: renderings{"/a": wasRaw(page.Raw{Canonical: new(weburl.URL(shop + "/a"))}), "/b": wasRaw(page.Raw{Canonical: new(weburl.URL(shop + "/"))})},
			finds:    finds{"/a": shop + "/a in the HTML, " + shop + "/ after", "/b": "several that disagree after"}},
		{check: "render-changes-canonical", name: "on a page kept out of search", pages: allLinked(served{"/a": {Head: keptOut + canonicalTag(shop+"/a")}}),
			rendered: renderings{"/a": wasRaw(page.Raw{Canonical: new(weburl.URL(""))})}, nearMiss: true},

		{check: "render-changes-directives", name: "added and removed", pages: allLinked(served{"/a": {Head: robotsTag("none")}, "/b": {}}),
			rendered: renderings{"/a": rawRules("", "index"), "/b": rawRules("googlebot", "noindex")},
			finds:    finds{"/a": "none in the HTML, noindex, nofollow after", "/b": "noindex in the HTML, none after rendering; Google obeys"}},
		{check: "render-changes-directives", name: "to the same effect", pages: allLinked(served{"/a": {Head: robotsTag("index, max-snippet:50")}, "/b": {}}),
			rendered: renderings{"/a": rawRules("", "all"), "/b": rawRules("bingbot", "noindex")}, nearMiss: true},

		{check: "render-only-content", name: "just over half", pages: homeOnly(text), rendered: renderings{"/": wasRaw(page.Raw{Words: 49})},
			finds: finds{"/": "49 words in the HTML, 100 after rendering"}},
		{check: "render-only-content", name: "half, or fewer words than before", pages: served{"/": {Body: text.Body + `<nav><a href="/a">A</a></nav>`}, "/a": text},
			rendered: renderings{"/": wasRaw(page.Raw{Words: 50}), "/a": wasRaw(page.Raw{Words: 900})}, nearMiss: true},

		{check: "render-blocked", name: "the site's API, and another's if the page stays empty", pages: allLinked(served{"/a": text, "/b": {Body: appSkeleton}}),
			rendered: renderings{"/a": missing(blocked("https://api.shop.test/p"), blocked(shop+"/api/p")), "/b": missing(blocked("https://cms.test/p"))},
			finds:    finds{"/a": "data at https://api.shop.test/p was not loaded (robots.txt line 2) and 1 more", "/b": "https://cms.test/p"}},
		{check: "render-blocked", name: "a widget, and what resource-blocked has", pages: served{"/": withScript, "/robots.txt": disallowing("/js/")},
			rendered: renderings{"/": missing(blocked("https://myshop.test/widget"), blocked(shop+"/js/app.js"), answers(shop+"/x.js", 404))}, nearMiss: true},

		{check: "render-request-failed", name: "a lost chunk, and no answer", pages: allLinked(served{"/a": text, "/b": text}),
			rendered: renderings{"/a": missing(answers(shop+"/chunk.js", 404)), "/b": missing(page.Missed{URL: shop + "/api", Type: "data", Reason: page.TimedOut})},
			finds:    finds{"/a": "script " + shop + "/chunk.js answers 404", "/b": "was not loaded (timeout)"}},
		{check: "render-request-failed", name: "no login, a rule, and what resource-broken has", pages: homeOnly(withScript), nearMiss: true,
			rendered: renderings{"/": missing(answers(shop+"/me", 401), blocked(shop+"/api"), answers(shop+"/js/app.js", 404), answers("https://chat.test/w.js", 500))}},

		{check: "content-needs-js", name: "empty even when rendered", pages: homeWithBody(appSkeleton), rendered: renderings{"/": missing(blocked(shop + "/api"))},
			finds: finds{"/": "even after rendering; data at " + shop + "/api was not loaded"}},
	}
}

func TestRenderingChecksDoNotApplyWithoutRendering(t *testing.T) {
	t.Parallel()
	outcomes := fixture{pages: scriptedShop()}.audit(t)
	for _, c := range audit.Checks() {
		if status := outcomes[c.ID].Status; c.Topic == audit.RenderingTopic && status != audit.NotApplicable {
			t.Errorf("%s came out as %q", c.ID, status)
		}
	}
}
