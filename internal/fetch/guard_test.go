package fetch

import (
	"context"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// Every address in this file is made up: sitetest.Internet connects only to its own loopback sites.

func TestIsPublic(t *testing.T) {
	for want, list := range map[bool]string{
		true: "203.0.113.1 172.32.0.1 100.128.0.1 2001:db8::1 ::ffff:203.0.113.1 64:ff9b::cb00:7101 2002:cb00:7101::1",
		false: "127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8 198.19.0.1 " +
			"224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 " +
			"2002:7f00:1::1 2001::1 fc00::1 fd00::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 100::1",
	} {
		for text := range strings.FieldsSeq(list) {
			if isPublic(netip.MustParseAddr(text)) != want {
				t.Errorf("isPublic(%s) is not %v", text, want)
			}
		}
	}
}

// town has a public shop and a private intranet.
func town(t *testing.T) *sitetest.Internet {
	internet := sitetest.NewInternet()
	closing := http.Header{"Connection": {"close"}}
	internet.Add("shop.test:80", "203.0.113.1", sitetest.Serve(t, sitetest.Pages{"/": {Raw: "shop", Header: closing}}))
	internet.Add("intranet.test:80", "10.0.0.5", sitetest.Serve(t, sitetest.Pages{"/": {Raw: "intranet", Header: closing}}))
	return internet
}

func TestPublicSiteNeverReachesPrivateAddresses(t *testing.T) {
	internet := town(t)
	internet.Add("localhost:80", "127.0.0.1", nil)
	internet.Add("mapped.test:80", "::ffff:10.0.0.5", nil)
	c := start(t, setupFor(t, "http://shop.test"), via(internet))
	for host, addr := range map[string]string{
		"intranet.test": "10.0.0.5", "mapped.test": "10.0.0.5", "10.0.0.5": "10.0.0.5", "[::ffff:a00:5]": "10.0.0.5",
		"localhost": "127.0.0.1", "0x7f.1": "127.0.0.1", "[::1]": "::1", "169.254.1.1": "169.254.1.1",
	} {
		wantFailure(t, get(t, c, "http://"+host), page.PrivateAddress, addr+" is not a public address; --allow-private permits it", 1)
	}
	if dials := internet.Dials(); len(dials) > 0 {
		t.Errorf("dialled %v", dials)
	}
}

func TestMixedAddressesMakeAPublicSite(t *testing.T) {
	internet := town(t)
	n := via(internet)
	n.LookupHost = func(context.Context, string) ([]netip.Addr, error) {
		return []netip.Addr{netip.MustParseAddr("10.0.0.5"), netip.MustParseAddr("203.0.113.1")}, nil
	}
	wantBody(t, get(t, start(t, setupFor(t, "http://both.test"), n), "http://both.test"), "shop")
	if got := internet.Dials(); !slices.Equal(got, []netip.AddrPort{netip.MustParseAddrPort("203.0.113.1:80")}) {
		t.Errorf("dialled %v", got)
	}
}

func TestWhatLiftsTheGuard(t *testing.T) {
	allowed, resolved := setupFor(t, "http://shop.test"), setupFor(t, "http://shop.test")
	allowed.AllowPrivate = true
	wantBody(t, get(t, start(t, allowed, via(town(t))), "http://intranet.test"), "intranet")
	for _, site := range []string{"http://intranet.test", "http://192.168.0.1"} {
		wantBody(t, get(t, start(t, setupFor(t, site), via(town(t))), "http://10.0.0.5"), "intranet")
	}

	resolved.Resolve = map[string]string{"cdn.test:80": "10.0.0.5:80"}
	c := start(t, resolved, via(town(t)))
	wantBody(t, get(t, c, "http://cdn.test"), "intranet")
	if r := get(t, c, "http://10.0.0.5"); r.Failure != page.PrivateAddress {
		t.Errorf("--resolve for one host opened the address to all: %+v", r.Response)
	}
}

func TestSiteThatDoesNotResolveCountsAsPublic(t *testing.T) {
	internet := town(t)
	c := start(t, setupFor(t, "http://gone.test"), via(internet))
	for range 2 {
		if r := get(t, c, "http://intranet.test"); r.Failure != page.PrivateAddress {
			t.Errorf("got %+v", r.Response)
		}
	}
	if got, want := internet.Lookups(), []string{"gone.test", "intranet.test", "intranet.test"}; !slices.Equal(got, want) {
		t.Errorf("looked up %v, want %v", got, want)
	}
}

func TestRebindingChangesNothing(t *testing.T) {
	rebind := func(first, then string) *Result {
		n, addr := via(town(t)), first
		n.LookupHost = func(context.Context, string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr(addr)}, nil
		}
		c := start(t, setupFor(t, "http://moving.test"), n)
		get(t, c, "http://moving.test")
		met := c.connector.dialer.place.Load()
		met.at, addr = met.at.Add(-2*siteAddressLife), then
		return get(t, c, "http://moving.test")
	}
	if r := rebind("203.0.113.1", "10.0.0.5"); r.Failure != page.PrivateAddress {
		t.Errorf("a public site moved to a private address: %+v", r.Response)
	}
	wantBody(t, rebind("10.0.0.5", "203.0.113.1"), "intranet")
}
