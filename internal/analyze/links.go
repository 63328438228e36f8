package analyze

import (
	"context"
	"net/http"
	"slices"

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
	edge                 page.Edge
}

func (a *site) loadLinks(ctx context.Context, file *store.File) error {
	a.edges, a.counts = make([][]page.Edge, len(a.urls)), make([]linkCounts, len(a.urls))
	internal := make([]bool, len(a.urls))
	for id := 1; id < len(a.urls); id++ {
		internal[id] = a.scope.Zone(a.urls[id]) == scope.Internal
	}
	last := make([]sighting, len(a.urls))
	return file.EachEdges(ctx, func(source page.ID, edges []page.Edge) {
		kept := edges[:0]
		for _, e := range edges {
			seen := &last[e.Target]
			a.count(source, e, seen, internal[e.Target])
			if seen.source != source || seen.edge != e {
				kept = append(kept, e)
			}
			seen.source, seen.edge = source, e
		}
		a.edges[source] = slices.Clone(kept)
	})
}

func (a *site) count(source page.ID, e page.Edge, seen *sighting, internal bool) {
	from, to := &a.counts[source], &a.counts[e.Target]
	if e.Target != source && seen.source != source {
		to.referrers++
	}
	if e.Type != page.LinkA {
		return
	}
	if internal {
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

// sources turns the links around, into one array. The result gives the URLs that refer to one, by rising ID.
func (a *site) sources() func(page.ID) []page.ID {
	starts, total := make([]int, len(a.urls)), 0
	for id, c := range a.counts {
		starts[id] = total
		total += int(c.referrers)
	}
	all, ends := make([]page.ID, total), slices.Clone(starts)
	for i, edges := range a.edges {
		for _, e := range edges {
			source, end := page.ID(i), ends[e.Target]
			if e.Target != source && (end == starts[e.Target] || all[end-1] != source) {
				all[end] = source
				ends[e.Target]++
			}
		}
	}
	return func(id page.ID) []page.ID { return all[starts[id]:ends[id]] }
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
	var g graph.Graph
	var targets []uint32
	linkedFrom := make([]page.ID, len(a.urls))
	for i, edges := range a.edges {
		source := page.ID(i)
		targets = targets[:0]
		for _, e := range edges {
			target := e.Target
			if a.outcomes[target].Redirect != 0 {
				target = a.ends[target].final
			}
			if e.Type == page.LinkA && member[source] && member[target] && target != source && linkedFrom[target] != source && walk.Follows(a.setup, e) {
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
