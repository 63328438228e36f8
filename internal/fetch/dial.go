package fetch

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const (
	// headStart is how long one address is tried alone before the next joins in (RFC 8305 §5).
	headStart = 250 * time.Millisecond
	// maxAddresses bounds the sockets that one name can make us open.
	maxAddresses = 8
)

// dialer opens TCP connections. It resolves names itself, so that the guard judges the very address
// that is dialled.
type dialer struct {
	network      Network
	resolve      map[string]string
	allowPrivate bool

	site          weburl.URL
	place         atomic.Pointer[place]
	meeting       chan struct{} // a lock that a context can give up on; it guards lookedForSite
	lookedForSite bool
}

// resolved returns the address that --resolve gives for e.
func (d *dialer) resolved(e endpoint) (netip.AddrPort, bool) {
	addr, err := netip.ParseAddrPort(d.resolve[e.String()])
	return addr, err == nil
}

// evident returns e's address if it is known without a lookup.
func (d *dialer) evident(e endpoint) (netip.Addr, bool) {
	if addr, ok := d.resolved(e); ok {
		return addr.Addr(), true
	}
	return e.evident()
}

// dial connects to e. The guard applies unless the user named it.
func (d *dialer) dial(ctx context.Context, e endpoint, usersOwn bool) (net.Conn, error) {
	if addr, ok := d.resolved(e); ok {
		return d.network.Dial(ctx, addr)
	}
	addrs, err := d.lookup(ctx, e.host)
	if err != nil {
		return nil, err
	}
	allowed := slices.DeleteFunc(slices.Clone(addrs), func(a netip.Addr) bool { return !usersOwn && !d.allows(a) })
	if len(allowed) == 0 {
		return nil, refusal(addrs[0])
	}
	return d.race(ctx, alternate(allowed), e.port)
}

// lookup returns at least one address, or an error.
func (d *dialer) lookup(ctx context.Context, host string) ([]netip.Addr, error) {
	if addr, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{addr.Unmap()}, nil
	}
	if addrs := d.siteAddrs(host); len(addrs) > 0 {
		return addrs, nil
	}
	found, err := d.network.LookupHost(ctx, host)
	if err != nil || len(found) == 0 {
		return nil, explainLookup(err)
	}
	addrs := make([]netip.Addr, len(found))
	for i, addr := range found {
		addrs[i] = addr.Unmap()
	}
	return addrs, nil
}

// alternate orders addresses by turns of IPv6 and IPv4, so that one broken family delays little.
func alternate(addrs []netip.Addr) []netip.Addr {
	for i := 1; i < min(len(addrs), maxAddresses); i++ {
		if j := slices.IndexFunc(addrs[i:], func(a netip.Addr) bool { return a.Is4() != addrs[i-1].Is4() }); j > 0 {
			addrs[i], addrs[i+j] = addrs[i+j], addrs[i]
		}
	}
	return addrs[:min(len(addrs), maxAddresses)]
}

// race returns the first connection to succeed, or the error of the first to fail.
func (d *dialer) race(ctx context.Context, addrs []netip.Addr, port uint16) (net.Conn, error) {
	type dialled struct {
		conn net.Conn
		err  error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	results, decided := make(chan dialled), make(chan struct{})
	defer close(decided)

	var firstErr error
	for started, failed := 0, 0; failed < len(addrs); {
		var next <-chan time.Time
		if started < len(addrs) {
			addr := netip.AddrPortFrom(addrs[started], port)
			go func() {
				conn, err := d.network.Dial(ctx, addr)
				select {
				case results <- dialled{conn, err}:
				case <-decided:
					if err == nil {
						_ = conn.Close() // It lost the race, unused.
					}
				}
			}()
			started, next = started+1, time.After(headStart)
		}
		select {
		case r := <-results:
			if r.err == nil {
				return r.conn, nil
			}
			if failed++; firstErr == nil {
				firstErr = r.err
			}
		case <-next:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, firstErr
}
