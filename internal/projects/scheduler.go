package projects

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
)

// schedulerPause is how long the scheduler waits before it asks again. It sets no timer for the next run, so
// it also notices what the shell has changed, a clock that was set and a machine that slept.
const schedulerPause = 2 * time.Second

// RunSchedules is the server's scheduler. It returns when ctx ends. Of a cluster's servers one at a time does the work.
func (m *Manager) RunSchedules(ctx context.Context, log func(error)) {
	for logged := ""; ctx.Err() == nil; {
		if err := m.ifLeading(ctx, m.AdvanceSchedules); err == nil {
			logged = ""
		} else if ctx.Err() == nil && err.Error() != logged {
			logged = err.Error()
			log(err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(schedulerPause):
		}
	}
}

// AdvanceSchedules concludes the runs that have ended, and starts those that are due. Calls must not overlap.
func (m *Manager) AdvanceSchedules(ctx context.Context) error {
	open, err := m.Catalog.OpenTurns(ctx)
	errs := []error{err}
	for _, row := range open {
		errs = append(errs, m.concludeTurn(ctx, row))
	}
	due, err := m.Catalog.DueSchedules(ctx, m.Now())
	for _, row := range due {
		// While its project is being crawled, a schedule stays due.
		if _, err := m.beginTurn(ctx, row, false); !errors.Is(err, ErrConflict) {
			errs = append(errs, err)
		}
	}
	return errors.Join(append(errs, err)...)
}

// RunScheduleNow starts a run out of turn, also of a paused schedule. The coming runs stay as they are.
// A run that is refused is no error, but has that outcome.
func (m *Manager) RunScheduleNow(ctx context.Context, id int64) (ScheduleRun, error) {
	row, err := m.Catalog.Schedule(ctx, id)
	if err != nil {
		return ScheduleRun{}, noSchedule(id, err)
	}
	return m.beginTurn(ctx, row, true)
}

func (m *Manager) beginTurn(ctx context.Context, row catalog.Schedule, manual bool) (ScheduleRun, error) {
	_, c, err := readPlan(row)
	if err != nil {
		return ScheduleRun{}, err
	}
	earlier, err := m.turns(ctx, row.ID, 0)
	if err != nil {
		return ScheduleRun{}, err
	}
	if len(earlier) > 0 && earlier[0].open {
		return ScheduleRun{}, turnTaken()
	}
	now, next := m.Now().In(c.Zone()).Truncate(time.Second), row.Due
	t := turn{ScheduleRun: ScheduleRun{Due: now, Started: now, Manual: manual, Outcome: ScheduleRunning, Steps: []ScheduleStep{}}}
	if !manual {
		t.Due = row.Due.In(c.Zone())
		for next, _ = c.After(t.Due); !next.IsZero() && !next.After(now); next, _ = c.After(next) {
			t.Missed++
		}
	}
	// The turn and its run are stored together, so neither a crash nor a second server can repeat them.
	saving := context.WithoutCancel(ctx)
	record := func(tx *catalog.Tx, run int64) (err error) {
		t.Run = run
		if t.Number, err = tx.AddTurn(saving, row, next, t.record()); errors.Is(err, catalog.ErrTurnTaken) {
			return turnTaken()
		}
		return err
	}
	request, err := m.requestFor(ctx, row, &t, earlier)
	if err == nil {
		_, err = m.start(ctx, request, record)
	}
	if err != nil && ctx.Err() == nil && !errors.Is(err, ErrConflict) && !errors.Is(err, ErrUnreachable) {
		t.Outcome, t.Reason = ScheduleRefused, m.placeless(err)
		if err = m.Catalog.Tx(saving, func(tx *catalog.Tx) error { return record(tx, 0) }); err != nil {
			err = fmt.Errorf("a run of schedule %d could not be recorded: %w", row.ID, err)
		}
	}
	return t.ScheduleRun, err
}

func turnTaken() error {
	return failure(ErrConflict, "the schedule's last run has not ended, or no server has done what follows it; wait for it, or stop it")
}

// baseline returns the turn that the next is compared with, or the zero value. One that was stopped
// serves only for want of a better: it would hide the new errors on all the pages that it lacks.
func baseline(turns []turn) turn {
	i := slices.IndexFunc(turns, func(t turn) bool { return t.usable() && t.Outcome == ScheduleDone })
	if i < 0 {
		i = slices.IndexFunc(turns, turn.usable)
	}
	if i < 0 {
		return turn{}
	}
	return turns[i]
}

// requestFor returns the crawl that a turn is to make, and notes in the turn what that is compared with.
func (m *Manager) requestFor(ctx context.Context, row catalog.Schedule, t *turn, earlier []turn) (Request, error) {
	values, err := m.runValues(row)
	if err != nil {
		return Request{}, err
	}
	// Nothing about the previous crawl may fail this run: it would fail all later ones in the same way.
	previous := baseline(earlier)
	if c, err := m.Crawl(ctx, previous.Crawl); errors.Is(err, ErrUnreachable) {
		return Request{}, err
	} else if err != nil || c.Ending == Unreadable {
		previous = turn{}
	}
	t.Setup, t.Previous = xxh3.Hash(values.Stored()), previous.Crawl
	// Only a crawl with the same settings can stand in for pages that have not changed.
	if t.Previous == "" || t.Setup != previous.Setup || earlier[0].Outcome == ScheduleFailed {
		values = values.Without("conditional")
	}
	return Request{Project: row.Project, Values: with(values, "previous", t.Previous), Schedule: row.ID}, nil
}
