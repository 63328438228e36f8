package compare

import (
	"cmp"
	"slices"
)

// chunkSize is how many findings get their room at once. A growing slice would hold millions of them twice.
const chunkSize = 1024

// collector keeps no more findings of a check than can be listed.
type collector struct {
	FindingList
	listed int
	chunks [][]Finding
	// places holds where each kept finding stands, and lengths how long each queue is.
	places  []place
	lengths map[queue]int
}

// queue is the findings of one check, either on variants or on all else.
type queue struct {
	check     string
	onVariant bool
}

type place struct {
	// at counts the findings kept before it, and turn those before it in its queue.
	at, turn, rank int32
	onVariant      bool
}

func newCollector(listed int) *collector {
	return &collector{FindingList: FindingList{ByCheck: map[string]int{}}, listed: listed, lengths: map[queue]int{}}
}

func (c *collector) add(f Finding, onVariant bool) {
	q := queue{f.Check, onVariant}
	if turn := c.lengths[q]; c.listed == 0 || turn < c.listed {
		p := place{at: int32(len(c.places)), turn: int32(turn), onVariant: onVariant}
		if p.at%chunkSize == 0 {
			c.chunks = append(c.chunks, make([]Finding, chunkSize))
		}
		*c.kept(p), c.places = f, append(c.places, p)
	}
	c.lengths[q]++
	c.ByCheck[f.Check]++
	c.Total++
	c.Counts.Add(f.Severity, 1)
}

func (c *collector) kept(p place) *Finding { return &c.chunks[p.at/chunkSize][p.at%chunkSize] }

// result lets the checks of a severity take turns for the places in the list, so that one cannot fill it.
func (c *collector) result() FindingList {
	byWeight := func(a, b place) int {
		return cmp.Or(c.kept(a).Severity.Compare(c.kept(b).Severity), lastIf(a.onVariant, b.onVariant))
	}
	slices.SortFunc(c.places, func(a, b place) int { return cmp.Or(byWeight(a, b), int(a.turn-b.turn), int(a.at-b.at)) })
	places := first(c.places, c.listed)
	for rank := range places {
		places[rank].rank = int32(rank)
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(byWeight(a, b), int(a.at-b.at)) })
	list := c.FindingList
	list.Items, list.Ranks = make([]Finding, len(places)), make([]int, len(places))
	for i, p := range places {
		list.Items[i], list.Ranks[i] = *c.kept(p), int(p.rank)
	}
	return list
}
