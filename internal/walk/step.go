package walk

import (
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// A refusal is why a link is not taken, whatever its target. Of several, the one that is easiest for the
// user to lift is reported, so they stand in that order.
type refusal uint8

const (
	taken refusal = iota
	relNofollow
	metaNofollow
	onlyCanonical
	notAnalyzed
	notListed
)

// Redirects reports whether a link is a redirect under a setup: it costs no click.
func Redirects(s *setup.Setup, e page.Edge) bool {
	return e.Type == page.LinkRedirect ||
		e.Type == page.LinkRefresh && e.Marks.Has(page.Instant) && !s.Ignore.MetaRefresh
}

// Follows reports whether nofollow leaves a link open under a setup.
func Follows(s *setup.Setup, e page.Edge) bool {
	return nofollow(s, e) == taken
}

func nofollow(s *setup.Setup, e page.Edge) refusal {
	switch {
	case e.Marks.Has(page.RelNofollow) && !s.Ignore.RelNofollow:
		return relNofollow
	case e.Marks.Has(page.PageNofollow) && !s.Ignore.MetaNofollow:
		return metaNofollow
	default:
		return taken
	}
}

// expand takes the links of a settled URL.
func (w *Walk) expand(id page.ID, edges []page.Edge) {
	if len(edges) == 0 {
		return
	}
	from := w.nodes[id]
	analyzed := w.rules.Scope.Analyzes(w.urls[id]).Reason == ""
	for _, e := range edges {
		if e.Target == id {
			continue
		}
		to := &w.nodes[e.Target]
		// Nearly every link is a click that tells nothing new.
		if e.Type == page.LinkA && e.Marks == 0 && to.bits&(settled|linked|certain) == settled|linked|certain {
			continue
		}
		redirect := Redirects(w.rules.Setup, e)
		embeds := e.Link().Embeds() || redirect && from.is(embedded) && from.use != page.AsPage
		to.set(embedded, embeds || to.is(embedded))
		to.set(linked, !embeds || to.is(linked))
		if !e.Type.Guessed() && (!redirect || from.parent == 0 || from.is(certain)) {
			to.set(certain, true)
		}
		if to.is(settled) {
			continue
		}
		if why := w.refuses(e, to.zone, redirect, analyzed); why != taken {
			if !to.is(offered) && (to.refusal == taken || why < to.refusal) {
				to.refusal, to.parent, to.via = why, id, e.Type
			}
			continue
		}
		r := w.step(from.route, e, to.zone)
		r.parent, r.via = id, e.Type
		w.offer(e.Target, r)
	}
}

func (w *Walk) refuses(e page.Edge, zone scope.Zone, redirect, analyzed bool) refusal {
	s := w.rules.Setup
	switch {
	case redirect:
		return taken
	case len(s.List) > 0 && (zone == scope.Internal || !s.CheckExternal):
		return notListed
	case !analyzed:
		return notAnalyzed
	case e.Type == page.LinkCanonical && s.Ignore.Canonical:
		return onlyCanonical
	default:
		return nofollow(s, e)
	}
}

// step extends a route by one link.
func (w *Walk) step(from route, e page.Edge, zone scope.Zone) route {
	s := w.rules.Setup
	free := route{tier: from.tier, depth: from.depth, hops: min(from.hops, MaxHops) + 1, use: from.use}
	next := route{tier: max(from.tier, aside), depth: from.depth + 1, use: page.AsPage}
	switch {
	case Redirects(s, e):
		// A list is for checking where URLs end up, which after a migration is another site.
		if zone == scope.Internal || len(s.List) > 0 || zone == scope.ResourceHost && from.use == page.AsCode {
			return free
		}
		return route{tier: checks, hops: free.hops, use: page.AsCheck}
	case from.tier == checks:
		return route{tier: checks, hops: free.hops, use: page.AsCheck}
	case e.Link().Embeds():
		if zone != scope.External && w.scans(e) {
			free.tier, free.use = next.tier, page.AsCode
			return free
		}
	case zone != scope.Internal:
	case e.Type == page.LinkA, e.Type == page.LinkRefresh && e.Marks.Has(page.Instant):
		next.tier = from.tier
		return next
	case e.Type == page.LinkCanonical:
		free.tier, free.use = next.tier, page.AsPage
		return free
	default:
		return next
	}
	return route{tier: checks, use: page.AsCheck}
}

// scans reports whether an embedded URL is code that --scan reads. What code itself names may be more code.
func (w *Walk) scans(e page.Edge) bool {
	scan := w.rules.Setup.Scan
	switch e.Type {
	case page.LinkScript:
		return scan.JS
	case page.LinkStyle:
		return scan.CSS
	default:
		return e.Type.Guessed() && namesCode(w.urls[e.Target].Path(), scan)
	}
}

// offer gives a URL a route, unless it has one as short.
func (w *Walk) offer(id page.ID, r route) {
	n := &w.nodes[id]
	if n.is(offered) && !r.shorter(n.route) {
		return
	}
	n.route = r
	n.set(offered, true)
	n.set(admitted, w.judge(id).Reason == "")
	w.count(n, n.is(admitted) && n.known < n.use)

	waves := &w.waves[r.tier]
	for len(*waves) <= int(r.depth) {
		*waves = append(*waves, nil)
	}
	(*waves)[r.depth] = append((*waves)[r.depth], id)
	if r.tier == clicks && n.is(admitted) {
		w.early = append(w.early, id)
	}
}
