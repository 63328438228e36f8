package fetch

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestLimitsByHost(t *testing.T) {
	site, internet := sitetest.Serve(t, sitetest.Pages{"/": {}}), sitetest.NewInternet()
	internet.Add("local.test:80", "127.0.0.1", site)
	internet.Add("shop.test:80", "203.0.113.1", site)
	for _, tc := range []struct {
		site, url  string
		own, given bool
		want       pace.Limits
	}{
		{"http://shop.test", "http://shop.test", true, false, pace.Limits{MaxParallel: 8, MaxRate: 25}},
		{"http://127.0.0.1", "http://127.0.0.1", true, false, pace.Limits{MaxParallel: 8}},
		{"http://127.0.0.1", "http://127.0.0.1", true, true, pace.Limits{MaxParallel: 8, MaxRate: 25}},
		{"http://local.test", "http://local.test", true, false, pace.Limits{MaxParallel: 8}},
		{"http://mapped.test", "http://mapped.test", true, false, pace.Limits{MaxParallel: 8}},
		{"http://local.test", "http://shop.test", false, false, pace.Limits{MaxParallel: 2, MaxRate: 25}},
		{"http://shop.test", "http://cdn.test", false, false, pace.Limits{MaxParallel: 8, MaxRate: 25}},
	} {
		s := setupFor(t, tc.site)
		s.MaxRate, s.MaxRateGiven, s.ResourceHosts = 25, tc.given, []string{"cdn.test"}
		s.Resolve = map[string]string{"mapped.test:80": "127.0.0.1:80"}
		c := start(t, s, via(internet))
		get(t, c, tc.site)
		if got := c.hosts.limits(parse(t, tc.url), tc.own); got != tc.want {
			t.Errorf("%+v: got %+v", tc, got)
		}
	}
}

func TestCrawlDelayCoversEveryTry(t *testing.T) {
	const delay = 60 * time.Millisecond
	site := sitetest.Serve(t, sitetest.Pages{"/": inTurn(
		answer(http.StatusUnauthorized, "WWW-Authenticate", `Digest realm="r", nonce="n"`),
		answer(http.StatusNotFound), answer(http.StatusRequestTimeout), answer(http.StatusOK),
	)})
	s := setupFor(t, site.URL)
	s.User = "ann"
	c := start(t, s, Network{})
	c.SetDelay(s.Site, delay)
	before := time.Now()
	r := do(t, c, Request{URL: s.Site, Own: true, Check: true})
	if took := time.Since(before); r.Status != http.StatusOK || r.Tries != 4 || took < 3*delay {
		t.Errorf("status %d after %d tries in %v", r.Status, r.Tries, took)
	}
	if status := c.Pace(s.Site); status.Gap < delay || status.InFlight != 0 {
		t.Errorf("pace %+v", status)
	}
}

type countedConn struct {
	net.Conn
	closed func()
}

func (c countedConn) Close() error {
	c.closed()
	return c.Conn.Close()
}

func TestManyHostsLeaveFewConnections(t *testing.T) {
	bothProtocols(t, sitetest.Pages{"/": {}}, func(t *testing.T, site *sitetest.Site) {
		internet, open := sitetest.NewInternet(), atomic.Int32{}
		n := via(internet)
		n.Dial = func(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
			conn, err := internet.Dial(ctx, addr)
			open.Add(1)
			return countedConn{conn, sync.OnceFunc(func() { open.Add(-1) })}, err
		}
		s := setupFor(t, "http://203.0.113.1")
		c := start(t, s, n)
		for i := range 100 {
			host := fmt.Sprintf("host%d.test:8000", i)
			internet.Add(host, "203.0.113.2", site)
			if r := do(t, c, Request{URL: parse(t, site.URL).WithOrigin(parse(t, site.URL).Scheme(), host), Check: true}); r.Status != http.StatusOK {
				t.Fatalf("got %+v", r.Response)
			}
		}
		if got := int(open.Load()); got != s.MaxParallel+spareConns {
			t.Errorf("%d connections are open", got)
		}
		if c.Close(); open.Load() != 0 {
			t.Errorf("%d connections outlived Close", open.Load())
		}
	})
}
