package catalog

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"time"
)

// Schedule is a recurring crawl. Plan is JSON, and Settings and Webhook are sealed.
type Schedule struct {
	ID                             int64
	Project, Plan                  string
	Settings, Webhook, WebhookHost string
	Paused                         bool
	// Due is zero when no run is to come.
	Due time.Time
	// ProjectName is only read.
	ProjectName string
}

func (s *Schedule) fields() []any {
	return []any{&s.ID, &s.Project, &s.ProjectName, &s.Plan, &s.Settings, &s.Webhook, &s.WebhookHost, &s.Paused, (*due)(&s.Due)}
}

// AddSchedule stores a new schedule and returns its id.
func (c *Catalog) AddSchedule(ctx context.Context, s Schedule) (id int64, err error) {
	err = c.Tx(ctx, func(tx *Tx) error {
		if id, err = value[int64](ctx, tx.Queries, `UPDATE schedule_counter SET last = last + 1 RETURNING last`); err != nil {
			return err
		}
		return tx.exec(ctx, `INSERT INTO schedules (id, project, plan, settings, webhook, webhook_host, paused, due)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`, id, s.Project, s.Plan, s.Settings, s.Webhook, s.WebhookHost, s.Paused, due(s.Due))
	})
	return id, err
}

// ChangeSchedule stores what change makes of a schedule, which nobody else changes meanwhile. Change must not use the catalog.
func (c *Catalog) ChangeSchedule(ctx context.Context, id int64, change func(*Schedule) error) error {
	return c.Tx(ctx, func(tx *Tx) error {
		s, err := tx.Schedule(ctx, id)
		if err == nil {
			err = change(&s)
		}
		if err == nil {
			err = tx.exec(ctx, `UPDATE schedules SET plan = $2, settings = $3, webhook = $4, webhook_host = $5, paused = $6, due = $7
				WHERE id = $1`, id, s.Plan, s.Settings, s.Webhook, s.WebhookHost, s.Paused, due(s.Due))
		}
		return err
	})
}

// DeleteSchedule deletes a schedule with its turns.
func (q Queries) DeleteSchedule(ctx context.Context, id int64) error {
	return q.exec(ctx, `DELETE FROM schedules WHERE id = $1`, id)
}

const (
	selectSchedules = `SELECT s.id, s.project, p.name, s.plan, s.settings, s.webhook, s.webhook_host, s.paused, s.due
		FROM schedules s JOIN projects p ON p.id = s.project `
	soonestFirst = ` ORDER BY s.due IS NULL, s.due, s.id`
)

// Schedule returns one schedule, or ErrNoRow.
func (q Queries) Schedule(ctx context.Context, id int64) (Schedule, error) {
	return one(ctx, q, (*Schedule).fields, selectSchedules+`WHERE s.id = $1`, id)
}

// Schedules returns those of a project, or all for "".
func (q Queries) Schedules(ctx context.Context, project string) ([]Schedule, error) {
	return all(ctx, q, (*Schedule).fields, selectSchedules+`WHERE $1 IN ('', s.project)`+soonestFirst, project)
}

// DueSchedules returns those whose time has come and whose last turn is over.
func (q Queries) DueSchedules(ctx context.Context, now time.Time) ([]Schedule, error) {
	return all(ctx, q, (*Schedule).fields, selectSchedules+`WHERE s.due <= $1
		AND s.id NOT IN (SELECT schedule FROM schedule_turns WHERE open)`+soonestFirst, now.UnixMilli())
}

// due is a time as its column holds it: Unix milliseconds, or null for the zero time.
type due time.Time

func (d due) Value() (driver.Value, error) {
	return sql.NullInt64{Int64: time.Time(d).UnixMilli(), Valid: !time.Time(d).IsZero()}.Value()
}

func (d *due) Scan(column any) error {
	var milliseconds sql.NullInt64
	err := milliseconds.Scan(column)
	if milliseconds.Valid {
		*d = due(time.UnixMilli(milliseconds.Int64).UTC())
	}
	return err
}
