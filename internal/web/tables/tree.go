package tables

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// branchesKept is how many of a branch's parts are shown. The smaller ones are only counted.
const branchesKept = 200

// mix counts pages by kind.
type mix [store.PageKinds]int32

func (m mix) total() (sum int) {
	for _, n := range m {
		sum += int(n)
	}
	return sum
}

func (m *mix) add(other mix, sign int32) {
	for kind, n := range other {
		m[kind] += sign * n
	}
}

// tree is an outline summed up through a lens. Its lists are indexed by node.
type tree struct {
	outline *store.Outline
	lens    *store.Lens
	// join has a directory that holds only one other give way to it.
	join bool
	sums []mix
	// A node's children are those of children from its start to that of the next.
	starts, children []uint32
	// key names a node. err is the first failure of that.
	key func(node uint32) string
	err error
}

func growTree(ctx context.Context, f *store.File, lens *store.Lens, byClicks bool) (*tree, error) {
	o, err := f.Outline(ctx, byClicks)
	if err != nil {
		return nil, err
	}
	n := len(o.Parents)
	t := &tree{outline: o, lens: lens, join: !byClicks, sums: make([]mix, n), starts: make([]uint32, n+1), children: make([]uint32, n-1)}
	t.key = func(node uint32) string {
		key, err := o.Key(ctx, node)
		t.err = cmp.Or(t.err, err)
		return key
	}
	for _, parent := range o.Parents[1:] {
		t.starts[parent]++
	}
	for node := range n {
		t.starts[node+1] += t.starts[node]
	}
	for node := n - 1; node > 0; node-- {
		t.starts[o.Parents[node]]--
		t.children[t.starts[o.Parents[node]]] = uint32(node)
	}
	downwards := make([]uint32, 1, n)
	for i := 0; i < len(downwards); i++ {
		downwards = append(downwards, t.childrenOf(downwards[i])...)
	}
	for _, node := range slices.Backward(downwards[1:]) {
		if t.counts(node) {
			t.sums[node][o.Kinds[node]]++
		}
		t.sums[o.Parents[node]].add(t.sums[node], 1)
	}
	return t, nil
}

func (t *tree) childrenOf(node uint32) []uint32 { return t.children[t.starts[node]:t.starts[node+1]] }

// counts reports whether a node is a page that is shown.
func (t *tree) counts(node uint32) bool {
	return t.outline.Kinds[node] != store.PageKinds && t.lens.Shows(page.ID(t.outline.IDs[node]))
}

// standIn returns the node that is shown for one: itself, unless all its pages are in one part that takes its place.
func (t *tree) standIn(node uint32) uint32 {
	for t.join || node == 0 {
		children := t.childrenOf(node)
		first := slices.IndexFunc(children, func(child uint32) bool { return t.sums[child] != mix{} })
		if first < 0 || t.sums[children[first]] != t.sums[node] {
			break
		}
		node = children[first]
	}
	return node
}

// find returns the branch with a key, or nil. That of "" is the whole.
func (t *tree) find(ctx context.Context, key string) (*branch, error) {
	node, found, err := t.outline.Find(ctx, key)
	if err != nil || !found || node != 0 && t.sums[node].total() == 0 {
		return nil, err
	}
	b := t.branch(t.standIn(0), nil)
	var path []uint32
	for node = t.standIn(node); node != b.node && node != 0; node = t.outline.Parents[node] {
		path = append(path, node)
	}
	for _, node := range slices.Backward(path) {
		if t.standIn(node) == node {
			b = t.branch(node, b)
		}
	}
	return b, nil
}

// branch is a directory or a page with all below it.
type branch struct {
	tree     *tree
	node     uint32
	own, all mix
	parent   *branch
	// largest and partsInAll are set by parts.
	largest    []*branch
	partsInAll int
}

func (t *tree) branch(node uint32, parent *branch) *branch {
	b := &branch{tree: t, node: node, all: t.sums[node], parent: parent}
	if t.counts(node) {
		b.own[t.outline.Kinds[node]]++
	}
	return b
}

// key is a URL, the start of URLs, or "" for the whole.
func (b *branch) key() string { return b.tree.key(b.node) }

func (b *branch) isLeaf() bool { return b.all == b.own }

// parts returns the largest parts, and among equals the first by key.
func (b *branch) parts() []*branch {
	if b.largest != nil {
		return b.largest
	}
	var nodes []uint32
	size := func(node uint32) int { return b.tree.sums[node].total() }
	for _, child := range b.tree.childrenOf(b.node) {
		pages := size(child)
		if pages == 0 {
			continue
		}
		if b.partsInAll++; len(nodes) < branchesKept || pages > size(nodes[branchesKept-1]) {
			nodes = slices.Insert(nodes, sort.Search(len(nodes), func(i int) bool { return size(nodes[i]) < pages }), child)
			nodes = nodes[:min(len(nodes), branchesKept)]
		}
	}
	for _, node := range nodes {
		b.largest = append(b.largest, b.tree.branch(b.tree.standIn(node), b))
	}
	return b.largest
}
