package sitetest_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"syscall"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func through(internet *sitetest.Internet, roots *x509.CertPool) *http.Transport {
	return &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: roots},
		DialContext: func(ctx context.Context, _, hostPort string) (net.Conn, error) {
			host, port, err := net.SplitHostPort(hostPort)
			if err != nil {
				return nil, err
			}
			addrs, err := internet.LookupHost(ctx, host)
			if err != nil {
				return nil, err
			}
			return internet.Dial(ctx, netip.MustParseAddrPort(net.JoinHostPort(addrs[0].String(), port)))
		},
	}
}

func TestMadeUpHostsReachTheirSites(t *testing.T) {
	pages := sitetest.Pages{"/": {Raw: "{origin}"}}
	secure := sitetest.ServeTLS(t, pages)
	internet := sitetest.NewInternet()
	internet.Add("shop.test:80", "192.0.2.1", sitetest.Serve(t, pages))
	internet.Add("shop.test:443", "192.0.2.1", secure)
	internet.Add("a.www.shop.test:8443", "2001:db8::1", secure)
	internet.Add("shop.example:443", "192.0.2.2", secure)

	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(secure.CertPEM())
	for _, origin := range []string{"http://shop.test", "https://shop.test", "https://a.www.shop.test:8443"} {
		if got, err := get(t.Context(), through(internet, roots), origin); err != nil || got.body != origin {
			t.Errorf("%s: got %q, %v", origin, got.body, err)
		}
	}
	_, err := get(t.Context(), through(internet, internet.CertPool()), "https://shop.example")
	if _, ok := errors.AsType[x509.HostnameError](err); !ok {
		t.Errorf("a name outside .test: got %v, want a name mismatch", err)
	}
}

func TestEverythingElseIsRefusedAndRecorded(t *testing.T) {
	site := sitetest.Serve(t, nil)
	internet := sitetest.NewInternet()
	internet.Add("shop.test:80", "192.0.2.1", site)
	internet.Add("down.test:80", "192.0.2.2", nil)

	_, err := internet.LookupHost(t.Context(), "other.test")
	if dns, ok := errors.AsType[*net.DNSError](err); !ok || !dns.IsNotFound {
		t.Errorf("unknown name: got %v", err)
	}
	if addrs, err := internet.LookupHost(t.Context(), "Down.Test."); err != nil || len(addrs) != 1 {
		t.Errorf("name without a site: got %v, %v", addrs, err)
	}
	refused := []netip.AddrPort{netip.MustParseAddrPort("192.0.2.1:81"), netip.MustParseAddrPort("192.0.2.2:80"), site.Addr()}
	for _, addr := range refused {
		if _, err := internet.Dial(t.Context(), addr); !errors.Is(err, syscall.ECONNREFUSED) {
			t.Errorf("%s: got %v, want a refusal", addr, err)
		}
	}
	if got := internet.Lookups(); !slices.Equal(got, []string{"other.test", "Down.Test."}) {
		t.Errorf("Lookups = %v", got)
	}
	if got := internet.Dials(); !slices.Equal(got, refused) {
		t.Errorf("Dials = %v", got)
	}
}
