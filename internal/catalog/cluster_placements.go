package catalog

import "context"

// Placement is a row of placements.
type Placement struct {
	Run, Job      int64
	Labels, Sites Words
	Worker        string
	Losses        int
}

const selectPlacements = "SELECT run, job, labels, sites, worker, losses FROM placements "

func (p *Placement) fields() []any {
	return []any{&p.Run, &p.Job, &p.Labels, &p.Sites, &p.Worker, &p.Losses}
}

// Placement returns that of a run.
func (q Queries) Placement(ctx context.Context, run int64) (Placement, error) {
	return one(ctx, q, (*Placement).fields, selectPlacements+"WHERE run = $1", run)
}

// RunningPlacements returns those of the runs that workers have taken.
func (q Queries) RunningPlacements(ctx context.Context) ([]Placement, error) {
	return all(ctx, q, (*Placement).fields, selectPlacements+"JOIN runs ON id = run WHERE state = 'running' ORDER BY run")
}

// PutPlacement adds a placement or replaces it.
func (tx *Tx) PutPlacement(ctx context.Context, p Placement) error {
	return tx.exec(ctx, `INSERT INTO placements VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (run) DO UPDATE SET job = $2, labels = $3, sites = $4, worker = $5, losses = $6`, p.fields()...)
}

// ForgiveLosses records that a run's crawl has grown.
func (tx *Tx) ForgiveLosses(ctx context.Context, run int64) error {
	return tx.exec(ctx, "UPDATE placements SET losses = 0 WHERE run = $1", run)
}

// jobTaker is the River client that took a job last. A worker's client has the id of its machine.
const jobTaker = "attempted_by[cardinality(attempted_by)]"

// StrandedRuns returns the runs that nobody is going to work on: those whose worker is lost, and those that are queued
// without a job.
func (q Queries) StrandedRuns(ctx context.Context) ([]Run, error) {
	const living = "(SELECT id FROM machines WHERE " + alive + ")"
	return all(ctx, q, (*Run).fields, selectRuns+`WHERE state = 'running' AND owner NOT IN `+living+` OR state = 'queued' AND NOT EXISTS (
		SELECT FROM placements p JOIN river_job j ON j.id = p.job
		WHERE p.run = runs.id AND j.finalized_at IS NULL AND (j.state <> 'running' OR `+jobTaker+` IN `+living+`)) ORDER BY id`)
}

// Progress returns what a run's worker has reported last, or fails with ErrNoRow.
func (q Queries) Progress(ctx context.Context, run int64) (string, error) {
	return value[string](ctx, q, "SELECT report FROM progress WHERE run = $1", run)
}

// PutProgress stores a report, unless the run is no longer that owner's.
func (q Queries) PutProgress(ctx context.Context, run int64, owner, report string) error {
	return q.exec(ctx, `INSERT INTO progress SELECT id, $3 FROM runs WHERE id = $1 AND owner = $2 AND state = 'running'
		ON CONFLICT (run) DO UPDATE SET report = $3`, run, owner, report)
}

// DropProgress forgets a run's report.
func (q Queries) DropProgress(ctx context.Context, run int64) error {
	return q.exec(ctx, "DELETE FROM progress WHERE run = $1", run)
}
