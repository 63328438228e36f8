package pace

import (
	"sync"
	"time"
)

// host hands out one schedule's permits to the goroutines waiting at its gates, by the real clock.
type host struct {
	name string

	mu       sync.Mutex // guards what follows, and the gates' own state
	schedule *schedule
	gates    []*Gate
	arrivals uint64 // numbers the waiters, to keep one order across gates
	timer    *time.Timer
	alarm    time.Time // when timer fires, zero if it is not running
}

// dispatch grants every permit that is due, to the longest waiter first. A crawl held back by its
// own caps does not hold up the others.
func (h *host) dispatch(now time.Time) {
	for {
		g, wake := h.due(now)
		if g == nil {
			h.wakeAt(wake, now)
			return
		}
		w := g.queue.Remove(g.queue.Front()).(*waiter)
		w.permit = g.grant(now)
		close(w.ready)
	}
}

// due returns the gate whose turn it is. Without one, wake is when that changes by time alone: zero
// for never.
func (h *host) due(now time.Time) (first *Gate, wake time.Time) {
	for _, g := range h.gates {
		if g.queue.Len() == 0 {
			continue
		}
		switch at, ok := h.schedule.next(g.share); {
		case !ok:
		case !at.After(now):
			if first == nil || g.head().arrival < first.head().arrival {
				first = g
			}
		case wake.IsZero() || at.Before(wake):
			wake = at
		}
	}
	return first, wake
}

// wakeAt has dispatch run no later than at. An earlier alarm is left alone, since waking early is
// harmless and moving a timer on every request is not free.
func (h *host) wakeAt(at, now time.Time) {
	if at.IsZero() || !h.alarm.IsZero() && !h.alarm.After(at) {
		return
	}
	h.alarm = at
	if h.timer == nil {
		h.timer = time.AfterFunc(at.Sub(now), h.wake)
		return
	}
	h.timer.Reset(at.Sub(now))
}

func (h *host) wake() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.alarm = time.Time{}
	h.dispatch(time.Now())
}
