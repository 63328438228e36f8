package sitetest

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"
)

const (
	maxDelay = 15 * time.Millisecond
	// maxHops keeps redirect chains within the five hops that every client follows (RFC 9309, 2.3.1.2).
	maxHops = 4
)

// RandomGraph returns a site of n targets (at least one) that starts at "/". The same seed and n
// give the same site.
//
// It is made to trip a crawler that keeps the level of first discovery: long chains of fast pages
// race against short cuts behind slow pages and redirects. It also has redirect chains and loops,
// 404s and 410s, repeated and self links, and pages that nothing leads to. No answer invites a
// retry, so a correct crawl requests each key of Levels once.
func RandomGraph(seed uint64, n int) Pages {
	g := &graph{rand: rand.New(rand.NewPCG(seed, 0)), pages: Pages{}}
	g.reachable = []string{"/"}
	g.pages["/"] = Page{Title: "Start", Delay: g.delay()}
	shapes := []func(){g.leaf, g.leaf, g.leaf, g.leaf, g.race, g.redirectChain, g.redirectLoop, g.broken, g.unreachable}
	// No shape adds more targets than the longest race.
	for len(g.pages)+maxChain+1+maxHops <= n {
		shapes[g.rand.IntN(len(shapes))]()
	}
	for len(g.pages) < n {
		g.leaf()
	}
	for range n / 3 {
		g.link(g.pick(g.reachable), g.pick(g.reachable))
	}
	return g.pages
}

type graph struct {
	rand      *rand.Rand
	pages     Pages
	reachable []string // pages that answer 200 and have a path from the start
}

func (g *graph) delay() time.Duration {
	if g.rand.IntN(2) == 0 {
		return 0
	}
	return time.Duration(g.rand.Int64N(int64(maxDelay) + 1))
}

func (g *graph) pick(targets []string) string { return targets[g.rand.IntN(len(targets))] }

// add gives page a target whose random part keeps URL order apart from the order of discovery.
func (g *graph) add(page Page) string {
	target := fmt.Sprintf("/%c%d", 'a'+g.rand.IntN(26), len(g.pages))
	page.Title = "Page " + target
	g.pages[target] = page
	return target
}

// link puts a link to "to" at a random place on "from".
func (g *graph) link(from, to string) {
	page := g.pages[from]
	page.Links = slices.Insert(page.Links, g.rand.IntN(len(page.Links)+1), to)
	g.pages[from] = page
}

func (g *graph) child(parent string, delay time.Duration) string {
	target := g.add(Page{Delay: delay})
	g.link(parent, target)
	g.reachable = append(g.reachable, target)
	return target
}

// redirects returns the first of some hops that end at target.
func (g *graph) redirects(target string, hops int) string {
	statuses := []int{http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect}
	for range hops {
		target = g.add(Page{Redirect: target, Status: statuses[g.rand.IntN(len(statuses))], Delay: g.delay()})
	}
	return target
}

func (g *graph) leaf() { g.child(g.pick(g.reachable), g.delay()) }

const maxChain = 7

// race adds a fast chain and, beside it, a slow page that leads into the chain's far part. Through
// redirects it lowers the level of a page that may have been fetched already, and of all behind it.
func (g *graph) race() {
	root := g.pick(g.reachable)
	chain := []string{g.child(root, 0)}
	for range 2 + g.rand.IntN(maxChain-2) {
		chain = append(chain, g.child(chain[len(chain)-1], 0))
	}
	if g.rand.IntN(2) == 0 {
		g.link(g.child(root, maxDelay), g.redirects(g.pick(chain[2:]), g.rand.IntN(maxHops)))
		return
	}
	g.link(root, g.add(Page{Redirect: g.redirects(g.pick(chain[1:]), g.rand.IntN(maxHops)), Delay: maxDelay}))
}

// redirectChain leads to a known page, or to a new one that only redirects reach.
func (g *graph) redirectChain() {
	from, end := g.pick(g.reachable), g.pick(g.reachable)
	if g.rand.IntN(2) == 0 {
		end = g.add(Page{Delay: g.delay()})
		g.reachable = append(g.reachable, end)
	}
	g.link(from, g.redirects(end, 1+g.rand.IntN(maxHops)))
}

// redirectLoop may be entered at two places, so that levels travel all the way round it.
func (g *graph) redirectLoop() {
	last := g.add(Page{})
	first := g.redirects(last, g.rand.IntN(maxHops-1))
	g.pages[last] = Page{Redirect: first, Delay: g.delay()}
	g.link(g.pick(g.reachable), first)
	g.link(g.pick(g.reachable), last)
}

func (g *graph) broken() {
	statuses := []int{http.StatusNotFound, http.StatusNotFound, http.StatusGone}
	target := g.add(Page{Status: statuses[g.rand.IntN(len(statuses))], Delay: g.delay()})
	g.link(g.pick(g.reachable), g.redirects(target, g.rand.IntN(2)))
}

func (g *graph) unreachable() { g.add(Page{Links: []string{g.pick(g.reachable)}}) }
