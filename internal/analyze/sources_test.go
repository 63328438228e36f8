package analyze

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

func TestSourcesAreTheSameInAnyNumberOfBands(t *testing.T) {
	const urls = 400
	random := rand.New(rand.NewPCG(1, 2))
	edges, counts, want := make([]page.Edges, urls), make([]linkCounts, urls), make([][]page.ID, urls)
	for source := page.ID(1); source < urls; source++ {
		// One URL has more referrers than fit in a band.
		links := []page.Edge{{Target: 7}}
		for range random.IntN(4) {
			target := 1 + page.ID(random.IntN(urls-1))
			links = append(links, page.Edge{Target: target}, page.Edge{Target: target, Type: page.LinkImage})
		}
		edges[source] = page.PackEdges(links)
		for _, e := range links {
			if e.Target != source && !slices.Contains(want[e.Target], source) {
				want[e.Target] = append(want[e.Target], source)
				counts[e.Target].referrers++
			}
		}
	}
	for _, least := range []int{1, 500, leastBand} {
		s := newSources(edges, counts, least)
		for id := page.ID(1); id < urls; id++ {
			if got := s.of(id); !slices.Equal(got, want[id]) {
				t.Fatalf("with bands of %d, URL %d has the sources %v, want %v", s.room, id, got, want[id])
			}
		}
	}
}
