package e2e

import (
	"context"
	"fmt"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// The sites are still up when the goroutines are counted, so a connection that was left open shows too.
func TestNoGoroutineOutlivesItsCommand(t *testing.T) {
	for name, use := range map[string]func(*world){
		"a crawl": func(w *world) {
			w.crawl(shop, "--exclude", "/stalls", "--check-external")
			w.exits(0, "search", "query", "latest", "home")
			w.exits(0, "export", "latest", "links", "-o", w.write("links.xlsx", ""))
		},
		"a stopped crawl": func(w *world) {
			ctx, stop := context.WithCancel(w.Context())
			defer stop()
			w.sites[shop].OnRequest(func(r sitetest.Request) {
				if r.Target == "/stalls" {
					stop()
				}
			})
			want(w, "exit code", w.runUntil(ctx, "crawl", shop).code, 130)
		},
		"a rendered crawl": func(w *world) { w.render(shop, "--exclude", "/stalls") },
		"a server that is stopped while it crawls": func(w *world) {
			s := w.startApp("serve")
			var p projects.Project
			s.call("POST", "/api/v1/projects", `{"settings": {"url": "http://shop.test/"}}`, "", &p)
			s.call("POST", "/api/v1/runs", `{"project": "`+p.ID+`", "settings": {"max_pages": 2}}`, "", new(projects.Run))
			crawl := s.crawled(p.ID).Crawls[0].ID
			for _, path := range []string{"/crawls/%s", "/crawls/%s/tables/links", "/api/v1/crawls/%s/search?q=home"} {
				want(w, path, s.call("GET", fmt.Sprintf(path, crawl), "", "", nil)/100, 2)
			}
			s.call("POST", "/api/v1/runs", `{"project": "`+p.ID+`"}`, "", new(projects.Run))
			for w.sites[shop].Count("/stalls") == 0 {
				time.Sleep(5 * time.Millisecond)
			}
			s.stop()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newLoneWorld(t, pages{"/": {Title: "Home", Links: []string{"/a", "/stalls", "https://other.test/"}}, "/a": {}, "/stalls": {Delay: time.Hour}})
			w.serve("https://other.test", pages{"/": {}})
			before := goleak.IgnoreCurrent()
			use(w)
			goleak.VerifyNone(t, before)
		})
	}
}
