package cluster

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/riverqueue/river"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// Chromium is the label of a worker that can render, and which a rendered crawl asks for.
const Chromium = "chromium"

// River takes the lower priority first.
const (
	takenOver = 1
	fresh     = 2
)

// job offers a run to the workers. The runs table is the truth: a job that is lost is made again, and one that comes
// twice is void.
type job struct {
	Run int64 `json:"run"`
	// labels make up the kind, since a worker fetches only the kinds that it knows. So all wait in one line.
	labels []string
}

func (j job) Kind() string { return strings.Join(append([]string{"crawl"}, j.labels...), "+") }

// labelsFor returns what a crawl needs of its worker, in the order of a job's kind.
func labelsFor(label string, render bool) (labels []string) {
	if label != "" {
		labels = append(labels, label)
	}
	if render && label != Chromium {
		labels = append(labels, Chromium)
	}
	return labels
}

// Queue offers a queued run with these settings to the workers.
func (c *Cluster) Queue(ctx context.Context, tx *catalog.Tx, run int64, s *setup.Setup) error {
	return c.offer(ctx, tx, catalog.Placement{Run: run, Labels: labelsFor(s.WorkerLabel, s.Render), Sites: sitesOf(s)}, fresh)
}

// Requeue offers a run again, ahead of those that have not begun.
func (c *Cluster) Requeue(ctx context.Context, tx *catalog.Tx, p catalog.Placement) error {
	return c.offer(ctx, tx, p, takenOver)
}

func (c *Cluster) offer(ctx context.Context, tx *catalog.Tx, p catalog.Placement, priority int) error {
	inserted, err := c.queue.InsertTx(ctx, tx.Tx, job{p.Run, p.Labels}, &river.InsertOpts{Priority: priority})
	if err != nil {
		return err
	}
	p.Job = inserted.Job.ID
	return tx.PutPlacement(ctx, p)
}

// Offer is a job that River has given to this worker.
type Offer struct{ Run, Job int64 }

// Why an offer cannot be taken.
var (
	ErrVoid   = errors.New("the run has been given another job")
	ErrNotNow = errors.New("the run is to be offered again later")
)

// Take places the run of an offer with the member, unless its site is busy. The caller marks it as running in the same transaction.
func (m *Member) Take(ctx context.Context, tx *catalog.Tx, o Offer) error {
	// A machine that has slept does not know yet that its lease is over.
	if machines, err := tx.Machines(ctx); err != nil {
		return err
	} else if !slices.ContainsFunc(machines, func(other Machine) bool { return other.ID == m.ID }) {
		m.end(ErrCutOff)
		return ErrVoid
	}
	p, err := tx.Placement(ctx, o.Run)
	if errors.Is(err, catalog.ErrNoRow) || err == nil && p.Job != o.Job {
		return ErrVoid
	} else if err != nil {
		return err
	}
	if other, err := rival(ctx, tx.Queries, p); err != nil {
		return err
	} else if other != 0 {
		return ErrNotNow
	}
	p.Worker = m.Name
	return tx.PutPlacement(ctx, p)
}

// WaitsFor says in words what keeps a queued run from its start, or returns "" if it is only a free worker.
func (c *Cluster) WaitsFor(ctx context.Context, p catalog.Placement) (string, error) {
	machines, err := c.Catalog.Machines(ctx)
	if err != nil {
		return "", err
	}
	fits := func(m Machine) bool {
		return m.Role == Worker && !slices.ContainsFunc(p.Labels, func(label string) bool { return !slices.Contains(m.Labels, label) })
	}
	if !slices.ContainsFunc(machines, fits) {
		return [...]string{"a worker", "a worker with the label ", "a worker with the labels "}[len(p.Labels)] + strings.Join(p.Labels, " and ") + ", and none is running", nil
	}
	other, err := rival(ctx, c.Catalog.Queries, p)
	if other != 0 {
		return "the end of another crawl of the same site", nil
	}
	return "", err
}
