package crawl

import (
	"slices"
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
	if r.info, err = file.Info(r.ctx); err != nil {
		return err
	}
	r.scope = scope.New(r.setup, r.info.Entry)
	r.batch, r.began = &store.Batch{}, time.Now()
	if r.writer, err = file.Writer(r.ctx); err != nil {
		return err
	}
	urls, err := file.URLs(r.ctx)
	if err != nil {
		return err
	}
	r.walk = walk.New(walk.Rules{Setup: r.setup, Scope: r.scope, Robots: r.robotsVerdict}, urls)
	r.ids, r.known = make(map[weburl.URL]page.ID, len(urls)), make([]page.Use, len(urls))
	for id, u := range urls {
		r.ids[u] = page.ID(id)
	}
	if err := r.loadOutcomes(file); err != nil {
		return err
	}
	if err := r.loadRobots(file); err != nil {
		return err
	}
	for _, seed := range walk.Seeds(r.setup, r.scope, r.info.Start) {
		r.walk.Start(r.number(seed))
	}
	for _, o := range r.entered {
		o.record.ID = r.number(o.url)
		r.count(o)
		r.vouch(o.url, &o.record.Response, o.use)
		r.learn(o)
	}
	r.entered = nil
	if r.setup.MaxPages > 0 {
		r.budget = r.setup.MaxPages - r.pages
	}
	r.commit()
	return nil
}

func (r *run) loadOutcomes(file *store.File) error {
	outcomes, err := file.Outcomes(r.ctx)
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
			r.vouch(r.walk.URL(id), &page.Response{Status: int(o.Status), Failure: o.Failure}, o.Use)
		}
		r.tally(o.Use, int(o.Status), o.Failure)
	}
	return file.EachEdges(r.ctx, func(id page.ID, edges []page.Edge) {
		if r.known[id] != page.Unused {
			r.walk.Learn(id, r.known[id], slices.Clone(edges))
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
func (r *run) loadRobots(file *store.File) error {
	files, err := file.RobotsFiles(r.ctx)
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
