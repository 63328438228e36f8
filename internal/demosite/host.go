package demosite

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"syscall"
	"time"
)

// The shop's address. No real site can have it: RFC 2606 reserves .example.
const (
	Hostname = "sample-shop.example"
	URL      = "https://" + Hostname + "/"
)

// Host serves a shop over TLS on loopback, and stands in for the network: it knows no other name, so a
// crawl that uses it cannot leave this machine.
type Host struct {
	// Roots trusts the certificate that was made for this run.
	Roots *x509.CertPool

	server *http.Server
	addr   string
}

// Serve starts serving a handler as Hostname.
func Serve(handler http.Handler) (*Host, error) {
	certificate, err := selfSigned()
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot serve the sample shop on loopback: %w", err)
	}
	h := &Host{Roots: x509.NewCertPool(), addr: listener.Addr().String(), server: &http.Server{
		Handler: handler, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0),
		TLSConfig: &tls.Config{Certificates: []tls.Certificate{certificate}},
	}}
	h.Roots.AddCert(certificate.Leaf)
	go func() { _ = h.server.ServeTLS(listener, "", "") }()
	return h, nil
}

func selfSigned() (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{DNSNames: []string{Hostname}, NotBefore: time.Now().AddDate(0, 0, -1), NotAfter: time.Now().AddDate(1, 0, 0)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return tls.Certificate{}, err
	}
	leaf, err := x509.ParseCertificate(der)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
}

// LookupHost resolves the shop's name, and no other.
func (h *Host) LookupHost(_ context.Context, host string) ([]netip.Addr, error) {
	if host != Hostname {
		return nil, &net.DNSError{Err: "no such host", Name: host, IsNotFound: true}
	}
	return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
}

// Dial connects to the shop for the https port, and refuses any other.
func (h *Host) Dial(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
	const httpsPort = 443
	if addr.Port() != httpsPort {
		return nil, &net.OpError{Op: "dial", Net: "tcp", Err: syscall.ECONNREFUSED}
	}
	return new(net.Dialer).DialContext(ctx, "tcp", h.addr)
}

// Close stops serving.
func (h *Host) Close() { _ = h.server.Close() }
