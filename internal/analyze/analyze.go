// Package analyze derives facts from a stored crawl, offline: each URL's state and level, who links to it,
// its link score and where its redirects end.
package analyze

import (
	"context"
	"net/http"
	"runtime/debug"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// manyURLs is the size from which it pays to hand one stage's memory back before the next.
const manyURLs = 200_000

// site is a crawl being analysed. Its slices are indexed by ID.
type site struct {
	setup    *setup.Setup
	scope    *scope.Scope
	policies *walk.Policies
	urls     []weburl.URL
	outcomes []store.Outcome
	// edges holds each URL's links, with most repeats left out.
	edges  []page.Edges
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
	large := info.Pages >= manyURLs
	releaseMemory(large)
	if err := together(ctx, file.IndexURLs, func(ctx context.Context) error { return a.derive(ctx, file, info.Start) }); err != nil {
		return err
	}
	releaseMemory(large)
	if err := a.save(ctx, file); err != nil {
		return err
	}
	releaseMemory(large)
	return nil
}

func releaseMemory(worthIt bool) {
	if worthIt {
		debug.FreeOSMemory()
	}
}

// together runs tasks side by side, and returns the first error.
func together(ctx context.Context, tasks ...func(context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, task := range tasks {
		group.Go(func() error { return task(ctx) })
	}
	return group.Wait()
}

func (a *site) derive(ctx context.Context, file *store.File, start weburl.URL) error {
	if err := a.load(ctx, file); err != nil {
		return err
	}
	releaseMemory(len(a.urls) >= manyURLs)
	return together(ctx, func(ctx context.Context) error { return a.replay(ctx, file, start) }, func(ctx context.Context) (err error) {
		a.scores, err = a.score(ctx)
		return err
	})
}

func (a *site) save(ctx context.Context, file *store.File) error {
	sources := newSources(a.edges, a.counts, leastBand)
	defer sources.close()
	var trapped []page.ID
	err := file.SaveNodes(ctx, func(yield func(*store.Node) bool) {
		for id := page.ID(1); int(id) < len(a.urls); id++ {
			n := a.node(id)
			if n.Reason == page.InTrap {
				trapped = append(trapped, id)
			}
			if !yield(n) {
				return
			}
		}
	}, sources.of)
	if err != nil {
		return err
	}
	return file.SaveTraps(ctx, a.traps(trapped))
}

func (a *site) load(ctx context.Context, file *store.File) error {
	files, err := file.RobotsFiles(ctx)
	if err != nil {
		return err
	}
	a.policies = walk.NewPolicies(a.setup, a.scope, files)
	return together(ctx, func(ctx context.Context) (err error) {
		if a.urls, err = file.URLs(ctx); err != nil {
			return err
		}
		return a.loadLinks(ctx, file)
	}, func(ctx context.Context) (err error) {
		a.outcomes, err = file.Outcomes(ctx)
		a.ends = chainEnds(a.outcomes)
		return err
	})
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
			a.walk.Recall(page.ID(i), o.Use, a.edges[i])
		}
		if seeds[a.urls[i]] {
			a.walk.Start(page.ID(i))
		}
	}
	for more := true; more && ctx.Err() == nil; {
		_, more = a.walk.Next()
	}
	a.walk.End()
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
	return a.outcomes[id].Flags.Has(page.MetaRefresh) && slices.ContainsFunc(a.edges[id].Unpack(nil), func(e page.Edge) bool {
		return e.Type == page.LinkRefresh && e.Marks.Has(page.Instant) && e.Target != id
	})
}
