package store

import (
	"context"
	"database/sql"
	"time"
)

// PaceSample is the pace on the entry page's host at one moment.
type PaceSample struct {
	// Elapsed is the time spent crawling until then.
	Elapsed  time.Duration
	At       time.Time
	Parallel int
	// Rate is in requests a second, since the sample before.
	Rate float64
	// ResponseTime is 0 until a page has answered.
	ResponseTime time.Duration
	// State says what bounds the pace.
	State string
}

func savePace(ctx context.Context, tx *sql.Tx, b *Batch) error {
	return insertEach(ctx, tx, "INSERT INTO pace_samples VALUES (?, ?, ?, ?, ?, ?)", b.Pace, func(s PaceSample) []any {
		return []any{s.Elapsed.Seconds(), s.At.UnixMilli(), s.Parallel, s.Rate, orNull(s.ResponseTime.Microseconds()), s.State}
	})
}
