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
		// A cache keeps the home page, whatever else happens.
		case shut(requests.Add(1)) && r.URL.Path != "/":
			w.Header().Set("Location", "/login")
			w.WriteHeader(status)
		case r.URL.Path == "/robots.txt":
			_, _ = w.Write([]byte("User-agent: *\nDisallow: /p39"))
		case r.URL.Path == "/":
			_, _ = w.Write([]byte(`<a href=` + strings.Join(numbered("/p", 40), `>x</a><a href=`) + `>x</a>`))
		}
	}}})
}

const statesAndStatuses = "SELECT DISTINCT state, status FROM pages WHERE level IS NOT NULL ORDER BY 1, 2"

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
		"a firewall that answers 406": {http.StatusNotAcceptable, 12, store.Blocked, "allow-list"},
		"a session that expires":      {http.StatusFound, 12, store.Blocked, "--cookie"},
		"a password that has changed": {http.StatusUnauthorized, 12, store.Blocked, "--user"},
		"an outage":                   {http.StatusInternalServerError, 36, store.Unreachable, "fails on every page"},
	} {
		t.Run(name, func(t *testing.T) {
			var open atomic.Bool
			site, l := closing(t, c.status, func(n int32) bool { return n > c.after && !open.Load() })
			l.crawl().wantEnding(c.ending)
			if !strings.Contains(l.result.Note, c.says) {
				t.Errorf("the note lacks %q: %s", c.says, l.result.Note)
			}
			l.want(statesAndStatuses, "fetched 200", "pending -", "skipped -")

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

func TestPagesThatFailedOnlyInAMomentsOutageAreRequestedAgain(t *testing.T) {
	t.Parallel()
	for status, failures := range map[int]int32{http.StatusServiceUnavailable: 3, http.StatusInternalServerError: 4} {
		t.Run(http.StatusText(status), func(t *testing.T) {
			// The outage is as long as one URL's tries, or a few URLs that get none.
			var left atomic.Int32
			left.Store(failures)
			flaky := func(links string) sitetest.Page {
				return sitetest.Page{Handler: func(w http.ResponseWriter, _ *http.Request) {
					w.Header().Set("Content-Type", "text/html")
					if left.Add(-1) >= 0 {
						w.WriteHeader(status)
					}
					_, _ = w.Write([]byte(links))
				}}
			}
			hubs := numbered("/hub", map[int]int{http.StatusServiceUnavailable: 1, http.StatusInternalServerError: 4}[status])
			pages := sitetest.Pages{"/": links(hubs...), "/child": {}}
			for _, hub := range hubs {
				pages[hub] = flaky("<a href=/child>x</a>")
			}
			_, l := serve(t, pages)
			l.crawl().wantEnding(store.Complete)
			l.want("SELECT status, max(level) FROM pages GROUP BY 1", "200 2")
		})
	}
}

func TestURLsThatAlwaysFailDoNotSlowAHealthySite(t *testing.T) {
	t.Parallel()
	for name, bad := range map[string]func(int) bool{
		"together":  func(i int) bool { return i < 30 },
		"scattered": func(i int) bool { return i%3 == 0 },
	} {
		t.Run(name, func(t *testing.T) {
			targets := numbered("/p", 90)
			pages := withPages(sitetest.Pages{"/": links(targets...)}, targets...)
			for i, target := range targets {
				if bad(i) {
					pages[target] = sitetest.Page{Status: http.StatusBadGateway}
				}
			}
			site, l := serve(t, pages)
			// Taken for overload, these failures would open gaps of ten seconds, and the crawl would run out of time.
			l.crawl("max-time=2m").wantEnding(store.Complete)
			l.want("SELECT status, count(*) FROM pages GROUP BY 1", "200 61", "502 30")
			equal(t, "requests", len(site.Targets()), 61+3*30)
		})
	}
}

func TestARateLimitBreaksNoPage(t *testing.T) {
	var last atomic.Int64
	targets := numbered("/p", 40)
	pages := sitetest.Pages{"/": links(targets...)}
	for _, target := range targets {
		pages[target] = sitetest.Page{Handler: func(w http.ResponseWriter, _ *http.Request) {
			if before, now := last.Load(), time.Now().UnixMilli(); now-before < 60 || !last.CompareAndSwap(before, now) {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
		}}
	}
	_, l := serve(t, pages)
	l.network.RetryWait = 100 * time.Millisecond
	l.crawl().wantEnding(store.Complete)
	l.want("SELECT status, count(*) FROM pages GROUP BY 1", "200 41")
}

func TestAListThatIsRefusedFromTheStartStops(t *testing.T) {
	site, l := serve(t, sitetest.Pages{"*": {Status: http.StatusForbidden}})
	l.crawl("list=" + site.URL + strings.Join(numbered("/p", 40), "\n"+site.URL)).wantEnding(store.Blocked)
	l.want("SELECT DISTINCT state FROM pages", "pending")
	site.Set("/", sitetest.Page{})
	l.resume(t.Context()).want("SELECT status, count(*) FROM pages GROUP BY 1", "403 40")
}

func TestManyRedirectsToOnePageAreNoExpiredSession(t *testing.T) {
	gone := numbered("/sold-out", 30)
	pages := sitetest.Pages{"/": links("/shop"), "/shop": links(gone...)}
	for _, target := range gone {
		pages[target] = sitetest.Page{Redirect: "/shop", Status: http.StatusFound}
	}
	_, l := serve(t, pages)
	l.crawl().want("SELECT status, count(*) FROM pages GROUP BY 1", "200 2", "302 30")
}

func TestAnErrorIsRequestedOnceEvenBeforeItsTurn(t *testing.T) {
	site, l := serve(t, sitetest.Pages{
		"/": links("/fast", "/slow"), "/fast": links("/error", "/forbidden"), "/slow": {Delay: 300 * time.Millisecond},
		"/error": {Status: http.StatusInternalServerError}, "/forbidden": {Status: http.StatusForbidden},
	})
	l.crawl()
	wantRequests(t, site, "/", "/error", "/fast", "/forbidden", "/slow")
}

func TestMaxTimeCoversTheWaitForTheEntryPage(t *testing.T) {
	_, l := serve(t, sitetest.Pages{"/": {}, "/robots.txt": {Raw: "User-agent: *\nCrawl-delay: 3600"}})
	l.refused([]string{"--max-time ran out"}, "max-time=300ms")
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
	l.crawl("max-parallel=3").want("SELECT max(parallel) BETWEEN 1 AND 3, max(urls_per_second) > 0, max(response_ms) > 0, min(state) <> '' FROM pace", "1 1 1 1")
}
