package page

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPackedEdgesComeBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var buffer []Edge
	for _, count := range []int{0, 1, 5000, 50} {
		edges := make([]Edge, count)
		for i := range edges {
			edges[i] = Edge{Target: ID(random.Uint32() >> random.IntN(32))}
			if random.IntN(2) == 0 {
				edges[i].Type, edges[i].Marks = LinkType(random.IntN(int(LinkCSS)+1)), Marks(random.Uint32()>>(16+random.IntN(17)))
			}
		}
		if buffer = PackEdges(edges).Unpack(buffer); !slices.Equal(buffer, edges) {
			t.Errorf("%d edges came back changed", count)
		}
	}
}
