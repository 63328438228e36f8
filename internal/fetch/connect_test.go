package fetch

import (
	"context"
	"crypto/x509"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestFailuresToConnect(t *testing.T) {
	internet := sitetest.NewInternet()
	internet.Add("closed.test:80", "203.0.113.1", nil)
	internet.Add("plain.test:443", "203.0.113.2", sitetest.Serve(t, nil))
	internet.Add("other.example:443", "203.0.113.3", sitetest.ServeTLS(t, nil))
	for _, tc := range []struct {
		url, detail    string
		reason         page.Reason
		tries          int
		badCertificate bool
	}{
		{"http://gone.test", "no such host", page.DNSFailed, 1, false},
		{"http://closed.test", "connection refused", page.ConnectFailed, 3, false},
		{"https://plain.test", "the port does not speak TLS", page.TLSFailed, 1, false},
		{"https://other.example", "the certificate is for another host", page.TLSFailed, 1, true},
	} {
		for _, site := range []string{tc.url, "http://203.0.113.9"} {
			r := do(t, start(t, setupFor(t, site), via(internet)), Request{URL: parse(t, tc.url), Check: true})
			if wantFailure(t, r, tc.reason, tc.detail, tc.tries); r.BadCertificate() != tc.badCertificate || r.Status != 0 {
				t.Errorf("%s: status %d, bad certificate %v", tc.url, r.Status, r.BadCertificate())
			}
		}
	}
}

func TestFailingNameServerIsAskedAgain(t *testing.T) {
	internet, failures := town(t), 2
	n := via(internet)
	n.LookupHost = func(ctx context.Context, host string) ([]netip.Addr, error) {
		if failures--; failures >= 0 {
			return nil, &net.DNSError{Err: "server misbehaving", IsTemporary: true}
		}
		return internet.LookupHost(ctx, host)
	}
	c := start(t, setupFor(t, "http://intranet.test"), n)
	wantBody(t, get(t, c, "http://intranet.test"), "intranet")
	failures = 3
	wantFailure(t, get(t, c, "http://shop.test"), page.DNSFailed, "the name server failed", 3)
}

func TestDeadAddressesDoNotHideALiveOne(t *testing.T) {
	internet := sitetest.NewInternet()
	internet.Add("shop.test:80", "2001:db8::1", nil)
	internet.Add("shop.test:80", "203.0.113.1", nil)
	internet.Add("shop.test:80", "203.0.113.2", sitetest.Serve(t, sitetest.Pages{"/": {Raw: "shop"}}))
	n := via(internet)
	n.Dial = func(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
		if addr.Addr().Is6() {
			<-ctx.Done()
		}
		return internet.Dial(ctx, addr)
	}
	r := get(t, start(t, setupFor(t, "http://shop.test"), n), "http://shop.test")
	if wantBody(t, r, "shop"); r.Tries != 1 {
		t.Errorf("%d tries", r.Tries)
	}
}

func TestSilentHandshakeTimesOut(t *testing.T) {
	url := strings.Replace(serveConns(t, func(net.Conn) { <-t.Context().Done() }).URL, "http", "https", 1)
	s := setupFor(t, url)
	s.Timeout = 50 * time.Millisecond
	wantFailure(t, get(t, start(t, s, Network{}), url), page.TimedOut, "no connection within 50ms", 2)
}

func TestUntrustedCertificateNeedsInsecure(t *testing.T) {
	site := sitetest.ServeTLS(t, sitetest.Pages{"/": {Raw: "hello"}})
	s, n := setupFor(t, site.URL), Network{RootCAs: x509.NewCertPool()}
	r := get(t, start(t, s, n), site.URL)
	wantFailure(t, r, page.TLSFailed, "the certificate's issuer is unknown, or its chain is incomplete", 1)
	if !r.BadCertificate() || r.CertificateExpires.IsZero() {
		t.Errorf("got %+v", r)
	}
	s.Insecure = true
	wantBody(t, get(t, start(t, s, n), site.URL), "hello")
}

func TestCertificateDetail(t *testing.T) {
	past, future := time.Date(2001, 2, 3, 0, 0, 0, 0, time.UTC), time.Date(2999, 1, 2, 0, 0, 0, 0, time.UTC)
	for want, leaf := range map[string]*x509.Certificate{
		"the certificate expired on 2001-02-03":         {NotAfter: past},
		"the certificate is not valid until 2999-01-02": {NotBefore: future, NotAfter: future},
		"the certificate is self-signed":                {NotAfter: future, RawIssuer: []byte("me"), RawSubject: []byte("me")},
	} {
		if got := certificateDetail(x509.UnknownAuthorityError{}, leaf); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestResolveKeepsTheName(t *testing.T) {
	site, internet := sitetest.ServeTLS(t, sitetest.Pages{"/": {Raw: "{origin}"}}), sitetest.NewInternet()
	internet.Add("staging.test:8443", "10.0.0.7", site)
	s := setupFor(t, "https://shop.test")
	s.Resolve = map[string]string{"shop.test:443": "10.0.0.7:8443"}
	wantBody(t, get(t, start(t, s, via(internet)), "https://shop.test"), "https://shop.test")
	if lookups := internet.Lookups(); len(lookups) > 0 {
		t.Errorf("looked up %v", lookups)
	}
}
