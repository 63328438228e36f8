package sitetest

import (
	"context"
	"crypto/x509"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// Internet is a resolver and a dialler for made-up host names and addresses. The only real
// connections it makes are to the loopback sites added to it. It is safe for concurrent use.
type Internet struct {
	mu      sync.Mutex
	hosts   map[string][]netip.Addr
	sites   map[netip.AddrPort]*Site
	lookups []string
	dials   []netip.AddrPort
}

// NewInternet returns an Internet without hosts.
func NewInternet() *Internet {
	return &Internet{hosts: map[string][]netip.Addr{}, sites: map[netip.AddrPort]*Site{}}
}

// Add makes the host of hostPort resolve to addr, after any addresses it has already, and has site
// answer on that address and port. With a nil site the name resolves and connections are refused.
// Add panics on a malformed argument, and when another site already answers there.
func (n *Internet) Add(hostPort, addr string, site *Site) {
	host, port, err := net.SplitHostPort(hostPort)
	if err != nil {
		panic("sitetest: " + err.Error())
	}
	at := must(netip.ParseAddrPort(net.JoinHostPort(addr, port)))
	host = hostKey(host)

	n.mu.Lock()
	defer n.mu.Unlock()
	if other := n.sites[at]; other != nil && other != site {
		panic(fmt.Sprintf("sitetest: another site answers on %s; give %s its own address", at, host))
	}
	n.sites[at] = site
	if !slices.Contains(n.hosts[host], at.Addr()) {
		n.hosts[host] = append(n.hosts[host], at.Addr())
	}
}

// LookupHost returns the addresses added for host, or a not-found *net.DNSError.
func (n *Internet) LookupHost(ctx context.Context, host string) ([]netip.Addr, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.lookups = append(n.lookups, host)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	addrs := n.hosts[hostKey(host)]
	if len(addrs) == 0 {
		return nil, &net.DNSError{Err: "no such host", Name: host, IsNotFound: true}
	}
	return slices.Clone(addrs), nil
}

// Dial connects to the site added for addr. Any other address, a loopback one too, gets the error
// of a refused connection without a packet being sent.
func (n *Internet) Dial(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
	n.mu.Lock()
	n.dials = append(n.dials, addr)
	site := n.sites[addr]
	n.mu.Unlock()

	remote := net.TCPAddrFromAddrPort(addr)
	if site == nil {
		return nil, &net.OpError{Op: "dial", Net: "tcp", Addr: remote, Err: os.NewSyscallError("connect", syscall.ECONNREFUSED)}
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", site.Addr().String())
	if err != nil {
		return nil, err
	}
	return disguisedConn{Conn: conn, remote: remote}, nil
}

// Lookups returns every name asked for, in order, found or not.
func (n *Internet) Lookups() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.lookups)
}

// Dials returns every address dialled, in order, refused or not.
func (n *Internet) Dials() []netip.AddrPort {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.dials)
}

// CertPool returns roots that trust every TLS site of this process.
func (n *Internet) CertPool() *x509.CertPool { return testAuthority().pool() }

func hostKey(host string) string { return strings.ToLower(strings.TrimSuffix(host, ".")) }

// disguisedConn reports the made-up address as its peer, so that a client does not see loopback.
type disguisedConn struct {
	net.Conn
	remote net.Addr
}

func (c disguisedConn) RemoteAddr() net.Addr { return c.remote }
