package store

import (
	"context"
	"slices"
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

func savePace(ctx context.Context, tx *transaction, b *Batch) error {
	return insert(ctx, tx, "pace_samples", slices.Values(b.Pace), func(s PaceSample, row *cells) {
		row.float(s.Elapsed.Seconds()).int(s.At.UnixMilli()).int(int64(s.Parallel)).float(s.Rate).someInt(s.ResponseTime.Microseconds()).text(s.State)
	})
}
