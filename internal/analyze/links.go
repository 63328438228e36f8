package analyze

import (
	"context"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/graph"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
)

// linkCounts are those of store.Node.
type linkCounts struct {
	in, uniqueIn, referrers  uint32
	outInternal, outExternal uint32
}

// sighting is how a target was last met, which finds a page's repeated links without a map.
type sighting struct {
	source, anchorSource page.ID
	marks                page.Marks
	kind                 page.LinkType
	// internal says that the target is on the site.
	internal bool
}

func (a *site) loadLinks(ctx context.Context, file *store.File) error {
	a.edges, a.counts = make([]page.Edges, len(a.urls)), make([]linkCounts, len(a.urls))
	last := make([]sighting, len(a.urls))
	for id := 1; id < len(a.urls); id++ {
		last[id].internal = a.scope.Zone(a.urls[id]) == scope.Internal
	}
	return file.EachEdges(ctx, func(source page.ID, edges []page.Edge) {
		kept := edges[:0]
		for _, e := range edges {
			seen := &last[e.Target]
			a.count(source, e, seen)
			if seen.source != source || seen.kind != e.Type || seen.marks != e.Marks {
				kept = append(kept, e)
			}
			seen.source, seen.kind, seen.marks = source, e.Type, e.Marks
		}
		a.edges[source] = page.PackEdges(kept)
	})
}

func (a *site) count(source page.ID, e page.Edge, seen *sighting) {
	from, to := &a.counts[source], &a.counts[e.Target]
	if e.Target != source && seen.source != source {
		to.referrers++
	}
	if e.Type != page.LinkA {
		return
	}
	if seen.internal {
		from.outInternal++
	} else {
		from.outExternal++
	}
	if e.Target == source {
		return
	}
	if to.in++; seen.anchorSource != source {
		to.uniqueIn++
		seen.anchorSource = source
	}
}

// ranked reports whether a URL has a link score: it is a page that answered 200 and does not redirect.
func (a *site) ranked(id page.ID) bool {
	o := &a.outcomes[id]
	return o.Use == page.AsPage && o.Status == http.StatusOK && o.Failure == "" && o.Redirect == 0
}

// score ranks the pages by their followed links. A link counts for the end of its redirects, and once a page.
func (a *site) score(ctx context.Context) ([]float64, error) {
	member := make([]bool, len(a.urls))
	for id := range member {
		member[id] = a.ranked(page.ID(id))
	}
	links := 0
	for _, c := range a.counts {
		links += int(c.uniqueIn)
	}
	g := graph.New(len(a.urls), links)
	var edges []page.Edge
	var targets []uint32
	linkedFrom := make([]page.ID, len(a.urls))
	// leadsTo holds the ranked page at the end of each URL's redirects, or 0.
	leadsTo := make([]page.ID, len(a.urls))
	for id, o := range a.outcomes {
		end := page.ID(id)
		if o.Redirect != 0 {
			end = a.ends[id].final
		}
		if member[end] {
			leadsTo[id] = end
		}
	}
	for i, packed := range a.edges {
		source := page.ID(i)
		targets, edges = targets[:0], packed.Unpack(edges)
		for _, e := range edges {
			target := leadsTo[e.Target]
			if e.Type == page.LinkA && member[source] && target != 0 && target != source && linkedFrom[target] != source && walk.Follows(a.setup, e) {
				linkedFrom[target] = source
				targets = append(targets, uint32(target))
			}
		}
		g.Add(targets)
	}
	rank, err := g.Rank(ctx, member)
	if err != nil {
		return nil, err
	}
	return graph.Scores(rank, member), nil
}
