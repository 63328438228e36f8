package projects

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// Request asks for a crawl of a project.
type Request struct {
	Project string
	// Values are the whole settings, or zero for the project's. Secrets that they lack come from the project,
	// as by Seal. Their previous is the id of a crawl, or "latest" for the project's newest if it has one.
	Values setup.Values
	// Changes are laid over them.
	Changes setup.Values
	// Save makes the settings the project's too, but for the crawl's name and a previous crawl's id.
	Save     bool
	Schedule int64
}

// Start queues a crawl, which this process or a worker runs. It fails with ErrConflict while the project has another
// that is queued or running.
func (m *Manager) Start(ctx context.Context, request Request) (*Run, error) {
	return m.start(ctx, request, nil)
}

// start is Start with more for its transaction to do, unless also is nil or the request saves its settings.
func (m *Manager) start(ctx context.Context, request Request, also func(tx *catalog.Tx, run int64) error) (*Run, error) {
	p, err := findProject(ctx, m.Catalog.Queries, request.Project)
	if err != nil {
		return nil, err
	}
	values := request.Values
	if reflect.ValueOf(values).IsZero() {
		values = Sealed(p.Settings).Settings().Public()
	}
	values = onSite(request.Changes.Over(values), p)
	r := catalog.Run{Project: p.ID, Schedule: request.Schedule}
	if err := m.plan(&r, values, p); err != nil {
		return nil, err
	}
	if !request.Save {
		return m.enqueue(ctx, r, also)
	}
	return m.enqueue(ctx, r, func(tx *catalog.Tx, _ int64) error {
		if values = values.Without("name"); single(values, "previous") != latest {
			values = values.Without("previous", "conditional")
		}
		return updateProject(ctx, tx, p.ID, func(p *catalog.Project) error { return m.configure(p, values) })
	})
}

// Check judges settings as Start would, but for whether there are enough credits.
func (m *Manager) Check(ctx context.Context, project string, values setup.Values) error {
	p, err := findProject(ctx, m.Catalog.Queries, project)
	if err != nil {
		return err
	}
	var r catalog.Run
	if err := m.plan(&r, onSite(values, p), p); err != nil {
		return err
	}
	credits, err := m.Catalog.Credits(ctx)
	if err == nil && credits.Enabled && r.MaxPages == 0 {
		return needsLimit()
	}
	return err
}

// plan gives a new run its settings: those asked for, the project's secrets, and the defaults of the moment.
func (m *Manager) plan(r *catalog.Run, values setup.Values, p catalog.Project) error {
	if _, err := m.vet(values); err != nil {
		return err
	}
	sealed, err := m.Seal(values, Sealed(p.Settings))
	if err != nil {
		return err
	}
	if values, err = m.Unseal(sealed); err != nil {
		return err
	}
	return m.equip(r, values.Over(m.options.Defaults))
}

// equip gives a run settings that hold all their secrets.
func (m *Manager) equip(r *catalog.Run, values setup.Values) error {
	if user, lacking := values.NeedsPassword(); lacking {
		return &setup.Problem{Setting: "user", Message: fmt.Sprintf("no password of %q is stored for this site; give NAME:PASSWORD, or none", user)}
	}
	s, err := m.build(values)
	if err != nil {
		return err
	}
	// In a cluster the run waits for a worker that has a browser.
	if err := crawl.CheckBrowser(s, m.options.Chromium); err != nil && m.cluster == nil {
		return err
	}
	sealed, err := m.Seal(values, "")
	r.Settings, r.MaxPages = string(sealed), s.MaxPages
	return err
}

// enqueue stores a new or paused run as queued, with its credits reserved, and sets to work on it. also,
// unless nil, is part of the transaction.
func (m *Manager) enqueue(ctx context.Context, r catalog.Run, also func(tx *catalog.Tx, run int64) error) (*Run, error) {
	owner, err := m.self()
	if err != nil {
		return nil, err
	}
	if err := m.endOrphans(ctx); err != nil {
		return nil, err
	}
	// A caller that goes away must not leave it unknown whether the run was stored.
	ctx = context.WithoutCancel(ctx)
	offer, err := m.offerOf(ctx, r)
	if err != nil {
		return nil, err
	}
	err = m.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
		if _, err := findProject(ctx, tx.Queries, r.Project); err != nil {
			return err
		}
		if err := m.refuseActive(ctx, tx.Queries, RunFilter{Project: r.Project}); err != nil {
			return err
		}
		if r.ID == 0 {
			r.Created = m.Now().UnixMilli()
		} else if now, err := findRun(ctx, tx.Queries, r.ID); err != nil || State(now.State) != Paused {
			return errors.Join(err, failure(ErrConflict, "the run is no longer paused"))
		}
		r.Owner, r.State, r.Asked, r.Ending = owner, string(Queued), "", ""
		// The ledger needs the run's id.
		if err := tx.PutRun(ctx, &r); err != nil {
			return err
		}
		if err := m.reserve(ctx, tx, &r); err != nil {
			return err
		}
		if err := tx.PutRun(ctx, &r); err != nil {
			return err
		}
		if err := offer(tx, r.ID); err != nil || also == nil {
			return err
		}
		return also(tx, r.ID)
	})
	if err != nil {
		return nil, err
	}
	if m.cluster == nil {
		m.launch(r.ID, owner)
	}
	return new(m.describeRun(r)), nil
}

// RecordFailure keeps a failed run for a request that Start refused and that no one was there to see.
func (m *Manager) RecordFailure(ctx context.Context, request Request, cause error) (*Run, error) {
	now := m.Now().UnixMilli()
	r := catalog.Run{Project: request.Project, Schedule: request.Schedule, State: string(Failed), Message: m.placeless(cause), Created: now, Ended: now}
	err := m.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
		if _, err := findProject(ctx, tx.Queries, r.Project); err != nil {
			return err
		}
		return tx.PutRun(ctx, &r)
	})
	if err != nil {
		return nil, err
	}
	m.wake()
	return new(m.describeRun(r)), nil
}
