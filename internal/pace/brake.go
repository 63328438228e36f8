package pace

import "time"

const (
	// Failures at one request open a gap, which doubles from firstGap to maxGap.
	firstGap, maxGap = 50 * time.Millisecond, 10 * time.Second
	// maxErrorGap is the most that 500s alone open it: they may be just a run of broken pages.
	maxErrorGap = time.Second
	// gapClosing is the run of good answers that would close any gap. The nth closes n parts in
	// gapClosing of it: slowly at first, for a rate limiter, then fast, for an outage that is over.
	gapClosing = 40
	// The good answers needed to pass the mark double from minPatience to maxPatience while passing
	// it keeps ending in failure.
	minPatience, maxPatience = 32, 4096
)

// brake bounds the pace after failures. It counts answers and ignores their times, so it also works
// on a host without pages and on one that fails faster than it serves.
type brake struct {
	limit    int // 0 when the brake is off
	mark     int // a safe share of the limit that failed, where recovery waits
	patience int
	gap      time.Duration
	streak   int // good answers since the last failure or raise
	// episode changes with each cut. Requests begun before a cut fail for the cause it dealt with.
	episode uint64
}

// bound lowers limit to what the brake allows.
func (b *brake) bound(limit int) int {
	if b.limit == 0 {
		return limit
	}
	return min(limit, b.limit)
}

// failed halves the pace, once per episode. The gap grows to widest at most.
func (b *brake) failed(tk ticket, limit int, widest time.Duration) {
	if tk.episode != b.episode {
		return
	}
	b.episode++
	if b.limit > b.mark {
		b.patience = min(4*b.patience, maxPatience)
	} else {
		b.patience = max(b.patience/4, minPatience)
	}
	if limit == 1 {
		b.gap = max(b.gap, min(max(2*b.gap, firstGap), widest))
	}
	b.limit, b.mark, b.streak = max(limit/2, 1), max(int(headroom*float64(limit)), 1), 0
}

// answered eases the brake after a good answer, and releases it at the ceiling.
func (b *brake) answered(tk ticket, ceiling int) {
	if b.limit == 0 || tk.episode != b.episode {
		return
	}
	b.streak++
	if b.gap > 0 {
		if b.gap -= b.gap * time.Duration(b.streak) / gapClosing; b.gap < firstGap/2 {
			b.gap = 0
		}
		return
	}
	needed := 2 * b.limit
	if b.limit == b.mark {
		needed = max(needed, b.patience)
	}
	if b.streak < needed {
		return
	}
	b.streak = 0
	if b.limit++; b.limit > ceiling {
		b.limit, b.patience = 0, 0
	}
}

// errorShare follows the share of answers that are 500s, over about the last 16 and the last 256.
type errorShare struct{ recent, usual float64 }

// widestGap allows gaps only while most answers are 500s. Fewer, at one request, are not our doing.
func (e *errorShare) widestGap() time.Duration {
	if e.recent < 0.5 {
		return 0
	}
	return maxErrorGap
}

// add counts one answer and reports whether the share is rising. On a site without errors that takes
// four close together. The margin grows with the usual share, as its chance variation does.
func (e *errorShare) add(failed bool) (rising bool) {
	x := 0.0
	if failed {
		x = 1
	}
	e.recent += (x - e.recent) / 16
	e.usual += (x - e.usual) / 256
	return e.recent > 0.18+1.5*e.usual
}
