package advise

import (
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/robots"
)

// Replay is a site under other rules.
type Replay struct {
	*Site
	before *Baseline
	file   *robots.File
	outcome
}

// Replay puts a file in the place of the one in force.
func (b *Baseline) Replay(file *robots.File) *Replay {
	r := &Replay{Site: b.site, before: b, file: file}
	r.outcome, _ = b.apply(file)
	return r
}

// Reaches reports whether the crawler may request a page and can still find it, in any way.
func (r *Replay) Reaches(id page.ID) bool { return r.ways[id] != noWay }

// Lost counts the indexable pages that are newly blocked or cut off, but for those that the output filter hides.
func (r *Replay) Lost() (pages int) {
	for _, id := range r.own {
		if r.nodes[id].has(shown|indexable) && r.newlyBlocked(id) || r.nodes[id].has(shown) && r.cutOff(id) {
			pages++
		}
	}
	return pages
}

func (r *Replay) newlyBlocked(id uint32) bool { return r.blocked[id] && !r.before.blocked[id] }

func (r *Replay) newlyAllowed(id uint32) bool { return !r.blocked[id] && r.before.blocked[id] }

// cutOff reports whether an indexable page stays allowed but loses its best way. An orphan has none to lose.
func (r *Replay) cutOff(id uint32) bool {
	return r.ways[id] < r.before.ways[id] && !r.blocked[id] && r.nodes[id].has(indexable)
}

// barriers returns, for each URL, the last newly blocked one on its former path. A page that is cut off has one,
// or that path would still be open.
func (r *Replay) barriers() []uint32 {
	barrier, was := make([]uint32, len(r.urls)), r.before.reach
	for _, id := range was.Order {
		if barrier[id] = barrier[was.Parent[id]]; r.blocked[id] {
			barrier[id] = id
		}
	}
	return barrier
}

// need says which pages load a resource: how many, the first of them, and as what.
type need struct {
	pages, first uint32
	as           page.LinkType
}

// needs finds what the indexable pages that stay allowed load: themselves, or through a redirect or a stylesheet.
func (r *Replay) needs() []need {
	needs := make([]need, len(r.urls))
	var queue, targets []uint32
	for _, id := range r.own {
		if !r.nodes[id].has(indexable|shown) || r.blocked[id] {
			continue
		}
		targets = r.embeds.Of(id, targets)
		for _, target := range targets {
			if needs[target].pages++; needs[target].first == 0 {
				needs[target].first, needs[target].as, queue = id, r.nodes[target].as, append(queue, target)
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		if id := queue[i]; !r.blocked[id] && !r.nodes[id].has(isPage) {
			targets = r.embeds.Of(id, targets)
			for _, target := range targets {
				if needs[target].first == 0 {
					needs[target], queue = needs[id], append(queue, target)
					if as := r.nodes[target].as; as != page.LinkRedirect {
						needs[target].as = as
					}
				}
			}
		}
	}
	return needs
}
