// Package walk decides the order of a crawl and the fate of each URL, from links and sitemaps alone.
//
// It is a shortest-path search that is told each page's links as they become known. URLs are settled in
// waves of equal distance, and a page's links count only once it is settled, so levels are exact however
// answers race. A running crawl, a resumed one and the analysis all drive this one search.
package walk

import (
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Rules are what a walk obeys.
type Rules struct {
	Setup *setup.Setup
	Scope *scope.Scope
	// Robots gives robots.txt's verdict on a URL that is wanted for a use. It may admit a URL whose
	// origin's file is still on its way, as long as Next waits for that file.
	Robots func(weburl.URL, page.Use) scope.Verdict
}

// Walk is the state of the search. It is used by one goroutine.
type Walk struct {
	rules Rules
	traps *scope.Traps
	// urls, nodes and held are indexed by ID.
	urls  []weburl.URL
	nodes []node
	// held keeps the links of pages that are known but not settled.
	held    []page.Edges
	trapped map[page.ID]trap
	// reprieved holds the first route of each URL that a trap limit refused and a sitemap lists.
	reprieved map[page.ID]route

	// waves holds the offers by tier and depth. An entry is stale once its URL is settled.
	waves [tiers][][]page.ID
	tier  tier
	depth int
	// early lists the URLs that are sure to be requested, in this level or the next.
	early []page.ID

	// unpacked is room for one page's links.
	unpacked []page.Edge

	open    int
	waiting int
}

// New starts a walk over the URLs known so far, indexed by ID; the first is unused.
func New(rules Rules, urls []weburl.URL) *Walk {
	if len(urls) == 0 {
		urls = []weburl.URL{""}
	}
	w := &Walk{
		rules: rules, traps: rules.Scope.NewTraps(), trapped: map[page.ID]trap{}, reprieved: map[page.ID]route{},
		urls: urls, nodes: make([]node, len(urls)), held: make([]page.Edges, len(urls)),
	}
	for id := 1; id < len(urls); id++ {
		w.nodes[id].zone = rules.Scope.Zone(urls[id])
	}
	return w
}

// Seeds returns the URLs that a crawl with these rules starts from.
func Seeds(s *setup.Setup, sc *scope.Scope, start weburl.URL) []weburl.URL {
	if len(s.List) == 0 {
		return []weburl.URL{start}
	}
	seeds := make([]weburl.URL, len(s.List))
	for i, u := range s.List {
		seeds[i] = sc.Rewrite(u)
	}
	return seeds
}

// Add numbers a new URL.
func (w *Walk) Add(u weburl.URL) page.ID {
	w.urls = append(w.urls, u)
	w.nodes = append(w.nodes, node{zone: w.rules.Scope.Zone(u)})
	w.held = append(w.held, "")
	return page.ID(len(w.urls) - 1)
}

// URL returns the URL with an ID.
func (w *Walk) URL(id page.ID) weburl.URL { return w.urls[id] }

// Start puts a URL at level 0.
func (w *Walk) Start(id page.ID) {
	w.nodes[id].set(linked, true)
	w.offer(id, route{tier: clicks, use: page.AsPage})
}

// Learn records that a URL was requested for a use and has these links. It may be told before the URL's
// turn, and again when a second request replaces the first. The slice is not kept.
func (w *Walk) Learn(id page.ID, use page.Use, edges []page.Edge) {
	n := &w.nodes[id]
	n.known = use
	w.Drop(id)
	if n.is(settled) {
		w.expand(id, edges)
	} else {
		w.held[id] = page.PackEdges(edges)
	}
}

// Recall is Learn for a stored URL, before the first Next.
func (w *Walk) Recall(id page.ID, use page.Use, edges page.Edges) {
	w.Learn(id, use, nil)
	w.held[id] = edges
}

// Drop records that a URL handed out by Next will not be requested, so that the walk goes on without it.
func (w *Walk) Drop(id page.ID) {
	n := &w.nodes[id]
	if n.is(awaited) {
		n.set(awaited, false)
		w.open--
	}
	n.set(takenEarly, false)
	w.count(n, false)
}

// Reopen makes the current wave wait for a second answer from a settled URL.
func (w *Walk) Reopen(id page.ID) {
	if n := &w.nodes[id]; !n.is(awaited) {
		n.set(awaited, true)
		w.open++
	}
}

// Busy reports whether the current wave still waits for answers. Levels are exact only if Next is not
// called until it is false.
func (w *Walk) Busy() bool { return w.open > 0 }

// Next settles the nearest URLs and returns those to request, in URL order. It returns false when the
// walk is over.
func (w *Walk) Next() ([]page.ID, bool) {
	if w.LinksDone() {
		// An empty wave lets the caller fetch the robots.txt of any new origin.
		w.offerListed()
		return nil, true
	}
	wave := w.takeWave()
	if wave == nil {
		return nil, false
	}
	wave = slices.DeleteFunc(wave, func(id page.ID) bool {
		n := &w.nodes[id]
		stale := n.is(settled)
		n.set(settled, true)
		return stale
	})
	slices.SortFunc(wave, func(a, b page.ID) int { return strings.Compare(string(w.urls[a]), string(w.urls[b])) })
	w.early = w.early[:0]
	return slices.DeleteFunc(wave, func(id page.ID) bool { return !w.settle(id) }), true
}

// End frees what only the search needed. After it the walk can only be asked about URLs.
func (w *Walk) End() {
	w.traps, w.held, w.early, w.waves = nil, nil, nil, [tiers][][]page.ID{}
}

func (w *Walk) takeWave() []page.ID {
	for ; w.tier < tiers; w.tier, w.depth = w.tier+1, 0 {
		for waves := w.waves[w.tier]; w.depth < len(waves); w.depth++ {
			if wave := waves[w.depth]; len(wave) > 0 {
				waves[w.depth] = nil
				return wave
			}
		}
	}
	return nil
}

// settle gives a URL its turn, and reports whether it is to be requested now.
func (w *Walk) settle(id page.ID) bool {
	n := &w.nodes[id]
	// The robots.txt of a new origin arrives between the offer and now.
	wanted := n.is(admitted) && w.rules.Robots(w.urls[id], n.use).Reason == "" && w.passesTraps(id) && n.known < n.use
	if !wanted {
		w.count(n, false)
		if w.awaitsListing(id) {
			return false
		}
		if n.known != page.Unused {
			w.unpacked = w.held[id].Unpack(w.unpacked)
			w.expand(id, w.unpacked)
		}
		w.held[id] = ""
		return false
	}
	w.Reopen(id)
	return !n.is(takenEarly)
}

// Early returns a page that may be requested before its turn, because nothing found later can refuse
// it. That keeps the site busy while a level's last answers are awaited.
func (w *Walk) Early() (page.ID, bool) {
	for len(w.early) > 0 {
		id := w.early[0]
		w.early = w.early[1:]
		n := &w.nodes[id]
		if !n.is(settled|takenEarly) && n.known < page.AsPage && !w.traps.Counts(w.urls[id]) {
			n.set(takenEarly, true)
			return id, true
		}
	}
	return 0, false
}

// Waiting counts the URLs that have been admitted and have not answered yet.
func (w *Walk) Waiting() int { return w.waiting }

// Level returns the level being crawled, and false once all pages that clicks lead to are done.
func (w *Walk) Level() (int, bool) { return w.depth, w.tier == clicks }

func (w *Walk) count(n *node, waits bool) {
	switch {
	case waits && !n.is(counted):
		w.waiting++
	case !waits && n.is(counted):
		w.waiting--
	}
	n.set(counted, waits)
}
