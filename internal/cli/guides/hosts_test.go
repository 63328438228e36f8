package guides

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/cli"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

const routesVariable = "GUIDE_ROUTES"

type (
	pages = sitetest.Pages
	page  = sitetest.Page
)

// route leads from a made-up host, and the made-up address of one of its ports, to a server of the test.
type route struct {
	Host        string
	Address     netip.AddrPort
	Server      string
	Certificate []byte
}

type routes []route

// serve has pages answer for an origin, such as https://example.com.
func (w *world) serve(origin string, p pages) *sitetest.Site {
	start := sitetest.Serve
	if w.parse(origin).Scheme == "https" {
		start = sitetest.ServeTLS
	}
	site := start(w.TB, p)
	w.proxy(origin, site.URL, &tls.Config{RootCAs: site.CertPool()})
	return site
}

// forward has a server on loopback, such as servertest's nginx, answer for an origin.
func (w *world) forward(origin, server string) { w.proxy(origin, server, nil) }

func (w *world) proxy(origin, server string, config *tls.Config) {
	transport, target := &http.Transport{TLSClientConfig: config, DisableCompression: true, MaxIdleConnsPerHost: 16}, w.parse(server)
	w.Cleanup(transport.CloseIdleConnections)
	w.handle(origin, &httputil.ReverseProxy{Transport: transport, ErrorLog: log.New(io.Discard, "", 0), Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host = target.Scheme, target.Host
	}})
}

// handle has a handler answer for an origin, in place of whatever did before.
func (w *world) handle(origin string, handler http.Handler) {
	u, server := w.parse(origin), httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	r, port := route{Host: u.Hostname(), Server: server.Listener.Addr().String()}, "80"
	if u.Scheme == "https" {
		certificate := w.selfSigned(r.Host)
		server.TLS, server.EnableHTTP2 = &tls.Config{Certificates: []tls.Certificate{certificate}}, true
		r.Certificate, port = certificate.Certificate[0], "443"
		server.StartTLS()
	} else {
		server.Start()
	}
	w.Cleanup(server.Close)
	// On a loopback address the default cap on the rate does not slow the test.
	address := fmt.Sprintf("127.0.1.%d", len(w.routes)+1)
	if known, err := w.routes.lookupHost(w.Context(), r.Host); err == nil {
		address = known[0].String()
	}
	r.Address = netip.MustParseAddrPort(address + ":" + cmp.Or(u.Port(), port))
	w.routes = slices.Insert(w.routes, 0, r)
	w.saveRoutes()
}

func (w *world) parse(address string) *url.URL {
	u, err := url.Parse(address)
	w.must(err)
	return u
}

func (w *world) selfSigned(host string) tls.Certificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	w.must(err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: host}, DNSNames: []string{host}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(1, 0, 0),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	w.must(err)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}
}

func (w *world) saveRoutes() {
	text, err := json.Marshal(w.routes)
	w.must(err)
	w.must(os.WriteFile(filepath.Join(w.machine, "routes.json"), text, 0o600))
}

func (rs routes) lookupHost(_ context.Context, host string) ([]netip.Addr, error) {
	for _, r := range rs {
		if r.Host == host {
			return []netip.Addr{r.Address.Addr()}, nil
		}
	}
	return nil, &net.DNSError{Err: "no such host", Name: host, IsNotFound: true}
}

func (rs routes) dial(ctx context.Context, address netip.AddrPort) (net.Conn, error) {
	for _, r := range rs {
		if r.Address == address {
			return new(net.Dialer).DialContext(ctx, "tcp", r.Server)
		}
	}
	return nil, &net.OpError{Op: "dial", Net: "tcp", Err: syscall.ECONNREFUSED}
}

// noDNS knows no name and no address, and asks nobody.
func noDNS() *net.Resolver {
	return &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) { return nil, syscall.ECONNREFUSED }}
}

// confinedMain is the program, with the hosts that its world had at its start for a network.
func confinedMain() {
	var rs routes
	text, err := os.ReadFile(os.Getenv(routesVariable))
	if err != nil || json.Unmarshal(text, &rs) != nil {
		log.Fatalf("cannot read the routes: %v", err)
	}
	roots := x509.NewCertPool()
	for _, r := range rs {
		if certificate, err := x509.ParseCertificate(r.Certificate); err == nil {
			roots.AddCert(certificate)
		}
	}
	home := os.Getenv("HOME")
	app := &cli.App{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Resolver: noDNS(),
		DataHome: home + "/.local/share", ConfigHome: home + "/.config", CacheHome: home + "/.cache",
		Network: fetch.Network{LookupHost: rs.lookupHost, Dial: rs.dial, RootCAs: roots, RetryWait: time.Millisecond},
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	code := app.Run(ctx, os.Args[1:])
	stop()
	os.Exit(code)
}
