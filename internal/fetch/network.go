package fetch

import (
	"cmp"
	"context"
	"crypto/x509"
	"net"
	"net/netip"
	"os"
	"time"
)

// Network is the world outside the client. The zero value is the real one.
type Network struct {
	LookupHost func(ctx context.Context, host string) ([]netip.Addr, error)
	Dial       func(ctx context.Context, addr netip.AddrPort) (net.Conn, error)
	// Getenv reads the proxy variables. Nil means the process's own, or none at all when Dial is set:
	// they name proxies on the real network.
	Getenv func(name string) string
	// RootCAs is nil for the system's roots.
	RootCAs *x509.CertPool
	// RetryWait is the first wait between tries, 0 for the default.
	RetryWait time.Duration
}

func (n Network) withDefaults() Network {
	if n.Getenv == nil {
		n.Getenv = os.Getenv
		if n.Dial != nil {
			n.Getenv = func(string) string { return "" }
		}
	}
	if n.LookupHost == nil {
		n.LookupHost = lookupHost
	}
	if n.Dial == nil {
		n.Dial = dialTCP
	}
	n.RetryWait = cmp.Or(n.RetryWait, firstRetryWait)
	return n
}

func lookupHost(ctx context.Context, host string) ([]netip.Addr, error) {
	if isLocalhost(host) { // Browsers never ask DNS for these names (RFC 6761 §6.3).
		return []netip.Addr{loopback(), netip.IPv6Loopback()}, nil
	}
	return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
}

func dialTCP(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "tcp", addr.String())
}
