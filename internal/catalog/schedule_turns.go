package catalog

import (
	"context"
	"errors"
	"time"
)

// Turn is one run of a schedule, numbered from 1. A schedule has at most one that is open.
type Turn struct {
	Schedule, Number int64
	Open             bool
	// Record is JSON.
	Record string
}

func (t *Turn) fields() []any { return []any{&t.Schedule, &t.Number, &t.Open, &t.Record} }

// ErrTurnTaken says that a schedule has an open turn, or has been moved on since it was read.
var ErrTurnTaken = errors.New("the schedule's turn has been taken")

// AddTurn opens a schedule's next turn, moves the schedule on to next, and returns the turn's number. Of those who
// have read s, only the first succeeds.
func (tx *Tx) AddTurn(ctx context.Context, s Schedule, next time.Time, record string) (int64, error) {
	_, err := value[int64](ctx, tx.Queries, `UPDATE schedules SET due = $3 WHERE id = $1 AND due IS NOT DISTINCT FROM $2
		AND id NOT IN (SELECT schedule FROM schedule_turns WHERE open) RETURNING id`, s.ID, due(s.Due), due(next))
	if errors.Is(err, ErrNoRow) {
		return 0, ErrTurnTaken
	} else if err != nil {
		return 0, err
	}
	return value[int64](ctx, tx.Queries, `INSERT INTO schedule_turns (schedule, number, open, record)
		SELECT $1, COALESCE(MAX(number), 0) + 1, TRUE, $2 FROM schedule_turns WHERE schedule = $1 RETURNING number`, s.ID, record)
}

// CloseTurn stores how a turn ended.
func (q Queries) CloseTurn(ctx context.Context, t Turn) error {
	return q.exec(ctx, `UPDATE schedule_turns SET open = FALSE, record = $3 WHERE schedule = $1 AND number = $2`, t.Schedule, t.Number, t.Record)
}

const selectTurns = `SELECT schedule, number, open, record FROM schedule_turns `

// Turns returns the newest turns of a schedule, the last one first.
func (q Queries) Turns(ctx context.Context, schedule int64, limit int) ([]Turn, error) {
	return all(ctx, q, (*Turn).fields, selectTurns+`WHERE schedule = $1 ORDER BY number DESC LIMIT $2`, schedule, limit)
}

// OpenTurns returns the open turns of all schedules.
func (q Queries) OpenTurns(ctx context.Context) ([]Turn, error) {
	return all(ctx, q, (*Turn).fields, selectTurns+`WHERE open ORDER BY schedule`)
}
