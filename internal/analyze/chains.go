package analyze

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// chainEnd is where a URL's redirects end, after hops of them. It is zero in a loop and without a redirect.
type chainEnd struct {
	final page.ID
	hops  uint32
}

// chainEnds follows every redirect once.
func chainEnds(outcomes []store.Outcome) []chainEnd {
	ends := make([]chainEnd, len(outcomes))
	visited := make([]bool, len(outcomes))
	var path []page.ID
	for first := range outcomes {
		id := page.ID(first)
		for path = path[:0]; outcomes[id].Redirect != 0 && !visited[id]; id = outcomes[id].Redirect {
			visited[id] = true
			path = append(path, id)
		}
		// A URL of this very path has no end yet, which is the right answer for a loop.
		end := ends[id]
		if outcomes[id].Redirect == 0 {
			end = chainEnd{final: id}
		}
		for _, hop := range slices.Backward(path) {
			if end.final != 0 {
				end.hops++
			}
			ends[hop] = end
		}
	}
	return ends
}
