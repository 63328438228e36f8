package catalog

import (
	"context"
	"fmt"
	"math"
	"strings"
)

// Run is a row of runs.
type Run struct {
	ID, Schedule                    int64
	Project, Crawl, Settings, Owner string
	State, Asked, Ending, Message   string
	MaxPages, Pages                 int
	Reserved, Created, Ended        int64
}

const (
	runColumns = "schedule, project, crawl, settings, owner, state, asked, ending, message, max_pages, pages, reserved, created, ended"
	runValues  = "$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14"
	selectRuns = "SELECT " + runColumns + ", id FROM runs "
)

func (r *Run) fields() []any {
	return []any{&r.Schedule, &r.Project, &r.Crawl, &r.Settings, &r.Owner, &r.State, &r.Asked, &r.Ending, &r.Message,
		&r.MaxPages, &r.Pages, &r.Reserved, &r.Created, &r.Ended, &r.ID}
}

// Run returns the run with an id.
func (q Queries) Run(ctx context.Context, id int64) (Run, error) {
	return one(ctx, q, (*Run).fields, selectRuns+"WHERE id = $1", id)
}

// PutRun replaces a run, or adds one that has no id and gives it one.
func (tx *Tx) PutRun(ctx context.Context, r *Run) (err error) {
	fields := r.fields()
	if r.ID == 0 {
		r.ID, err = value[int64](ctx, tx.Queries, "INSERT INTO runs ("+runColumns+") VALUES ("+runValues+") RETURNING id", fields[:len(fields)-1]...)
		return err
	}
	return tx.exec(ctx, "UPDATE runs SET ("+runColumns+") = ("+runValues+") WHERE id = $15", fields...)
}

// RunFilter chooses runs. Its zero value chooses all.
type RunFilter struct {
	Project, Crawl string
	Schedule       int64
	// Open chooses those that have not ended, Active those of them that are not paused.
	Open, Active bool
	// Limit is 0 for none.
	Limit, Offset int
}

func (f RunFilter) where() (clause string, args []any) {
	conditions := []string{"TRUE"}
	equal := func(column string, value any, given bool) {
		if given {
			args = append(args, value)
			conditions = append(conditions, fmt.Sprintf("%s = $%d", column, len(args)))
		}
	}
	equal("project", f.Project, f.Project != "")
	equal("crawl", f.Crawl, f.Crawl != "")
	equal("schedule", f.Schedule, f.Schedule != 0)
	equal("ended", 0, f.Open)
	if f.Active {
		conditions = append(conditions, "state IN ('queued', 'running')")
	}
	return "WHERE " + strings.Join(conditions, " AND "), args
}

// paging ends a query for the newest rows. A limit of 0 is none.
func paging(limit, offset int) string {
	if limit <= 0 {
		limit = math.MaxInt32
	}
	return fmt.Sprintf(" ORDER BY id DESC LIMIT %d OFFSET %d", limit, max(offset, 0))
}

// Runs returns the chosen runs, newest first.
func (q Queries) Runs(ctx context.Context, f RunFilter) ([]Run, error) {
	where, args := f.where()
	return all(ctx, q, (*Run).fields, selectRuns+where+paging(f.Limit, f.Offset), args...)
}

// CountRuns counts the chosen runs, whatever the limit.
func (q Queries) CountRuns(ctx context.Context, f RunFilter) (int, error) {
	where, args := f.where()
	return value[int](ctx, q, "SELECT count(*) FROM runs "+where, args...)
}

// StateCount counts the runs in one state. Oldest is when the first of them was created.
type StateCount struct {
	State  string
	Runs   int
	Oldest int64
}

// CountStates counts the runs by state.
func (q Queries) CountStates(ctx context.Context) ([]StateCount, error) {
	return all(ctx, q, func(c *StateCount) []any { return []any{&c.State, &c.Runs, &c.Oldest} }, "SELECT state, count(*), min(created) FROM runs GROUP BY state")
}

// NotableRuns returns the runs that have not ended, and each project's last one if that failed. The most pressing come
// first: those queued or running, those paused, then the newest.
func (q Queries) NotableRuns(ctx context.Context) ([]Run, error) {
	return all(ctx, q, (*Run).fields, selectRuns+`WHERE ended = 0 OR state = 'failed' AND id IN (SELECT max(id) FROM runs GROUP BY project)
		ORDER BY state NOT IN ('queued', 'running'), ended > 0, id DESC`)
}

// UntoldRuns returns the runs whose end has not been acted on, oldest first.
func (q Queries) UntoldRuns(ctx context.Context) ([]Run, error) {
	return all(ctx, q, (*Run).fields, selectRuns+"WHERE NOT told AND ended > 0 ORDER BY id")
}

// MarkTold records that the end of a run has been acted on.
func (q Queries) MarkTold(ctx context.Context, id int64) error {
	return q.exec(ctx, "UPDATE runs SET told = TRUE WHERE id = $1", id)
}
