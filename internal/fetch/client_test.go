package fetch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestPageIsDescribed(t *testing.T) {
	pages := sitetest.Pages{"/": {Raw: "<p>hello", ContentType: "Text/HTML; charset=utf-8", Delay: 20 * time.Millisecond}}
	bothProtocols(t, pages, func(t *testing.T, site *sitetest.Site) {
		before := time.Now()
		r := get(t, clientFor(t, site.URL), site.URL)
		wantBody(t, r, "<p>hello")
		secure := strings.HasPrefix(site.URL, "https")
		if want := map[bool]string{false: "HTTP/1.1", true: "HTTP/2.0"}[secure]; r.Protocol != want {
			t.Errorf("protocol %q, want %q", r.Protocol, want)
		}
		if r.ContentType != "text/html" || r.Bytes != 8 || r.Transferred != 8 || r.Tries != 1 || r.Jar != nil || r.SetCookie {
			t.Errorf("got %+v", r)
		}
		if r.FirstByte < 20*time.Millisecond || r.Load < r.FirstByte || r.At.Before(before) {
			t.Errorf("first byte %v, load %v, at %v", r.FirstByte, r.Load, r.At)
		}
		if r.CertificateExpires.After(before.AddDate(0, 11, 0)) != secure {
			t.Errorf("certificate expires %v", r.CertificateExpires)
		}
		r.Release()
		r.Release()
		if r.Body != nil {
			t.Error("the body outlived Release")
		}
	})
}

func TestTimesLeaveOutConnecting(t *testing.T) {
	site := sitetest.Serve(t, sitetest.Pages{"/": {}})
	var connected time.Time
	c := start(t, setupFor(t, site.URL), Network{Dial: func(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
		time.Sleep(50 * time.Millisecond)
		defer func() { connected = time.Now() }()
		return dialTCP(ctx, addr)
	}})
	if r := get(t, c, site.URL); r.At.Before(connected) || r.Load > time.Since(connected) {
		t.Errorf("sent at %v and loaded in %v, but connected at %v", r.At, r.Load, connected)
	}
}

func TestRequestHeaders(t *testing.T) {
	bothProtocols(t, sitetest.Pages{"*": {Status: http.StatusNotModified}}, func(t *testing.T, site *sitetest.Site) {
		const target, date = "/a|b/%7e?x=%zz&", "Mon, 02 Jan 2006 15:04:05 GMT"
		r := do(t, clientFor(t, site.URL), Request{URL: parse(t, site.URL+target), ETag: `"v1"`, LastModified: date, Probe: true})
		if r.Status != http.StatusNotModified || r.Body != nil || site.Requests()[0].Target != target {
			t.Errorf("got %+v for %q", r, site.Requests()[0].Target)
		}
		for name, want := range map[string]string{
			"User-Agent": "tester", "Accept": accept, "Accept-Encoding": "gzip, deflate, br, zstd",
			"If-None-Match": `"v1"`, "If-Modified-Since": date, "X-Crawlgauge-Probe": "1",
		} {
			if got := lastHeader(site).Values(name); !slices.Equal(got, []string{want}) {
				t.Errorf("%s is %q, want %q", name, got, want)
			}
		}
	})
}

func TestParallelBodiesStayApart(t *testing.T) {
	content := func(target string) string { return strings.Repeat(target, 3000) }
	pages := sitetest.Pages{"*": {Handler: func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Content-Encoding", "gzip")
		write(w, pack(gzipCoding, content(r.URL.Path)))
	}}}
	bothProtocols(t, pages, func(t *testing.T, site *sitetest.Site) {
		c := clientFor(t, site.URL)
		var workers sync.WaitGroup
		for worker := range 8 {
			workers.Go(func() {
				for i := range 20 {
					target := fmt.Sprintf("/%d/%d", worker, i)
					r := get(t, c, site.URL+target)
					wantBody(t, r, content(target))
					r.Release()
				}
			})
		}
		workers.Wait()
		if n := len(site.Requests()); n != 160 {
			t.Errorf("%d requests, want 160", n)
		}
	})
}

func TestEndOfContextEndsEveryWait(t *testing.T) {
	pages := sitetest.Pages{
		"/answer": {Handler: hang},
		"/body":   {Handler: func(w http.ResponseWriter, r *http.Request) { write(w, "start"); flush(w); hang(w, r) }},
		"/retry":  {Status: http.StatusBadGateway},
		"/pause":  {Handler: answer(http.StatusTooManyRequests, "Retry-After", "200")},
	}
	check := func(t *testing.T, url string, n Network) {
		s := setupFor(t, url)
		s.Timeout = time.Hour
		c := start(t, s, n)
		ctx, cancel := context.WithCancel(t.Context())
		defer time.AfterFunc(50*time.Millisecond, cancel).Stop()
		if r, err := c.Do(ctx, Request{URL: s.Site, Own: true}); r != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %+v, %v", url, r, err)
		}
		if n := c.Pace(s.Site).InFlight; n != 0 {
			t.Errorf("%s: %d permits are still out", url, n)
		}
	}
	bothProtocols(t, pages, func(t *testing.T, site *sitetest.Site) {
		check(t, site.URL+"/answer", Network{})
		check(t, site.URL+"/body", Network{})
		check(t, site.URL+"/retry", Network{RetryWait: time.Hour})
		check(t, site.URL+"/pause", Network{})
	})
	silent := serveConns(t, func(net.Conn) { <-t.Context().Done() })
	check(t, strings.Replace(silent.URL, "http", "https", 1), Network{})
	n := via(sitetest.NewInternet())
	n.LookupHost = func(ctx context.Context, _ string) ([]netip.Addr, error) { <-ctx.Done(); return nil, ctx.Err() }
	check(t, "http://shop.test/", n)
}

func TestClosedClientSendsNothing(t *testing.T) {
	site := sitetest.Serve(t, sitetest.Pages{"/": {}})
	c := clientFor(t, site.URL)
	c.Close()
	if _, err := c.Do(t.Context(), Request{URL: parse(t, site.URL)}); !errors.Is(err, pace.ErrLeft) || len(site.Requests()) > 0 {
		t.Errorf("got %v and %d requests", err, len(site.Requests()))
	}
}
