package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

func limitEffects() []effect {
	return []effect{{
		given:   list("max-pages", "3"),
		shop:    open(pages{"/": {Body: `<img src="/a.png">`, Links: list("/c", "/b", "/a")}, "/a": linking("/0")}),
		without: list("/", "/a.png", "/a", "/b", "/c", "/0"),
		with:    list("/", "/a.png", "/a", "/b"),
	}, {
		given:   list("max-level", "1"),
		shop:    open(pages{"/": linking("/old"), "/old": {Redirect: "/one"}, "/one": linking("/two")}),
		without: list("/", "/old", "/one", "/two"),
		with:    list("/", "/old", "/one"),
	}, {
		// The slow page never answers, so only the limit can end the crawl this way.
		given: list("max-time", "500ms"),
		shop:  open(pages{"/": linking("/slow"), "/slow": {Delay: time.Hour, Links: list("/behind")}}),
		observe: func(w *world) []string {
			return list(w.summary().Crawl.Ending, fmt.Sprint("/behind ", w.sites[shop].Count("/behind")), string(w.explain("/slow").State))
		},
		with: list("max-time", "/behind 0", "pending"),
	}, {
		given:   list("timeout", "400ms"),
		shop:    open(pages{"/": linking("/slow"), "/slow": {Delay: 10 * time.Second, Links: list("/behind")}}),
		observe: withPages("url,reason"),
		with:    list("/", "/slow", "/slow", "row / null", "row /slow timeout"),
	}, {
		given:   list("max-body", "64KB"),
		shop:    open(pages{"/": {Body: `<a href="/early">early</a>` + strings.Repeat("<p>Tents and stoves.</p>", 4000), Links: list("/late")}}),
		observe: withPages("url,flags"),
		without: list("/", "/early", "/late", "row / []", "row /early []", "row /late []"),
		with:    list("/", "/early", "row / [truncated]", "row /early []"),
	}, {
		given: list("max-parallel", "1"), prepare: serveCrowdCounter,
		observe: func(w *world) []string { return list(fmt.Sprint("overlap ", w.sites[shop].Count("/overlap") > 0)) },
		without: list("overlap true"),
		with:    list("overlap false"),
	}, {
		given: list("max-rate", "10"), shop: home("/a", "/b"), observe: spacedBy(100 * time.Millisecond),
		with: list("/", "/a", "/b", "spaced"),
	}}
}

// serveCrowdCounter serves a shop in which a page links /overlap if it was requested while another was.
func serveCrowdCounter(w *world) {
	var inFlight atomic.Int32
	w.serve(shop, pages{"/": linking(numbered("/p/%d", 20)...), "/robots.txt": {Status: http.StatusNotFound}, "*": {
		Header: http.Header{"Content-Type": {"text/html"}},
		Handler: func(rw http.ResponseWriter, _ *http.Request) {
			defer inFlight.Add(-1)
			if inFlight.Add(1) > 1 {
				fmt.Fprint(rw, `<a href="/overlap">overlap</a>`)
			}
			time.Sleep(8 * time.Millisecond)
		},
	}})
}

// spacedBy says whether the shop's pages took at least a gap each. It counts from robots.txt, which is answered
// before any page is requested, so that a slow machine can only add to the time.
func spacedBy(gap time.Duration) func(*world) []string {
	return func(w *world) []string {
		all, urls := w.sites[shop].Requests(), w.requested()
		if all[len(all)-1].At.Sub(all[0].At) >= time.Duration(len(urls)-1)*gap {
			return append(urls, "spaced")
		}
		return urls
	}
}

func resultEffects() []effect {
	earlier := func(w *world) { w.crawl(shop) }
	validated := pages{"/": tagged("v1", `<a href="/a">a</a>`), "/a": tagged("v1", "a")}
	validators := func(w *world) []string { return append(w.requested(), w.validators()...) }
	return []effect{{
		given: list("name", "Spring audit"), shop: home(),
		observe: func(w *world) []string { return append(w.requested(), strings.Fields(w.summary().Crawl.Name)[0]) },
		without: list("/", "shop.test"),
		with:    list("/", "Spring"),
	}, {
		given: list("previous", "latest"), args: list("--conditional"), shop: validated, prepare: earlier, observe: validators,
		without: list(),
		with:    list("/", "/a", `/ "v1"`, `/a "v1"`),
	}, {
		given: list("conditional"), args: list("--previous", "latest"), shop: validated, prepare: earlier, observe: validators,
		without: list("/", "/a"),
		with:    list("/", "/a", `/ "v1"`, `/a "v1"`),
	}, {
		given: list("keep-html"), shop: pages{"/": {Raw: "<p>Tents</p>"}},
		observe: func(w *world) []string {
			file := w.open()
			id, err := file.Find(w.Context(), shop+"/")
			w.must(err)
			contents, err := file.Contents(w.Context(), id)
			w.must(err)
			return append(w.requested(), "kept:"+string(contents.HTML))
		},
		without: list("/", "kept:"),
		with:    list("/", "kept:<p>Tents</p>"),
	}}
}

// tagged is a page with an ETag, which the standard library compares.
func tagged(version, html string) page {
	return page{
		Header: http.Header{"Etag": {`"` + version + `"`}, "Content-Type": {"text/html"}},
		Handler: func(rw http.ResponseWriter, r *http.Request) {
			http.ServeContent(rw, r, "", time.Time{}, strings.NewReader(html))
		},
	}
}

// validators lists the shop's conditional requests, each with what it asked against.
func (w *world) validators() []string {
	var lines []string
	for _, r := range w.sites[shop].Requests() {
		if asked := r.Header.Get("If-None-Match") + r.Header.Get("If-Modified-Since"); asked != "" && !r.IsProbe() {
			lines = append(lines, r.Target+" "+asked)
		}
	}
	return lines
}
