package audit_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/browsertest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// scriptedShop has a page for each thing that a script can do wrong, and one that it leaves alone.
func scriptedShop() served {
	scripted := func(head, script string) sitetest.Page {
		return sitetest.Page{Title: "Shop", Head: head, Body: numberedWords("w", 20) + "<script>" + script + "</script>"}
	}
	return served{
		"/": {Title: "App", Body: `<nav></nav><main></main><script>fetch("/home.json").then(r => r.json()).then(home => {
			document.title = "Tarn tents"
			document.querySelector("main").textContent = home.text
			document.querySelector("nav").innerHTML = home.links.map(to => "<a href='/" + to + "'>" + to + "</a>").join(" ")
		})</script>`},
		"/home.json": {ContentType: "application/json", Raw: `{"text": "Tents for hills and trails",
			"links": ["plain", "head", "hidden", "shown", "moved", "faulty", "blocked", "lost"]}`},
		"/plain": {Title: "Plain", Links: []string{"/"}, Body: `<script>document.body.append(document.querySelector("a")?.cloneNode(true) ?? "")</script>`},
		"/head": scripted(canonicalTag(shop+"/")+`<meta name="description" content="Old">`,
			`document.querySelector("link[rel=canonical]").href = location.href; document.querySelector("[name=description]").content = "New"`),
		"/hidden":      scripted(robotsTag("index"), `document.querySelector("[name=robots]").content = "noindex"`),
		"/shown":       scripted(keptOut, `document.querySelector("[name=robots]").remove()`),
		"/moved":       scripted("", `location.replace("/plain")`),
		"/faulty":      scripted("", `basket.open()`),
		"/blocked":     scripted("", `fetch("/private/prices").catch(() => {})`),
		"/lost":        scripted("", `fetch("/api/stock")`),
		"/robots.txt":  disallowing("/private/"),
		"/sitemap.xml": {Status: http.StatusNotFound},
		"*":            scripted("", `location.replace("/plain")`),
		"/api/stock":   {Status: http.StatusNotFound},
	}
}

// chromiumFindings is what some checks make of scriptedShop.
func chromiumFindings() []fixture {
	return []fixture{
		{check: "render-changes-title", finds: finds{"/": "“App” in the HTML, “Tarn tents” after rendering"}},
		{check: "render-changes-description", finds: finds{"/head": "“Old” in the HTML, “New” after rendering"}},
		{check: "render-changes-canonical", finds: finds{"/head": shop + "/ in the HTML, " + shop + "/head after rendering"}},
		{check: "render-changes-directives", finds: finds{"/hidden": "none in the HTML, noindex after", "/shown": "Google obeys the noindex"}},
		{check: "noindex", finds: finds{"/hidden": "meta robots “noindex”", "/shown": "which a script removes too late"}},
		{check: "render-only-links", finds: finds{"/": "links to 0 pages in the HTML, 8 after rendering; scripts add link “plain” in nav to " + shop + "/plain and 7 more"}},
		{check: "render-only-content", finds: finds{"/": "0 words in the HTML, 5 after rendering"}},
		{check: "js-redirect", finds: finds{"/moved": "a script sends the browser to " + shop + "/plain; link “moved” in nav"}},
		{check: "js-error", finds: finds{"/faulty": "basket is not defined” in " + shop + "/faulty at line"}},
		{check: "render-blocked", finds: finds{"/blocked": "data at " + shop + "/private/prices was not loaded (robots.txt line 2"}},
		{check: "render-request-failed", finds: finds{"/lost": "data at " + shop + "/api/stock answers 404"}},
		{check: "render-failed", nearMiss: true},
		{check: "render-unsettled", nearMiss: true},
		{check: "content-needs-js", nearMiss: true},
		{check: "no-response", nearMiss: true},
		{check: "meta-refresh", nearMiss: true},
	}
}

func TestRenderingChecksInChromium(t *testing.T) {
	t.Parallel()
	browsertest.Need(t)
	outcomes := fixture{pages: scriptedShop(), settings: []string{"render", "render-timeout=1m"}}.audit(t)
	if got := fmt.Sprintf("%+v", outcomes["soft-404"]); !strings.Contains(got, "this made-up URL redirects to "+shop+"/plain") {
		t.Errorf("soft-404 for a redirect by script: %s", got)
	}
	for _, f := range chromiumFindings() {
		t.Run(f.check, func(t *testing.T) { f.expect(t, outcomes[f.check]) })
	}
}
