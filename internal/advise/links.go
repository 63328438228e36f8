package advise

import (
	"github.com/crawlgauge/crawlgauge/internal/graph"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/walk"
)

// linker sorts a site's stored links into its three graphs.
type linker struct {
	*Site
	toLinks, toHints, toEmbeds targets
}

// targets gathers one URL's targets, each once.
type targets struct {
	ids []uint32
	// source holds the URL that last named each target, which finds repeats without a map.
	source []page.ID
}

func (t *targets) add(source, target page.ID) {
	if t.source[target] != source {
		t.source[target], t.ids = source, append(t.ids, uint32(target))
	}
}

// take returns the targets, which are valid until more are added.
func (t *targets) take() (ids []uint32) {
	ids, t.ids = t.ids, t.ids[:0]
	return ids
}

func (s *Site) newLinker() *linker {
	n, l := len(s.urls), &linker{Site: s}
	s.links, s.hints, s.embeds = graph.NewLinks(n), graph.NewLinks(n), graph.NewLinks(n)
	for _, t := range []*targets{&l.toLinks, &l.toHints, &l.toEmbeds} {
		t.source = make([]page.ID, n)
	}
	return l
}

func (l *linker) add(source page.ID, edges []page.Edge) {
	from := l.nodes[source]
	for _, e := range edges {
		to := &l.nodes[e.Target]
		if e.Target == source || !to.has(own) {
			continue
		}
		redirect := walk.Redirects(l.setup, e)
		switch {
		case e.Link().Embeds(), redirect && !from.has(isPage):
			l.toEmbeds.add(source, e.Target)
			if !to.has(embedded) || to.as == page.LinkRedirect || e.Type == page.LinkScript || e.Type == page.LinkStyle {
				to.is, to.as = to.is|embedded, e.Type
			}
			// Scanned code may name pages.
			if scan := l.setup.Scan; (scan.JS || scan.CSS) && !to.has(isPage) && e.Type != page.LinkImage && e.Type != page.LinkMedia {
				l.toHints.add(source, e.Target)
			}
		case redirect:
			l.toLinks.add(source, e.Target)
		case !walk.Follows(l.setup, e), e.Type == page.LinkCanonical && l.setup.Ignore.Canonical:
		case e.Type == page.LinkPagination, e.Type.Guessed():
			// Google has not used <link rel=next> since 2019, and a guess from code may be no link at all.
			l.toHints.add(source, e.Target)
		default:
			l.toLinks.add(source, e.Target)
		}
	}
	l.links.Set(uint32(source), l.toLinks.take())
	l.hints.Set(uint32(source), l.toHints.take())
	l.embeds.Set(uint32(source), l.toEmbeds.take())
}

// way is how well a crawler can get to a URL.
type way uint8

const (
	noWay   way = iota
	byHints     // from a sitemap, or over a hint
	byLinks     // from the entry page, over links alone
)

// search finds the way to each URL that is not blocked.
func (s *Site) search(blocked []bool) ([]way, *graph.Reach) {
	r := graph.NewReach(blocked)
	r.Start(s.starts)
	linked := r.Spread(s.links, 0)
	r.Start(s.listed)
	for links, hints := linked, 0; hints < len(r.Order); links = r.Spread(s.links, links) {
		hints = r.Spread(s.hints, hints)
	}
	ways := make([]way, len(blocked))
	for i, id := range r.Order {
		if ways[id] = byHints; i < linked {
			ways[id] = byLinks
		}
	}
	return ways, r
}
