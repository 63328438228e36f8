//go:build unix

package main

import (
	"fmt"
	"net/http"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

const ladderPages = 10

// ladder is a site whose pages /, /1, /2 and so on are found one after the other, so one request is in flight at a time.
type ladder struct {
	*sitetest.Site
	t *testing.T
	// edition is part of every title.
	edition atomic.Int32

	mu    sync.Mutex
	gates map[int]*gate
}

// gate holds the next request for a page, until it is opened or its client has gone.
type gate struct {
	reached, left atomic.Bool
	opened        chan struct{}
}

func (g *gate) open() { close(g.opened) }

func rung(i int) string {
	if i <= 0 {
		return "/"
	}
	return fmt.Sprint("/", min(i, ladderPages-1))
}

func (f *fleet) ladder() *ladder {
	l, pages := &ladder{t: f.T, gates: map[int]*gate{}}, sitetest.Pages{}
	for i := range ladderPages {
		pages[rung(i)] = sitetest.Page{Handler: func(w http.ResponseWriter, r *http.Request) {
			l.pass(i, r)
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = fmt.Fprintf(w, `<!doctype html><title>Rung %d, edition %d</title><a href=/>Home</a> <a href=%s>Down</a> <a href=%s>Up</a>`,
				i, l.edition.Load(), rung(i-1), rung(i+1))
		}}
	}
	l.Site = sitetest.Serve(f, pages)
	return l
}

func (l *ladder) hold(page int) *gate {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.gates[page] = &gate{opened: make(chan struct{})}
	return l.gates[page]
}

func (l *ladder) pass(page int, r *http.Request) {
	l.mu.Lock()
	g := l.gates[page]
	delete(l.gates, page)
	l.mu.Unlock()
	if g == nil {
		return
	}
	g.reached.Store(true)
	defer g.left.Store(true)
	select {
	case <-g.opened:
	case <-r.Context().Done():
	case <-l.t.Context().Done():
	}
}

// forbidCompany fails the test for any request that comes while one is held at a gate.
func (l *ladder) forbidCompany(g *gate) {
	l.OnRequest(func(r sitetest.Request) {
		if !g.left.Load() {
			l.t.Errorf("%s was requested while another worker was still on the site", r.Target)
		}
	})
}

// undisturbed returns the tables of a crawl on one machine, and forgets its requests.
func (l *ladder) undisturbed() []string {
	file := filepath.Join(l.t.TempDir(), "undisturbed")
	call(l.t, "crawl", l.URL, "-o", file, untimed, "--max-pages=40")
	l.Reset()
	return contents(l.t, file)
}

// wantTwice requires these pages to have been requested twice, and all others once.
func (l *ladder) wantTwice(pages ...int) {
	l.t.Helper()
	var want [ladderPages]int
	for _, i := range pages {
		want[i]++
	}
	for i, again := range want {
		if got := l.Count(rung(i)); got != 1+again {
			l.t.Errorf("%s was requested %d times, want %d", rung(i), got, 1+again)
		}
	}
}
