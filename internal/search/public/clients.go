package public

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// generationSize clients take about 3 MB.
	generationSize = 20_000
	// A client may use a fifth of a minute's searches at once, or minBurst if that is more.
	burstShare = 5
	minBurst   = 10
	// subnetBits is the part of an IPv6 address that its user cannot choose.
	subnetBits = 64
)

// clients holds each client's allowance. When the recent generation is full it becomes the old one, so the
// table is bounded and forgets only those who have been silent for longest.
type clients struct {
	perMinute   int
	mu          sync.Mutex
	recent, old map[netip.Prefix]*rate.Limiter
}

func newClients(perMinute int) *clients {
	return &clients{perMinute: perMinute, recent: map[netip.Prefix]*rate.Limiter{}}
}

// take spends one of a client's searches, or says how long it is until there is one. A refusal costs nothing.
func (c *clients) take(client netip.Prefix, now time.Time) (wait time.Duration) {
	if c.perMinute == 0 {
		return 0
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	allowance := c.recent[client]
	if allowance == nil {
		if allowance = c.old[client]; allowance == nil {
			burst := max(c.perMinute/burstShare, min(c.perMinute, minBurst))
			allowance = rate.NewLimiter(rate.Limit(float64(c.perMinute)/time.Minute.Seconds()), burst)
		}
		if len(c.recent) >= generationSize {
			c.old, c.recent = c.recent, map[netip.Prefix]*rate.Limiter{}
		}
		c.recent[client] = allowance
	}
	turn := allowance.ReserveN(now, 1)
	if wait = turn.DelayFrom(now); wait > 0 {
		turn.CancelAt(now)
	}
	return wait
}

// ParseProxies reads addresses and networks, as 127.0.0.1 or 10.0.0.0/8.
func ParseProxies(values []string) ([]netip.Prefix, error) {
	var proxies []netip.Prefix
	for _, value := range values {
		network, err := netip.ParsePrefix(value)
		if addr, addrErr := netip.ParseAddr(value); addrErr == nil {
			network = netip.PrefixFrom(addr.Unmap(), addr.Unmap().BitLen())
		} else if err != nil {
			return nil, fmt.Errorf("%q is not a proxy's address: give an IP address or a network, as 127.0.0.1 or 10.0.0.0/8", value)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

// clientOf returns who sent a request: an IPv4 address or an IPv6 /64. Each proxy appends its peer to
// X-Forwarded-For, so that is read from its end for as long as the one who wrote it is trusted.
func clientOf(r *http.Request, proxies []netip.Prefix) netip.Prefix {
	addr := peerOf(r)
	chain := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	for trusted(addr, proxies) {
		comma := strings.LastIndexByte(chain, ',')
		earlier := parseHop(strings.TrimSpace(chain[comma+1:]))
		if !earlier.IsValid() {
			break
		}
		addr, chain = earlier, chain[:max(comma, 0)]
	}
	client, _ := addr.Prefix(min(addr.BitLen(), subnetBits)) // The length fits.
	return client
}

func peerOf(r *http.Request) netip.Addr { return parseHop(r.RemoteAddr) }

// parseHop reads an address with or without a port. Anything else gives the zero address.
func parseHop(s string) netip.Addr {
	addr, err := netip.ParseAddr(s)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(s)
		addr = withPort.Addr()
	}
	return addr.Unmap().WithZone("")
}

func trusted(addr netip.Addr, proxies []netip.Prefix) bool {
	return slices.ContainsFunc(proxies, func(network netip.Prefix) bool { return network.Contains(addr) })
}
