package crawl

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// load sets a run up from the file. The file is the frontier: the walk is told all that is stored, and
// asks for the rest.
func (r *run) load(file *store.File) (err error) {
	ctx := r.ctx
	if len(r.entered) > 0 {
		// A new file is read in no time, and its entry page must not be lost to a stop.
		ctx = context.WithoutCancel(ctx)
	}
	if r.info, err = file.Info(ctx); err != nil {
		return err
	}
	r.scope = scope.New(r.setup, r.info.Entry)
	r.batch, r.began, r.since = &store.Batch{}, cmp.Or(r.since, time.Now()), time.Time{}
	if r.writer, err = file.Writer(ctx); err != nil {
		return err
	}
	urls, err := file.URLs(ctx)
	if err != nil {
		return err
	}
	r.walk = walk.New(walk.Rules{Setup: r.setup, Scope: r.scope, Robots: r.robotsVerdict}, urls)
	r.ids, r.known = newURLIndex(r.walk.URL), make([]page.Use, len(urls))
	for id := 1; id < len(urls); id++ {
		r.ids.add(page.ID(id))
	}
	if err := r.loadOutcomes(ctx, file); err != nil {
		return err
	}
	if err := r.loadSitemaps(ctx, file); err != nil {
		return err
	}
	if err := r.loadRobots(ctx, file); err != nil {
		return err
	}
	for _, seed := range walk.Seeds(r.setup, r.scope, r.info.Start) {
		r.walk.Start(r.number(seed))
	}
	for _, o := range r.entered {
		o.record.ID = r.number(o.url)
		r.count(o)
		r.observe(r.watching(o.url), o)
		r.learn(o)
		r.save(o.record)
	}
	r.entered = nil
	if r.setup.MaxPages > 0 {
		r.budget = r.setup.MaxPages - r.pages
	}
	r.commit()
	return nil
}

func (r *run) loadOutcomes(ctx context.Context, file *store.File) error {
	outcomes, err := file.Outcomes(ctx)
	if err != nil {
		return err
	}
	for i, o := range outcomes {
		id := page.ID(i)
		if o.Use == page.Unused || o.Failure == page.Blocked || lostCookies(outcomes, id) {
			continue
		}
		r.known[id] = o.Use
		if o.Use == page.AsPage {
			r.pages++
			if o.Status == http.StatusOK && o.Failure == "" && !o.Flags.Has(page.NeedsCookie|page.Truncated) {
				r.noteGood(r.watching(r.walk.URL(id)), r.walk.URL(id))
			}
		}
		r.tally(o.Use, int(o.Status), o.Failure)
	}
	return file.EachEdges(ctx, func(id page.ID, edges []page.Edge) {
		if r.known[id] != page.Unused {
			r.walk.Learn(id, r.known[id], edges)
		}
	})
}

// lostCookies reports whether a URL starts a redirect chain that was cut off while it carried cookies.
// Those are never stored, so the chain has to be requested again.
func lostCookies(outcomes []store.Outcome, id page.ID) bool {
	cookies := false
	for range walk.MaxHops {
		o := outcomes[id]
		if o.Redirect == 0 {
			return cookies && o.Use == page.Unused
		}
		cookies, id = cookies || o.Cookies, o.Redirect
	}
	return cookies
}

// loadRobots asks again for the site's stored robots.txt files, which may have changed since.
func (r *run) loadRobots(ctx context.Context, file *store.File) error {
	files, err := file.RobotsFiles(ctx)
	if err != nil {
		return err
	}
	var roots []weburl.URL
	for _, stored := range files {
		if root, err := weburl.Parse(stored.Origin); err == nil {
			if r.robots.remember(root, stored); r.scope.Zone(root) != scope.External {
				roots = append(roots, root)
			}
		}
	}
	r.loop(func() {
		for ; len(roots) > 0 && r.hasRoom(); roots = roots[1:] {
			r.askRobots(roots[0])
		}
	})
	return nil
}
