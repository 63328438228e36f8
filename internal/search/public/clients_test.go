package public

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"
)

func TestWhoTheClientIs(t *testing.T) {
	proxies, err := ParseProxies([]string{"127.0.0.1", "10.0.0.0/8"})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ peer, forwarded, want string }{
		{"192.0.2.1:5", "198.51.100.1", "192.0.2.1/32"},
		{"[::ffff:192.0.2.1]:5", "", "192.0.2.1/32"},
		{"[2001:db8:1:2:3::4]:5", "", "2001:db8:1:2::/64"},
		{"127.0.0.1:5", "", "127.0.0.1/32"},
		{"127.0.0.1:5", "198.51.100.1, 192.0.2.1", "192.0.2.1/32"},
		{"127.0.0.1:5", "198.51.100.1\n192.0.2.1:77, 10.1.1.1", "192.0.2.1/32"},
		{"127.0.0.1:5", "[2001:db8::1]:77", "2001:db8::/64"},
		{"127.0.0.1:5", "192.0.2.1, unknown", "127.0.0.1/32"},
		{"127.0.0.1:5", "10.1.1.1", "10.1.1.1/32"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": strings.Split(c.forwarded, "\n")}}
		if got := clientOf(r, proxies).String(); got != c.want {
			t.Errorf("%s for %q: got %s, want %s", c.peer, c.forwarded, got, c.want)
		}
	}
}

func TestAClientThatWaitsAsToldIsServed(t *testing.T) {
	c, now, client := newClients(60), time.Unix(1e9, 0), netip.MustParsePrefix("192.0.2.1/32")
	for i := range 100 {
		if wait := c.take(client, now); (i < 12) != (wait == 0) || wait > time.Second {
			t.Fatalf("search %d waits %v", i, wait)
		}
	}
	if wait := c.take(client, now.Add(time.Second)); wait != 0 {
		t.Errorf("still %v to wait", wait)
	}
}

func TestManyClientsNeitherGrowTheTableNorFreeABusyOne(t *testing.T) {
	c, now, busy := newClients(1), time.Unix(1e9, 0), netip.MustParsePrefix("192.0.2.1/32")
	c.take(busy, now)
	addr := netip.MustParseAddr("10.0.0.0")
	for i := range 3 * generationSize {
		addr = addr.Next()
		if c.take(netip.PrefixFrom(addr, 32), now) != 0 || i%1000 == 0 && c.take(busy, now) == 0 {
			t.Fatalf("wrong after %d clients", i)
		}
	}
	if size := len(c.recent) + len(c.old); size > 2*generationSize {
		t.Errorf("%d clients are kept", size)
	}
}

func TestVisitorsBehindAProxyAreToldApartOnlyIfItIsTrusted(t *testing.T) {
	for _, c := range []struct {
		proxies      []netip.Prefix
		other, hints int
	}{{nil, 429, 1}, {[]netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}, 200, 0}} {
		hints := make(chan error, 9)
		url := serve(t, handler(t, echo, Options{Rate: 1, Proxies: c.proxies, Failed: func(err error) { hints <- err }})) + "/search?q=a"
		first := call(t, "GET", url, "X-Forwarded-For", "192.0.2.1")
		second := call(t, "GET", url, "X-Forwarded-For", "192.0.2.1")
		other := call(t, "GET", url, "X-Forwarded-For", "192.0.2.2")
		if first.status != 200 || second.status != 429 || second.header.Get("Retry-After") == "" || other.status != c.other || len(hints) != c.hints {
			t.Errorf("trusting %v: %d, %+v, %d and %d hints", c.proxies, first.status, second, other.status, len(hints))
		}
	}
}
