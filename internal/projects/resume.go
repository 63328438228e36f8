package projects

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Resume continues a paused run. For one that has ended it returns a new run, which goes on with its
// crawl, or tries again if it had none.
func (m *Manager) Resume(ctx context.Context, id int64) (*Run, error) {
	r, err := findRun(ctx, m.Catalog.Queries, id)
	switch {
	case err != nil:
		return nil, err
	case active(r):
		return nil, failure(ErrConflict, "the run is %s, so there is nothing to resume", r.State)
	case m.existing(r.Crawl) != "":
		return m.ResumeCrawl(ctx, r.Crawl, setup.Values{})
	case r.Settings == "":
		return m.Start(ctx, Request{Project: r.Project})
	case State(r.State) != Paused:
		r = catalog.Run{Project: r.Project, Schedule: r.Schedule, Settings: r.Settings, MaxPages: r.MaxPages}
	}
	r.Crawl, r.Pages = "", 0
	return m.enqueue(ctx, r, nil)
}

// ResumeCrawl continues a crawl that was paused, stopped, limited or killed, wherever it was made. changes
// may hold the settings that setup.Resumable names.
func (m *Manager) ResumeCrawl(ctx context.Context, id string, changes setup.Values) (*Run, error) {
	c, err := m.Crawl(ctx, id)
	if err != nil {
		return nil, err
	}
	path, err := m.pathOf(id)
	if err != nil {
		return nil, err
	}
	if m.Workspace.InUse(path) {
		return nil, inUse(id)
	}
	for _, s := range setup.Settings() {
		if !s.Resumable && len(changes.Get(s.Name)) > 0 {
			return nil, &setup.Problem{Setting: s.Name, Message: "this cannot change when a crawl is resumed; start a new crawl"}
		}
	}
	stored, info, err := m.Workspace.Stored(ctx, path)
	if err != nil {
		return nil, err
	}
	if info.Ending == store.Complete && bytes.Equal(changes.Over(stored).Stored(), stored.Stored()) {
		if retryable, err := m.Workspace.Retryable(ctx, path); err != nil || !retryable {
			return nil, cmp.Or(err, failure(ErrConflict, "the crawl is complete, so there is nothing to resume"))
		}
	}
	r, secrets, err := m.runFor(ctx, c)
	if err != nil {
		return nil, err
	}
	values, err := m.restore(stored, changes, secrets)
	if err != nil {
		return nil, err
	}
	if err := m.equip(&r, values); err != nil {
		return nil, err
	}
	if r.Pages = info.Pages; info.Ending == store.MaxPages && r.MaxPages != 0 && r.MaxPages <= r.Pages {
		return nil, &setup.Problem{Setting: "max-pages", Message: fmt.Sprintf("the crawl has reached its limit with %s; give a higher one", termtext.Count(r.Pages, "page"))}
	}
	return m.enqueue(ctx, r, nil)
}

// runFor returns a crawl's paused run or a new one, and the settings that have its secrets if any do.
func (m *Manager) runFor(ctx context.Context, c *Crawl) (catalog.Run, Sealed, error) {
	r := catalog.Run{Project: c.Project, Crawl: c.ID, Schedule: c.Schedule}
	runs, err := m.Catalog.Runs(ctx, RunFilter{Crawl: c.ID, Limit: 1})
	if err != nil || len(runs) == 0 {
		p, projectErr := findProject(ctx, m.Catalog.Queries, c.Project)
		return r, Sealed(p.Settings), cmp.Or(err, projectErr)
	}
	if State(runs[0].State) == Paused {
		r = runs[0]
	}
	return r, Sealed(runs[0].Settings), nil
}

// restore returns a crawl's settings with changes, and with the secrets that its file left out.
func (m *Manager) restore(stored, changes setup.Values, secrets Sealed) (setup.Values, error) {
	used, e := stored.MissingSecrets(), secrets.envelope()
	maps.DeleteFunc(e.Boxes, func(name string, _ []byte) bool { return !slices.Contains(used, name) })
	sealed, err := m.Seal(changes.Over(Settings{Values: publicPart(stored)}.Public()), e.sealed())
	if err != nil {
		return setup.Values{}, err
	}
	for _, name := range changes.Over(stored).MissingSecrets() {
		if !sealed.Settings().IsSet(name) && single(changes, name) != none {
			return setup.Values{}, &setup.Problem{Setting: name, Message: "the crawl used a secret here that is not stored for this site; give it again, or none to go on without it"}
		}
	}
	return m.Unseal(sealed)
}
