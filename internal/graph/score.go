// Package graph computes on links between integer ids.
package graph

import (
	"context"
	"encoding/binary"
	"math"
	"math/bits"
)

const (
	// damping is the chance that the imagined visitor follows a link: Brin and Page's figure.
	damping = 0.85
	// settledBelow ends the rounds once all ranks together move less than this, which is far below what
	// a score with one decimal shows.
	settledBelow = 1e-5
	maxRounds    = 100
	wordBytes    = 4
)

// Graph lists each node's targets in one array, with no more bytes for each than the number of nodes needs.
type Graph struct {
	width   int
	ends    []int
	targets []byte
}

// New returns an empty graph with room for so many nodes and links. It takes no more nodes than that.
func New(nodes, links int) *Graph {
	width := max(1, (bits.Len(uint(nodes))+7)/8)
	return &Graph{width: width, ends: make([]int, 0, nodes), targets: make([]byte, 0, links*width+wordBytes)}
}

// Add appends the next node, numbered from 0, with its targets.
func (g *Graph) Add(targets []uint32) {
	for _, target := range targets {
		// A whole word is written and read, so the array always has room for one at its last target.
		g.targets = binary.LittleEndian.AppendUint32(g.targets, target)[:len(g.targets)+g.width]
	}
	g.ends = append(g.ends, len(g.targets))
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.ends) }

// Rank returns the PageRank of each node. The visitor jumps only to members, and the ranks add up to 1.
func (g *Graph) Rank(ctx context.Context, member []bool) ([]float64, error) {
	rank, next := make([]float64, g.Len()), make([]float64, g.Len())
	members := 0
	for _, is := range member {
		if is {
			members++
		}
	}
	for round := 0; round < maxRounds && members > 0; round++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		jump := (1 - g.spread(rank, next)) / float64(members)
		moved := 0.0
		for node, is := range member {
			if is {
				next[node] += jump
			}
			moved += math.Abs(next[node] - rank[node])
		}
		rank, next = next, rank
		if moved < settledBelow {
			break
		}
	}
	return rank, nil
}

// spread passes rank along the links into next, and returns how much was passed.
func (g *Graph) spread(rank, next []float64) float64 {
	clear(next)
	passed, at := 0.0, 0
	targets, width, mask := g.targets[:cap(g.targets)], g.width, uint32(uint64(1)<<(8*g.width)-1)
	for node, end := range g.ends {
		if at == end {
			continue
		}
		passed += damping * rank[node]
		share := damping * rank[node] / float64((end-at)/width)
		for ; at < end; at += width {
			next[binary.LittleEndian.Uint32(targets[at:at+wordBytes])&mask] += share
		}
	}
	return passed
}

// Scores turns the members' ranks into scores from 0 to 100, with one decimal. Ranks span orders of
// magnitude, so the scale is logarithmic: 100 is the best page, 0 the least that a page can have.
func Scores(rank []float64, member []bool) []float64 {
	top, members := 0.0, 0
	for node, is := range member {
		if is {
			top = max(top, rank[node])
			members++
		}
	}
	floor := (1 - damping) / float64(members)
	scores := make([]float64, len(rank))
	for node, is := range member {
		if is {
			scores[node] = math.Round(1000*max(math.Log(rank[node]/floor), 0)/math.Log(top/floor)) / 10
		}
	}
	return scores
}
