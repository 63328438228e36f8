package sitetest

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync"
	"testing"
)

// Site is a running loopback server that records what it is asked. It stops when its test ends, and
// its methods are safe for concurrent use.
type Site struct {
	URL string // the origin, without a closing slash

	addr netip.AddrPort

	mu        sync.Mutex
	pages     Pages
	requests  []Request
	onRequest func(Request)
}

// Serve starts a site that speaks HTTP/1.1 without TLS.
func Serve(t testing.TB, pages Pages) *Site {
	t.Helper()
	site, server := prepare(t, pages)
	server.Start()
	site.URL = server.URL
	return site
}

// ServeTLS starts a site that speaks HTTP/2 and HTTP/1.1 over TLS. Its certificate is valid for
// 127.0.0.1, ::1, localhost and every name under .test, and for no other.
func ServeTLS(t testing.TB, pages Pages) *Site {
	t.Helper()
	site, server := prepare(t, pages)
	server.EnableHTTP2 = true
	server.TLS = &tls.Config{
		NextProtos:     []string{"h2", "http/1.1"},
		Certificates:   []tls.Certificate{*testAuthority().issue("localhost")},
		GetCertificate: testAuthority().forClient,
	}
	server.StartTLS()
	site.URL = server.URL
	return site
}

func prepare(t testing.TB, pages Pages) (*Site, *httptest.Server) {
	site := &Site{pages: Pages{}}
	maps.Copy(site.pages, pages)
	server := httptest.NewUnstartedServer(http.HandlerFunc(site.serve))
	site.addr = netip.MustParseAddrPort(server.Listener.Addr().String())
	// Failed handshakes and aborted responses are what these tests are about.
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	// Close waits for handlers, so those that delay or stream without end must be released first.
	ctx, release := context.WithCancel(context.Background())
	server.Config.BaseContext = func(net.Listener) context.Context { return ctx }
	t.Cleanup(func() {
		release()
		server.CloseClientConnections()
		server.Close()
	})
	return site, server
}

func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	request := newRequest(r)
	s.mu.Lock()
	s.requests = append(s.requests, request)
	onRequest := s.onRequest
	s.mu.Unlock()
	if onRequest != nil {
		onRequest(request)
	}
	s.mu.Lock()
	page := s.pages.lookup(request.Target)
	s.mu.Unlock()
	page.serve(w, r)
}

// Set adds or replaces the answer for a target. The Pages given to Serve are left as they were.
func (s *Site) Set(target string, page Page) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages[target] = page
}

// OnRequest has f called for each request, once it is recorded and before its page is looked up.
// Calls may run concurrently, may block to hold the answer back, and may use the Site. Nil removes f.
func (s *Site) OnRequest(f func(Request)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onRequest = f
}

// Addr returns the loopback address that the site listens on.
func (s *Site) Addr() netip.AddrPort { return s.addr }

// CertPool returns roots that trust every TLS site of this process.
func (s *Site) CertPool() *x509.CertPool { return testAuthority().pool() }

// CertPEM returns the root of CertPool as PEM, for a child process's SSL_CERT_FILE.
func (s *Site) CertPEM() []byte { return testAuthority().pem() }
