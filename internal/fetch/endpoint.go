package fetch

import (
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// endpoint is what a connection is opened to.
type endpoint struct {
	host string // a name, or an address without brackets
	port uint16
}

func endpointOf(u weburl.URL) endpoint { return newEndpoint(u.Scheme(), u.Hostname(), u.Port()) }

func proxyEndpoint(proxy *url.URL) endpoint {
	return newEndpoint(proxy.Scheme, proxy.Hostname(), proxy.Port())
}

func newEndpoint(scheme, host, port string) endpoint {
	number, err := strconv.ParseUint(port, 10, 16)
	switch {
	case err == nil:
	case scheme == "http":
		number = 80
	case scheme == "https":
		number = 443
	default:
		number = 1080 // SOCKS
	}
	return endpoint{host: strings.Trim(host, "[]"), port: uint16(number)}
}

func (e endpoint) String() string { return net.JoinHostPort(e.host, strconv.Itoa(int(e.port))) }

// evident returns the address that the host's spelling alone gives away.
func (e endpoint) evident() (netip.Addr, bool) {
	if isLocalhost(e.host) {
		return loopback(), true
	}
	addr, err := netip.ParseAddr(e.host)
	return addr.Unmap(), err == nil
}
