// Package analyze derives facts from a stored crawl, offline: each URL's state and level, who links to it,
// its link score and where its redirects end.
package analyze

import (
	"context"
	"net/http"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// site is a crawl being analysed. Its slices are indexed by ID.
type site struct {
	setup    *setup.Setup
	scope    *scope.Scope
	policies *walk.Policies
	urls     []weburl.URL
	outcomes []store.Outcome
	// edges holds each URL's links, with most repeats left out.
	edges  [][]page.Edge
	counts []linkCounts
	walk   *walk.Walk
	ends   []chainEnd
	scores []float64
}

// Run replaces the derived facts of a file that is open for writing.
func Run(ctx context.Context, file *store.File, s *setup.Setup) error {
	info, err := file.Info(ctx)
	if err != nil {
		return err
	}
	a := &site{setup: s, scope: scope.New(s, info.Entry)}
	if err := a.load(ctx, file); err != nil {
		return err
	}
	if err := a.replay(ctx, file, info.Start); err != nil {
		return err
	}
	a.ends = chainEnds(a.outcomes)
	if a.scores, err = a.score(ctx); err != nil {
		return err
	}
	sources := a.sources()
	var trapped []*store.Node
	err = file.SaveNodes(ctx, func(yield func(*store.Node, []page.ID) bool) {
		for id := page.ID(1); int(id) < len(a.urls); id++ {
			n := a.node(id)
			if n.Reason == page.InTrap {
				trapped = append(trapped, n)
			}
			if !yield(n, sources(id)) {
				return
			}
		}
	})
	if err != nil {
		return err
	}
	return file.SaveTraps(ctx, a.traps(trapped))
}

func (a *site) load(ctx context.Context, file *store.File) (err error) {
	if a.urls, err = file.URLs(ctx); err != nil {
		return err
	}
	if a.outcomes, err = file.Outcomes(ctx); err != nil {
		return err
	}
	files, err := file.RobotsFiles(ctx)
	if err != nil {
		return err
	}
	a.policies = walk.NewPolicies(a.setup, a.scope, files)
	return a.loadLinks(ctx, file)
}

// replay walks the stored links as the crawl did. Stored links replace the order in which answers came, so
// the result is the same for an unbroken and a resumed crawl.
func (a *site) replay(ctx context.Context, file *store.File, start weburl.URL) error {
	robots := func(u weburl.URL, _ page.Use) scope.Verdict { return a.policies.For(u).Verdict(u) }
	a.walk = walk.New(walk.Rules{Setup: a.setup, Scope: a.scope, Robots: robots}, a.urls)
	if err := file.EachListed(ctx, a.walk.List); err != nil {
		return err
	}
	seeds := map[weburl.URL]bool{}
	for _, seed := range walk.Seeds(a.setup, a.scope, start) {
		seeds[seed] = true
	}
	for i, o := range a.outcomes {
		if o.Use != page.Unused {
			a.walk.Learn(page.ID(i), o.Use, a.edges[i])
		}
		if seeds[a.urls[i]] {
			a.walk.Start(page.ID(i))
		}
	}
	for more := true; more && ctx.Err() == nil; {
		_, more = a.walk.Next()
	}
	return ctx.Err()
}

func (a *site) node(id page.ID) *store.Node {
	u, o, place, counts := a.urls[id], a.outcomes[id], a.walk.Place(id), a.counts[id]
	n := &store.Node{
		ID: id, Kind: place.Kind, Level: place.Level, Parent: place.Parent, Via: place.Via, Directories: u.Directories(),
		Flags: o.Flags, Inlinks: int(counts.in), UniqueInlinks: int(counts.uniqueIn), Referrers: int(counts.referrers),
		OutlinksInternal: -1, OutlinksExternal: -1, Score: -1, Final: a.ends[id].final, Hops: int(a.ends[id].hops),
	}
	disallowedBy := a.policies.For(u).Disallows(u)
	if disallowedBy != "" {
		n.Flags |= page.Disallowed
	}
	if place.Guessed {
		n.Flags |= page.Guessed
	}
	if place.Listed {
		n.Flags |= page.InSitemap
	}
	a.setState(n, o)
	if n.State == page.Fetched && !n.Flags.Has(page.Truncated) {
		n.Detail = disallowedBy
	}
	if o.HTML {
		n.OutlinksInternal, n.OutlinksExternal = int(counts.outInternal), int(counts.outExternal)
	}
	if a.ranked(id) {
		n.Score = a.scores[id]
	}
	if n.Kind == page.KindPage {
		n.Judged = o.Use != page.Unused || n.Flags.Has(page.Disallowed)
		n.Indexable = o.Status == http.StatusOK && o.Failure == "" && !a.refreshesAtOnce(id) &&
			!n.Flags.Has(page.Disallowed|page.Noindex|page.Canonicalized|page.ScriptRedirect)
	}
	return n
}

func (a *site) setState(n *store.Node, o store.Outcome) {
	switch {
	case o.Failure != "":
		n.State, n.Reason = page.Failed, o.Failure
	case o.Use != page.Unused:
		n.State = page.Fetched
		if o.Use == page.AsPage && a.scope.Analyzes(a.urls[n.ID]).Reason != "" {
			n.Flags |= page.Unanalyzed
		}
	default:
		n.State = page.Pending
		if verdict := a.walk.Verdict(n.ID); verdict.Reason != "" {
			n.State, n.Reason, n.Detail = page.Skipped, verdict.Reason, verdict.Detail
		}
	}
}

func (a *site) refreshesAtOnce(id page.ID) bool {
	return a.outcomes[id].Flags.Has(page.MetaRefresh) && slices.ContainsFunc(a.edges[id], func(e page.Edge) bool {
		return e.Type == page.LinkRefresh && e.Marks.Has(page.Instant) && e.Target != id
	})
}
