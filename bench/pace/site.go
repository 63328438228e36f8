package main

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	pageTime  = 100 * time.Millisecond
	unlimited = math.MaxInt
	// fanOut links on each page keep a crawler's frontier ahead of it.
	fanOut = 20
	// visitorPath is linked from nowhere, so only the visitor asks for it.
	visitorPath = "/visitor"
)

// plan describes a site. Its functions get the time since the client's first request.
type plan struct {
	pages   int
	workers func(at time.Duration) int
	// refuse, if set, may answer the client ahead of the workers: it returns a status, or 0 to serve.
	// Calls do not overlap.
	refuse func(at time.Duration, h http.Header) int
}

func always(workers int) func(time.Duration) int { return func(time.Duration) int { return workers } }

// site is a tree of pages behind a pool of workers with one queue, as PHP-FPM or Gunicorn have.
type site struct {
	plan
	*httptest.Server

	mu    sync.Mutex
	began time.Time
	busy  int
	queue []chan struct{}
	log   timeline
}

func newSite(p plan) *site {
	s := &site{plan: p}
	s.Server = httptest.NewServer(s)
	return s
}

func pagePath(n int) string {
	if n == 0 {
		return "/"
	}
	return "/page/" + strconv.Itoa(n)
}

func (s *site) pageNumber(path string) (int, bool) {
	n, err := strconv.Atoi(strings.TrimPrefix(path, "/page/"))
	return n, path == "/" || err == nil && n > 0 && n < s.pages
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == visitorPath {
		s.work()
		return
	}
	n, isPage := s.pageNumber(r.URL.Path)
	req := s.arrive(w.Header(), isPage)
	if req.status == http.StatusOK {
		s.work()
	}
	s.mu.Lock()
	req.end = s.clock()
	s.log = append(s.log, req)
	s.mu.Unlock()
	if req.status != http.StatusOK {
		http.Error(w, http.StatusText(req.status), req.status)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintf(w, "<!doctype html><html lang=en><title>Page %d</title><h1>Page %d</h1>", n, n)
	for child := n*fanOut + 1; child <= (n+1)*fanOut && child < s.pages; child++ {
		fmt.Fprintf(w, `<a href="%s">Page %d</a>`, pagePath(child), child)
	}
}

func (s *site) arrive(h http.Header, isPage bool) request {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.began.IsZero() {
		s.began = time.Now()
	}
	req := request{start: s.clock(), status: http.StatusNotFound}
	if isPage {
		req.status = http.StatusOK
	}
	if s.refuse != nil {
		if status := s.refuse(req.start, h); status != 0 {
			req.status = status
		}
	}
	return req
}

func (s *site) clock() time.Duration {
	if s.began.IsZero() {
		return 0
	}
	return time.Since(s.began)
}

// work waits for a worker and holds it for one page.
func (s *site) work() {
	turn := make(chan struct{})
	s.mu.Lock()
	s.queue = append(s.queue, turn)
	s.assign()
	s.mu.Unlock()
	<-turn
	time.Sleep(pageTime)
	s.mu.Lock()
	s.busy--
	s.assign()
	s.mu.Unlock()
}

func (s *site) assign() {
	for len(s.queue) > 0 && s.busy < s.workers(s.clock()) {
		s.busy++
		close(s.queue[0])
		s.queue = s.queue[1:]
	}
}

// requests returns the client's requests that have ended.
func (s *site) requests() timeline {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append(timeline(nil), s.log...)
}
