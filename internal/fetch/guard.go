package fetch

import (
	"context"
	"net/netip"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// siteAddressLife is how long the first lookup of a public site serves. It spares first contact a
// second lookup.
const siteAddressLife = 5 * time.Second

// place is where the crawled site was found on first contact. It never changes afterwards, so that a
// name server cannot talk the guard into anything later.
type place struct {
	// addrs is empty unless the site's name was looked up.
	addrs             []netip.Addr
	private, loopback bool
	at                time.Time
}

// newPlace counts a site with any public address as public.
func newPlace(addrs []netip.Addr) *place {
	return &place{
		addrs:    addrs,
		private:  !slices.ContainsFunc(addrs, isPublic),
		loopback: !slices.ContainsFunc(addrs, func(a netip.Addr) bool { return !a.IsLoopback() }),
		at:       time.Now(),
	}
}

// meetSite finds the site's place before the first request. If the lookup fails, the site counts as
// public, and only requests for its own host name get the error and try again.
func (c *connector) meetSite(ctx context.Context, u weburl.URL) error {
	d := c.dialer
	if d.place.Load() != nil {
		return nil
	}
	select {
	case d.meeting <- struct{}{}:
		defer func() { <-d.meeting }()
	case <-ctx.Done():
		return ctx.Err()
	}
	site := endpointOf(d.site)
	_, resolved := d.resolved(endpointOf(u))
	forSite := endpointOf(u).host == site.host && !resolved
	if d.place.Load() != nil || d.lookedForSite && !forSite {
		return nil
	}
	d.lookedForSite = true
	if addr, ok := d.evident(site); ok {
		d.place.Store(&place{private: !isPublic(addr)})
		return nil
	}
	if proxy, bad := c.proxyFor(d.site); proxy != nil || bad != nil {
		d.place.Store(&place{}) // Only the proxy resolves the name, so the site counts as public.
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	addrs, err := d.lookup(ctx, site.host)
	if err == nil {
		d.place.Store(newPlace(addrs))
	}
	if forSite {
		return err
	}
	return nil
}

// siteAddrs returns the addresses of first contact, if host is the site's and they still serve. A
// private site keeps them: with the guard down, its name must not move to a stranger's server.
func (d *dialer) siteAddrs(host string) []netip.Addr {
	p := d.place.Load()
	if p == nil || host != endpointOf(d.site).host || !p.private && time.Since(p.at) > siteAddressLife {
		return nil
	}
	return p.addrs
}

// allows is the private-address guard.
func (d *dialer) allows(addr netip.Addr) bool {
	p := d.place.Load()
	return d.allowPrivate || p != nil && p.private || isPublic(addr)
}

func refusal(addr netip.Addr) *failure {
	return lasting(page.PrivateAddress, addr.String()+" is not a public address; --allow-private permits it")
}

// onLoopback reports whether u is on this machine, as far as is known without another lookup.
func (d *dialer) onLoopback(u weburl.URL) bool {
	e := endpointOf(u)
	if addr, ok := d.evident(e); ok {
		return addr.IsLoopback()
	}
	p := d.place.Load()
	return p != nil && p.loopback && e.host == endpointOf(d.site).host
}
