package graph

// Reach is a breadth-first search that never enters a closed node. It can go on from more starts and over other
// links, so one search tells what the best ways reach and what only worse ones do.
type Reach struct {
	// Order lists the nodes as they were reached, so each stands after its parent.
	Order []uint32
	// Parent holds the node that led to each reached one. A start is its own parent.
	Parent []uint32

	// shut marks the nodes that are closed or reached.
	shut []bool
}

// NewReach prepares a search over as many nodes as closed has.
func NewReach(closed []bool) *Reach {
	return &Reach{
		Order: make([]uint32, 0, len(closed)), Parent: make([]uint32, len(closed)), shut: append([]bool(nil), closed...),
	}
}

// Start adds nodes to search from.
func (r *Reach) Start(nodes []uint32) {
	for _, node := range nodes {
		r.enter(node, node)
	}
}

// Spread follows the links of the nodes from a place in Order on, and of all that they lead to. It returns the
// place from which to go on with the same links later.
func (r *Reach) Spread(links *Links, from int) int {
	var targets []uint32
	for ; from < len(r.Order); from++ {
		node := r.Order[from]
		targets = links.Of(node, targets)
		for _, target := range targets {
			r.enter(target, node)
		}
	}
	return from
}

func (r *Reach) enter(node, parent uint32) {
	if !r.shut[node] {
		r.shut[node], r.Parent[node], r.Order = true, parent, append(r.Order, node)
	}
}
