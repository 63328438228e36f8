// Package compare says what differs between two crawls. It tells a change of the site from a difference in
// what the crawls reached: what one of them did not see is neither gone nor fixed, added nor new.
package compare

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// Pair is two crawls whose URLs have been matched.
type Pair struct {
	old, new *side
	hosts    hosts
	// rejudged holds the checks whose thresholds differ.
	rejudged map[string]bool
}

// Match pairs the URLs of two crawls. Each of maps makes two hosts one, whichever crawl is on which.
func Match(ctx context.Context, older, newer *analyze.Crawl, maps []setup.HostMap) (*Pair, error) {
	p := &Pair{hosts: newHosts(older, newer, maps), rejudged: rejudgedChecks(older.Setup, newer.Setup)}
	var err error
	if p.old, err = load(ctx, older, p.hosts); err != nil {
		return nil, err
	}
	if p.new, err = load(ctx, newer, p.hosts); err != nil {
		return nil, err
	}
	pair(p.old, p.new)
	if err := p.old.findGaps(ctx); err != nil {
		return nil, err
	}
	return p, p.new.findGaps(ctx)
}

// SameSite reports whether the crawls began on one site, or on two that are taken for one.
func (p *Pair) SameSite() bool { return p.old.sameSite() }

func (s *side) sameSite() bool {
	own, other := s.Info.Entry, s.other.Info.Entry
	return own.Origin() == other.Origin() || s.hosts.class(own) != "" && s.hosts.class(own) == s.hosts.class(other)
}

// lastIf orders those of which something is true after the rest.
func lastIf(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	default:
		return -1
	}
}

// first returns up to listed items, or all for 0.
func first[T any](items []T, listed int) []T {
	if listed > 0 && listed < len(items) {
		return items[:listed]
	}
	return items
}
