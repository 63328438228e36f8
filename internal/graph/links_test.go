package graph

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLinksKeepTargetsInTheirOrder(t *testing.T) {
	const nodes = 3000
	random, links, want := rand.New(rand.NewPCG(1, 2)), NewLinks(nodes), make([][]uint32, nodes)
	if got := links.Of(7, []uint32{1}); len(got) != 0 {
		t.Errorf("a node of an empty graph has the targets %v", got)
	}
	for _, node := range random.Perm(nodes) {
		count := random.IntN(100)
		if node == 7 {
			count = chunkBytes
		}
		for range count {
			want[node] = append(want[node], random.Uint32()>>random.IntN(32))
		}
		links.Set(uint32(node), want[node])
	}
	var got []uint32
	for node := range uint32(nodes) {
		if got = links.Of(node, got); !slices.Equal(got, want[node]) {
			t.Fatalf("node %d has other targets than it was given", node)
		}
	}
}
