package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTheSummarySaysWhenASiteNeedsRendering(t *testing.T) {
	const app = `<noscript>Please enable JavaScript.</noscript><div id="app"></div><script src="/app.js"></script>`
	shell, article := page{Body: app}, page{Body: "Tents for hills and trails.<script>count()</script>"}
	for name, c := range map[string]struct {
		shop pages
		args []string
		says string
	}{
		"only the entry page": {pages{"/": shell}, nil, "The entry page is empty"},
		"a hidden test site":  {pages{"/": {Head: `<meta name="robots" content="noindex">`, Body: app}}, nil, "The entry page is empty"},
		"under a limit":       {pages{"/": {Body: `<nav><a href="/a">A</a></nav>` + app}}, list("--max-pages", "1"), "The entry page is empty"},
		"most pages":          {pages{"/": linking("/a", "/b", "/c"), "/a": shell, "/b": shell, "/c": shell}, nil, "3 pages are empty"},
		"one page of many":    {pages{"/": linking("/a", "/b", "/c"), "/a": shell, "/b": article, "/c": article}, nil, ""},
		"a short page":        {pages{"/": article}, nil, ""},
		"muted":               {pages{"/": shell}, list("--mute", "content-needs-js"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.shop)
			printed := w.crawl(append(c.args, shop)...).stdout
			needs := w.summary().NeedsRendering
			if (needs == nil) != (c.says == "") {
				t.Fatalf("got %+v, want it to say %q", needs, c.says)
			} else if needs == nil {
				return
			}
			w.wantText(needs.Message, c.says)
			want(w, "command", needs.Command, strings.Join(slices.Concat(list("crawlgauge crawl", shop+"/"), c.args, list("--render")), " "))
			path := filepath.Join(w.dir, "report.html")
			w.exits(0, "report", "latest", "-o", path)
			html, err := os.ReadFile(path)
			w.must(err)
			for _, text := range list(printed, string(html)) {
				w.wantText(text, "This site needs rendering.", c.says, needs.Command)
			}
		})
	}
}

func TestTheCommandForRenderingRepeatsSettingsButNoSecret(t *testing.T) {
	w := newWorld(t, pages{"/": {Body: `<div id="app"></div><script src="/app.js"></script>`}})
	w.crawl(shop, "--name", "First", "--no-sitemaps", "--exclude", "/*.pdf", "--user", "ann:s3cr3t", "--cookie", "id=s3cr3t", "--max-rate", "20")
	want(w, "command", w.summary().NeedsRendering.Command,
		"crawlgauge crawl "+shop+"/ --no-sitemaps --exclude '/*.pdf' --user ann --cookie NAME=VALUE --max-rate 20 --render")
}

func TestRawAndRenderedAreShownAndNotTakenForChanges(t *testing.T) {
	entry := scripted(`document.title = "Tarn"; document.body.append("Tents for hills"); link("/a"); link("/moved"); basket.open()`)
	entry.Title, entry.Links = "App", list("/plain")
	w := newWorld(t, pages{
		"/": entry, "/plain": scripted(`document.title = "Plain"`), "/a": titled("A", "/b"), "/b": titled("B"), "/moved": scripted(`location.replace("/b")`),
	})
	raw := w.keep("raw", shop)
	w.render(shop)
	want(w, "needs rendering", w.summary().NeedsRendering, nil)
	w.wantRowsWhere("pages", "url,title,raw_title,js_errors", "rendered AND render_ms > 0 AND redirect_to IS NULL",
		"/ Tarn App 1", "/plain Plain null 0", "/a A A 0", "/b B B 0")
	w.wantRowsWhere("pages", "url", "raw_words < words", "/")
	w.wantRowsWhere("links", "source,target,type", "rendered_only", "/ /a a", "/ /moved a", "/moved /b redirect")
	w.wantRows("redirects", "url,status,type", "/moved 200 script")
	w.wantText(w.exits(0, "export", "latest", "links", "--format", "screaming-frog").stdout, "JavaScript Redirect,", ",Rendered HTML")

	w.wantText(fmt.Sprint(w.explain("/").Rendering.Values), "{title App Tarn}", "{linked_pages 1 3}")
	w.wantText(w.exits(0, "explain", "latest", "/").stdout, "raw App", "rendered Tarn", "Error: “ReferenceError: basket is not defined”")
	w.wantText(w.explain("/moved").Verdict, "A script sends the browser on.")

	forth, back := w.compared("latest", raw), w.compared(raw, "latest")
	w.wantSet("warnings", slices.DeleteFunc(warningCodes(back), func(code string) bool { return code == "new-is-older" }), "rendering-differs")
	w.wantText(fmt.Sprint(forth.Warnings), "Only the old crawl was rendered")
	w.wantText(fmt.Sprint(back.Warnings), "Only the new crawl was rendered")
	want(w, "health", back.Trend("health").Verdict, "not-comparable")
	w.wantSet("gone", listedURLs(forth.URLs.Gone))
	w.wantSet("not reached", listedURLs(forth.URLs.NotReached), "/a", "/b", "/moved")
	w.wantSet("fixed or new", append(listedFindings(forth.Findings.Fixed), listedFindings(forth.Findings.New)...))
}

func TestARenderedCrawlThatFindsNothingSaysWhy(t *testing.T) {
	w := newWorld(t, pages{"/": {Body: `<script>fetch("/api/menu").catch(() => {})</script>`}, "/robots.txt": robotsTxt("User-agent: *", "Disallow: /api/")})
	w.render(shop)
	w.wantText(fmt.Sprint(w.summary().Hints), "no links even after rendering", "/api/menu", "Disallow: /api/", "--ignore robots")
}
