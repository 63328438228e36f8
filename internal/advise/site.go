// Package advise replays robots.txt rules on a stored crawl, offline.
//
// Load reads a crawl once. A Baseline fixes the crawler, the host and the rules in force today, and replays any
// number of files, each in one pass over the URLs and links. All three are immutable and safe for concurrent use.
package advise

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/graph"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Site is what a replay needs of a crawl. It stays valid once the crawl is closed.
type Site struct {
	setup    *setup.Setup
	info     store.Info
	sitemaps store.Sitemaps
	// urls, nodes and the links are indexed by ID.
	urls  []weburl.URL
	nodes []node
	// own lists the URLs that are not external, in URL order, so that no result depends on the order of answers.
	own     []uint32
	origins []origin
	// links are the ways that search engines take, hints those that only some do, and embeds what a URL loads.
	links, hints, embeds *graph.Links
	starts, listed       []uint32
	costs                crawlCosts
}

type node struct {
	origin uint32
	is     traits
	// as is how a resource is loaded.
	as page.LinkType
}

type traits uint16

const (
	own traits = 1 << iota
	isPage
	requested
	indexable // as far as anything but robots.txt decides it
	noindex
	inSitemap
	shown // by the output filter
	embedded
	passedOver // the crawl left it out, and it is no action such as adding to a cart
)

func (n node) has(t traits) bool { return n.is&t == t }

// origin is the scope of one robots.txt.
type origin struct {
	root   weburl.URL
	policy *walk.Policy
	pages  int
}

// Load reads a crawl's URLs and links, through its output filter.
func Load(ctx context.Context, c *analyze.Crawl) (*Site, error) {
	s := &Site{setup: c.Setup, info: c.Info, urls: make([]weburl.URL, 1, c.URLs+1), nodes: make([]node, 1, c.URLs+1)}
	s.costs.urls = make([]crawlCost, 1, c.URLs+1)
	seeds := map[weburl.URL]bool{}
	for _, seed := range walk.Seeds(c.Setup, c.Scope, c.Info.Start) {
		seeds[seed] = true
	}
	origins := map[string]uint32{}
	err := c.File.ScanRows(ctx, func(r *store.Row) {
		s.costs.add(r)
		n := node{is: traitsOf(c, r)}
		if n.has(own) {
			var known bool
			if n.origin, known = origins[r.URL.Origin()]; !known {
				n.origin = uint32(len(s.origins))
				origins[r.URL.Origin()] = n.origin
				s.origins = append(s.origins, origin{root: weburl.URL(r.URL.Origin() + "/"), policy: c.Policies.For(r.URL)})
			}
			if n.has(isPage | requested) {
				s.origins[n.origin].pages++
			}
			s.own = append(s.own, uint32(r.ID))
		}
		s.urls, s.nodes = append(s.urls, r.URL), append(s.nodes, n)
	})
	if err != nil {
		return nil, err
	}
	if s.sitemaps, err = c.File.Sitemaps(ctx); err != nil {
		return nil, err
	}
	slices.SortFunc(s.own, func(a, b uint32) int { return cmp.Compare(s.urls[a], s.urls[b]) })
	for _, id := range s.own {
		if seeds[s.urls[id]] {
			s.starts = append(s.starts, id)
		}
		if s.nodes[id].has(inSitemap | isPage) {
			s.listed = append(s.listed, id)
		}
	}
	return s, c.File.EachEdges(ctx, s.newLinker().add)
}

func traitsOf(c *analyze.Crawl, r *store.Row) (is traits) {
	set := func(t traits, on bool) {
		if on {
			is |= t
		}
	}
	set(own, r.Kind != page.KindExternal)
	set(isPage, r.Kind == page.KindPage)
	set(requested, r.State == page.Fetched || r.State == page.Failed)
	set(passedOver, r.State == page.Skipped && r.Reason != page.IsAction)
	set(indexable, indexableIfAllowed(c, *r))
	set(noindex, r.Kind == page.KindPage && r.Status == http.StatusOK && r.Flags.Has(page.Noindex) && !c.Setup.Ignore.Noindex)
	set(inSitemap, r.Flags.Has(page.InSitemap))
	set(shown, c.Lens.Shows(r.ID))
	return is
}

// indexableIfAllowed looks past a Disallow that the crawl ignored. Like the audit, it also looks past a noindex
// or canonical that the crawl was told to ignore, as on a staging host.
func indexableIfAllowed(c *analyze.Crawl, r store.Row) bool {
	if r.Flags.Has(page.Disallowed) {
		r.Flags &^= page.Disallowed
		r.Indexable = r.Kind == page.KindPage && r.State == page.Fetched && r.Status == http.StatusOK && r.Redirect == 0 &&
			!r.Flags.Has(page.Noindex|page.Canonicalized)
	}
	return r.Indexable || c.IsContent(&r)
}
