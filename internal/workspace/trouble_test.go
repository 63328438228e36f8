package workspace_test

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// closing serves 40 pages, and answers everything with a status while it is shut.
func closing(t *testing.T, status int, shut func(requests int32) bool) (*sitetest.Site, *lab) {
	var requests atomic.Int32
	return serve(t, sitetest.Pages{"*": {Handler: func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		switch {
		case shut(requests.Add(1)):
			w.WriteHeader(status)
		case r.URL.Path == "/robots.txt":
			_, _ = w.Write([]byte("User-agent: *\nDisallow: /p39"))
		case r.URL.Path == "/":
			_, _ = w.Write([]byte(`<a href=` + strings.Join(numbered("/p", 40), `>x</a><a href=`) + `>x</a>`))
		}
	}}})
}

const statesAndStatuses = "SELECT state, status, count(*) > 0 FROM pages GROUP BY 1, 2"

func TestAClosedSiteStopsTheCrawlAndBreaksNoPage(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		status int
		after  int32
		ending store.Ending
		says   string
	}{
		"a firewall":                  {http.StatusForbidden, 12, store.Blocked, "allow-list"},
		"a firewall at the very end":  {http.StatusForbidden, 40, store.Blocked, "allow-list"},
		"a password that has changed": {http.StatusUnauthorized, 12, store.Blocked, "--user"},
		"an outage":                   {http.StatusInternalServerError, 36, store.Unreachable, "stopped answering"},
	} {
		t.Run(name, func(t *testing.T) {
			var open atomic.Bool
			site, l := closing(t, c.status, func(n int32) bool { return n > c.after && !open.Load() })
			l.crawl().wantEnding(c.ending)
			if !strings.Contains(l.result.Note, c.says) {
				t.Errorf("the note lacks %q: %s", c.says, l.result.Note)
			}
			l.want(statesAndStatuses, "fetched 200 1", "pending - 1", "skipped - 1")

			// A robots.txt that is refused too must not count as absent.
			l.resume(t.Context()).wantEnding(c.ending)
			equal(t, "requests for the disallowed page", site.Count("/p39"), 0)
			open.Store(true)
			l.resume(t.Context()).wantEnding(store.Complete)
			l.want("SELECT state, status, count(*) FROM pages GROUP BY 1, 2", "fetched 200 40", "skipped - 1")
		})
	}
}

func TestAShortOutageIsWaitedOut(t *testing.T) {
	var l *lab
	_, l = closing(t, http.StatusInternalServerError, func(n int32) bool { return n > 36 && len(l.notices) == 0 })
	l.crawl().wantEnding(store.Complete)
	l.want("SELECT state, status, count(*) FROM pages GROUP BY 1, 2", "fetched 200 40", "skipped - 1")
}

func TestAForbiddenDirectoryIsNoFirewall(t *testing.T) {
	private := numbered("/private/", 40)
	pages := sitetest.Pages{"/": links(private...)}
	for _, target := range private {
		pages[target] = sitetest.Page{Status: http.StatusForbidden}
	}
	site, l := serve(t, pages)
	l.crawl().wantEnding(store.Complete)
	l.want("SELECT status, count(*) FROM pages GROUP BY 1", "200 1", "403 40")
	wantRequests(t, site, append([]string{"/"}, private...)...)
}

func TestRetryAfterPausesTheHostAndBreaksNothing(t *testing.T) {
	var refusedAt atomic.Pointer[time.Time]
	site, l := serve(t, sitetest.Pages{"/": links("/a", "/b"), "/b": {}, "/a": {Handler: func(w http.ResponseWriter, _ *http.Request) {
		if refusedAt.CompareAndSwap(nil, new(time.Now())) {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	}}})
	l.crawl("max-parallel=1").want("SELECT DISTINCT status FROM pages", "200")
	equal(t, "requests for the refused page", site.Count("/a"), 2)
	for _, r := range site.Requests() {
		if since := r.At.Sub(*refusedAt.Load()); since > 0 && since < time.Second && r.Target != "/b" {
			t.Errorf("%s was requested %s into the pause", r.Target, since)
		}
	}
}

func TestBodiesWithoutEndAreCutAndTheCrawlGoesOn(t *testing.T) {
	stream := func(chunk string, pause time.Duration) sitetest.Page {
		return sitetest.Page{Handler: func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			for _, err := w.Write([]byte(`<a href="` + r.URL.Path + `-child">x</a>`)); err == nil && r.Context().Err() == nil; time.Sleep(pause) {
				_, err = w.Write([]byte(chunk))
				w.(http.Flusher).Flush()
			}
		}}
	}
	var bomb bytes.Buffer
	zipper := gzip.NewWriter(&bomb)
	_, _ = zipper.Write(bytes.Repeat([]byte(" "), 4<<20))
	_ = zipper.Close()
	_, l := serve(t, sitetest.Pages{
		"/":        links("/endless", "/drip", "/bomb", "/silent"),
		"/endless": stream(strings.Repeat("x ", 4096), 0),
		"/drip":    stream("x", 50*time.Millisecond),
		"/bomb": {Handler: func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(bomb.Bytes())
		}},
		"/silent": {Delay: time.Hour},
	})
	l.crawl("max-body=100KB", "timeout=1s").wantEnding(store.Complete)
	l.want("SELECT url, state, reason, flags, detail IS NOT NULL FROM pages WHERE level > 0 ORDER BY url",
		`/bomb fetched - ["truncated"] 1`, `/drip fetched - ["truncated"] 1`, "/drip-child fetched - [] 0",
		`/endless fetched - ["truncated"] 1`, "/endless-child fetched - [] 0", "/silent failed timeout [] 1")
}

func TestThePaceIsRecorded(t *testing.T) {
	_, l := serve(t, withPages(sitetest.Pages{"/": links(numbered("/p", 30)...)}, numbered("/p", 30)...))
	l.crawl("max-parallel=3").want("SELECT max(parallel) BETWEEN 1 AND 3, max(rate) > 0, max(response_ms) > 0, min(state) <> '' FROM pace", "1 1 1 1")
}
