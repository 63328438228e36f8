package cluster

import (
	"context"
	"time"
)

const (
	firstRetry = 100 * time.Millisecond
	lastRetry  = 5 * time.Second
)

// Pause waits, and reports whether ctx has lasted.
func Pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// Persist calls try at least once, and again until it succeeds or ctx ends. It reports whether it succeeded.
func Persist(ctx context.Context, log func(error), try func() error) bool {
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		err := try()
		if err == nil {
			return true
		}
		if ctx.Err() == nil {
			log(err)
		}
		if !Pause(ctx, wait) {
			return false
		}
	}
}
