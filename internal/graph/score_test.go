package graph

import (
	"math"
	"testing"
)

// In a star whose hub links back to all, the hub's rank follows from the definition.
func TestRankOfAStarAtEachWidth(t *testing.T) {
	for _, nodes := range []int{2, 255, 256, 257, 65_537} {
		g, member := New(nodes, 0), make([]bool, nodes)
		var rays []uint32
		for ray := range uint32(nodes - 1) {
			g.Add([]uint32{uint32(nodes - 1)})
			rays, member[ray] = append(rays, ray), true
		}
		g.Add(rays)
		member[nodes-1] = true
		rank, err := g.Rank(t.Context(), member)
		hub := (damping + (1-damping)/float64(nodes)) / (1 + damping)
		if err != nil || math.Abs(rank[nodes-1]-hub) > 1e-4 || rank[0] != rank[nodes-2] {
			t.Errorf("of %d nodes the hub has the rank %v, want %v (%v)", nodes, rank[nodes-1], hub, err)
		}
	}
}
