// Package graph computes on links between integer ids.
package graph

import (
	"context"
	"math"
)

const (
	// damping is the chance that the imagined visitor follows a link: Brin and Page's figure.
	damping = 0.85
	// settledBelow ends the rounds once all ranks together move less than this, which is far below what
	// a score with one decimal shows.
	settledBelow = 1e-5
	maxRounds    = 100
)

// Graph lists each node's targets, in one array.
type Graph struct {
	ends    []int
	targets []uint32
}

// Add appends the next node, numbered from 0, with its targets.
func (g *Graph) Add(targets []uint32) {
	g.targets = append(g.targets, targets...)
	g.ends = append(g.ends, len(g.targets))
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.ends) }

// Targets returns the nodes that a node links to.
func (g *Graph) Targets(node int) []uint32 {
	start := 0
	if node > 0 {
		start = g.ends[node-1]
	}
	return g.targets[start:g.ends[node]]
}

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
	passed := 0.0
	for node := range g.ends {
		targets := g.Targets(node)
		if len(targets) == 0 {
			continue
		}
		passed += damping * rank[node]
		share := damping * rank[node] / float64(len(targets))
		for _, target := range targets {
			next[target] += share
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
