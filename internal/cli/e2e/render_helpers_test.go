package e2e

import (
	"fmt"
	"net/http"
	"os"
	"time"

	facts "github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/render"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// browsers bounds the tests that run Chromium at once. More would starve each other's pages until they time out.
var browsers = make(chan struct{}, 2)

// needsBrowser waits for a test's turn. It skips the test without Chromium, except in CI.
func needsBrowser(w *world) {
	w.Helper()
	if w.hasBrowser {
		return
	}
	if _, err := render.Find(""); err != nil && os.Getenv("CI") == "true" {
		w.Fatal(err)
	} else if err != nil {
		w.Skip(err)
	}
	browsers <- struct{}{}
	w.hasBrowser = true
	w.Cleanup(func() { <-browsers })
}

func (w *world) render(args ...string) {
	w.Helper()
	needsBrowser(w)
	w.crawl(append([]string{"--render"}, args...)...)
}

// scripted is a page that runs a module, in which link(url) adds a link.
func scripted(code string) page {
	return page{Body: `<script type="module">const link = u => document.body.insertAdjacentHTML("beforeend", "<a href='" + u + "'>more</a>");` + code + `</script>`}
}

func script(code string) page { return page{Raw: code, ContentType: "text/javascript"} }

// data is JSON that any origin may read.
func data(json string) page {
	return page{Raw: json, ContentType: "application/json", Header: http.Header{"Access-Control-Allow-Origin": {"*"}, "Access-Control-Allow-Headers": {"*"}}}
}

func (w *world) rendering(path string) *facts.Rendering {
	w.Helper()
	file := w.open()
	id, err := file.Find(w.Context(), weburl.URL(shop+path))
	w.must(err)
	details, err := file.Details(w.Context(), id)
	w.must(err)
	if details.Facts.Rendering == nil {
		w.Fatalf("%s was not rendered", path)
	}
	return details.Facts.Rendering
}

func (w *world) wantMissed(path string, want ...string) {
	w.Helper()
	var got []string
	for _, m := range w.rendering(path).Missed {
		got = append(got, fmt.Sprint(short(m.URL), " ", m.Reason, " ", m.Status))
	}
	w.wantSet("missed by "+path, got, want...)
}

func renderEffects() []effect {
	// With one tab, nothing of another page comes between this one's two requests.
	twice := scripted(`await fetch("/begin", {cache: "no-store"}); await fetch("/end", {cache: "no-store"})`)
	return []effect{{
		given: list("render"), shop: open(pages{"/": scripted(`link("/a")`)}), prepare: needsBrowser,
		without: list("/"),
		with:    list("/", "/a"),
	}, {
		given: list("render-timeout", "2s"), args: list("--render"),
		shop: pages{"/": scripted(`await fetch("/slow"); link("/a")`), "/slow": {Delay: 12 * time.Second}}, prepare: needsBrowser,
		with: list("/", "/slow"),
	}, {
		given: list("render-tabs", "1"), args: list("--render"), prepare: needsBrowser,
		shop: pages{"/": linking("/a", "/b"), "/a": twice, "/b": twice, "/begin": {Delay: 300 * time.Millisecond}},
		observe: func(w *world) []string {
			order := ""
			for _, r := range w.sites[shop].Requests() {
				if r.Target == "/begin" || r.Target == "/end" {
					order += r.Target
				}
			}
			return list(order)
		},
		with: list("/begin/end/begin/end"),
	}}
}
