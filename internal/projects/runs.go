package projects

import (
	"context"
	"errors"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// RunFilter chooses runs.
type RunFilter = catalog.RunFilter

func findRun(ctx context.Context, q catalog.Queries, id int64) (catalog.Run, error) {
	r, err := q.Run(ctx, id)
	if errors.Is(err, catalog.ErrNoRow) {
		err = failure(ErrNotFound, "there is no run %d", id)
	}
	return r, err
}

func active(r catalog.Run) bool { return State(r.State) == Queued || State(r.State) == Running }

// Run returns the run with an id.
func (m *Manager) Run(ctx context.Context, id int64) (*Run, error) {
	r, err := findRun(ctx, m.Catalog.Queries, id)
	if err != nil {
		return nil, err
	}
	return new(m.describeRun(r)), nil
}

// Runs lists runs, newest first.
func (m *Manager) Runs(ctx context.Context, filter RunFilter) (*excerpt.List[Run], error) {
	rows, err := m.Catalog.Runs(ctx, filter)
	if err != nil {
		return nil, err
	}
	list := &excerpt.List[Run]{Items: make([]Run, len(rows))}
	for i, row := range rows {
		list.Items[i] = m.describeRun(row)
	}
	list.Total, err = m.Catalog.CountRuns(ctx, filter)
	return list, err
}

func (m *Manager) describeRun(row catalog.Run) Run {
	r := Run{
		ID: row.ID, Project: row.Project, Crawl: m.existing(row.Crawl), Schedule: row.Schedule, State: State(row.State), Asked: State(row.Asked),
		Ending: store.Ending(row.Ending), Message: row.Message, Created: instant(row.Created), MaxPages: row.MaxPages, Pages: row.Pages,
	}
	if r.State.Ended() {
		r.Ended = new(instant(row.Ended))
	}
	if m.cluster != nil && active(row) {
		m.report(m.describePlacement(&r))
	} else if l := m.liveRun(r.ID); l != nil && r.State == Running {
		r.Progress = l.snapshot()
	}
	if r.Progress != nil {
		r.Pages = max(r.Pages, r.Progress.Pages)
	}
	return r
}

// Pause halts a run with everything saved, and frees its place and its credits. It returns at once.
func (m *Manager) Pause(ctx context.Context, id int64) (*Run, error) {
	return m.ask(ctx, id, Paused)
}

// Stop ends a run, and has what it has crawled analysed. Unless the run is paused, it returns at once.
func (m *Manager) Stop(ctx context.Context, id int64) (*Run, error) {
	r, err := findRun(ctx, m.Catalog.Queries, id)
	if err != nil {
		return nil, err
	}
	if State(r.State) == Paused || State(r.State) == Queued && r.Owner == nobody {
		if err := m.analyse(ctx, r.Crawl); err != nil {
			return nil, err
		}
	}
	return m.ask(ctx, id, Done)
}

// ask tells a run's owner what is wanted. Asking again is no error.
func (m *Manager) ask(ctx context.Context, id int64, wanted State) (*Run, error) {
	// Looked up later, it could be the work of a resume that has come in between.
	l := m.liveRun(id)
	ctx = context.WithoutCancel(ctx)
	err := m.changeRun(ctx, id, func(tx *catalog.Tx, r *catalog.Run) error {
		switch state := State(r.State); {
		case state.Ended() && wanted == Paused:
			return failure(ErrConflict, "the run has ended, so there is nothing to pause")
		case state == Paused && wanted == Done:
			r.State, r.Ended = string(stopped(m.existing(r.Crawl))), m.Now().UnixMilli()
		case active(*r) && State(r.Asked) != Done:
			if r.Asked = string(wanted); r.Owner == nobody {
				return m.release(ctx, tx, r, outcome{})
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if l != nil {
		l.cancel()
	}
	m.wake()
	return m.Run(ctx, id)
}

// stopped returns the state in which a run with a crawl, or with "" for none, ends when it is stopped.
func stopped(crawl string) State {
	if crawl == "" {
		return Cancelled
	}
	return Done
}

func (m *Manager) changeRun(ctx context.Context, id int64, change func(*catalog.Tx, *catalog.Run) error) error {
	return m.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
		r, err := findRun(ctx, tx.Queries, id)
		if err != nil {
			return err
		}
		if err := change(tx, &r); err != nil {
			return err
		}
		return tx.PutRun(ctx, &r)
	})
}

// Wait returns a run once it has ended or is paused. Once it has seen the run, it outlasts a database that is away.
func (m *Manager) Wait(ctx context.Context, id int64) (*Run, error) {
	var last *Run
	for told := []string{}; ; {
		var (
			done <-chan struct{}
			r    *Run
			err  error
		)
		if l := m.liveRun(id); l != nil {
			done = l.done
		} else {
			err = m.endOrphans(ctx)
		}
		if err == nil {
			r, err = m.Run(ctx, id)
		}
		switch {
		case last != nil && errors.Is(err, ErrUnreachable):
			told = m.passOn([]string{"Waiting, since " + err.Error() + "."}, told)
		case err != nil || r.State.Ended() || r.State == Paused:
			return r, err
		case m.cluster != nil:
			last, told = r, m.relay(r, told)
		default:
			last = r
		}
		select {
		case <-ctx.Done():
			return last, ctx.Err()
		case <-done:
		case <-time.After(lookEvery):
		}
	}
}

// wake has the server look for ended runs.
func (m *Manager) wake() {
	select {
	case m.ended <- struct{}{}:
	default:
	}
}
