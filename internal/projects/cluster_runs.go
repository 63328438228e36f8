package projects

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// nobody owns a cluster's run until a worker takes it.
const nobody = ""

// maxLosses is how many workers a crawl may cost without getting any further. It may be what kills them.
const maxLosses = 5

// offerOf returns the step of a transaction that offers a run to the workers. On one machine it does nothing.
func (m *Manager) offerOf(ctx context.Context, r catalog.Run) (func(tx *catalog.Tx, run int64) error, error) {
	if m.cluster == nil {
		return func(*catalog.Tx, int64) error { return nil }, nil
	}
	s, err := m.build(Sealed(r.Settings).Settings().Public())
	return func(tx *catalog.Tx, run int64) error { return m.cluster.Queue(ctx, tx, run, s) }, err
}

// release takes a run from its worker, if it has one. Work that was cut short goes back to the queue, unless a pause or
// a stop was asked for. Any other is charged by its last snapshot. The caller stores the run.
func (m *Manager) release(ctx context.Context, tx *catalog.Tx, r *catalog.Run, o outcome) error {
	if err := tx.DropProgress(ctx, r.ID); err != nil {
		return err
	}
	if o.cutShort() && r.Asked == "" {
		p, err := tx.Placement(ctx, r.ID)
		if err != nil {
			return err
		}
		r.State, r.Owner = string(Queued), nobody
		return m.cluster.Requeue(ctx, tx, p)
	}
	s, err := tx.Snapshot(ctx, r.Crawl)
	switch {
	case errors.Is(err, catalog.ErrNoRow):
		r.Crawl, s.Pages = "", r.Pages
	case err != nil:
		return err
	default:
		o.ending = cmp.Or(o.ending, store.Interrupted)
	}
	return m.conclude(ctx, tx, r, o, s.Pages)
}

// reassign releases the runs of workers that are lost. Every process of a cluster does so, and the first one counts.
func (m *Manager) reassign(ctx context.Context) error {
	if stranded, err := m.Catalog.StrandedRuns(ctx); len(stranded) == 0 {
		return err
	}
	defer m.wake()
	return m.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
		if err := tx.DropExpired(ctx); err != nil {
			return err
		}
		stranded, err := tx.StrandedRuns(ctx)
		for i := 0; i < len(stranded) && err == nil; i++ {
			if err = m.rescue(ctx, tx, &stranded[i], ""); err == nil {
				err = tx.PutRun(ctx, &stranded[i])
			}
		}
		return err
	})
}

// rescue releases a run whose worker is lost, or has had a fault of its own. The caller stores the run.
func (m *Manager) rescue(ctx context.Context, tx *catalog.Tx, r *catalog.Run, fault string) error {
	p, err := tx.Placement(ctx, r.ID)
	if err != nil {
		return err
	}
	var o outcome
	if State(r.State) == Running {
		if p.Losses++; p.Losses >= maxLosses && fault != "" {
			o.failure = fmt.Sprintf("it got no further in %d tries, and can be resumed once this is mended on the worker %s: %s", p.Losses, p.Worker, fault)
		} else if p.Losses >= maxLosses {
			o.failure = fmt.Sprintf("%d workers in turn were lost before the crawl got any further, the last being %s; "+
				"check their logs, memory and disks, then resume it", p.Losses, p.Worker)
		}
	}
	if err := tx.PutPlacement(ctx, p); err != nil {
		return err
	}
	return m.release(ctx, tx, r, o)
}

// describePlacement adds to a queued or running run what only the cluster knows.
func (m *Manager) describePlacement(r *Run) error {
	p, err := m.Catalog.Placement(m.life, r.ID)
	if errors.Is(err, catalog.ErrNoRow) {
		return nil // Its project has just been deleted.
	} else if err != nil {
		return err
	}
	if s, err := m.Catalog.Snapshot(m.life, r.Crawl); err == nil {
		r.Pages = max(r.Pages, s.Pages)
	}
	if r.State == Queued {
		r.WaitsFor, err = m.cluster.WaitsFor(m.life, p)
		return err
	}
	r.Worker, r.Progress = p.Worker, &Progress{Phase: Connecting, Samples: []Sample{}, Notices: []string{}}
	report, err := m.Catalog.Progress(m.life, r.ID)
	if errors.Is(err, catalog.ErrNoRow) {
		return nil
	} else if err != nil {
		return err
	}
	return json.Unmarshal([]byte(report), r.Progress)
}

// relay passes what is known of a worker's run on to this process's Progress and Notice. It takes and returns the
// notices that have been passed on.
func (m *Manager) relay(r *Run, told []string) []string {
	var notices []string
	if r.WaitsFor != "" {
		notices = append(notices, "The crawl waits for "+r.WaitsFor+".")
	}
	if p := r.Progress; p != nil {
		notices = append(append(notices, "The worker "+r.Worker+" has the crawl."), p.Notices...)
		if last := len(p.Samples) - 1; last >= 0 && m.options.Progress != nil {
			m.options.Progress(crawl.Progress{
				Elapsed: time.Duration(p.ElapsedSeconds * float64(time.Second)), Pages: p.Pages, Checked: p.Checked, Errors: p.Errors,
				Waiting: p.Waiting, Level: p.Level, Rate: p.URLsPerSecond,
				Pace: pace.Status{State: p.Pace, Parallel: p.Samples[last].Parallel, ResponseTime: time.Duration(p.Samples[last].ResponseMS * float64(time.Millisecond))},
			})
		}
	}
	return m.passOn(notices, told)
}

// passOn tells Notice the notices that are not among told, and returns told with them.
func (m *Manager) passOn(notices, told []string) []string {
	for _, notice := range notices {
		if !slices.Contains(told, notice) && m.options.Notice != nil {
			m.options.Notice(notice)
			told = append(told, notice)
		}
	}
	return told
}
