package pace

import (
	"slices"
	"time"
)

// maxInterval keeps the gap for an absurdly small MaxRate from overflowing a Duration.
const maxInterval = 365 * 24 * time.Hour

// schedule is the state machine for one host and the crawls that share it. It never reads a clock
// and never blocks.
type schedule struct {
	controller
	shares []*share
	// delay is the longest Crawl-delay of any share. One value for all keeps a crawl with a short
	// delay from starving one with a long delay.
	delay time.Duration
}

// share is one crawl's part in a schedule.
type share struct {
	maxParallel int
	interval    time.Duration // between starts, from MaxRate
	delay       time.Duration
	inFlight    int
	lastStart   time.Time
}

func newSchedule() *schedule {
	return &schedule{controller: newController()}
}

func (s *schedule) join(l Limits) *share {
	sh := &share{maxParallel: max(l.MaxParallel, 1)}
	if l.MaxRate > 0 {
		sh.interval = time.Duration(min(float64(time.Second)/l.MaxRate, float64(maxInterval)))
	}
	s.shares = append(s.shares, sh)
	s.recount()
	return sh
}

func (s *schedule) leave(sh *share) {
	s.shares = slices.DeleteFunc(s.shares, func(other *share) bool { return other == sh })
	s.recount()
}

func (s *schedule) setDelay(sh *share, d time.Duration) {
	sh.delay = max(d, 0)
	s.recount()
}

// recount derives the host's bounds from its shares. The ceiling is the highest cap and not their
// sum: a second crawl is no reason for the site to get more.
func (s *schedule) recount() {
	ceiling := 1
	s.delay = 0
	for _, sh := range s.shares {
		ceiling = max(ceiling, sh.maxParallel)
		s.delay = max(s.delay, sh.delay)
	}
	s.tuner.setCeiling(ceiling)
}

// next returns the earliest time at which sh may start a request, which may be long past. It
// reports false if another request has to finish first.
func (s *schedule) next(sh *share) (time.Time, bool) {
	at, ok := s.earliest()
	if !ok || sh.inFlight >= sh.maxParallel {
		return time.Time{}, false
	}
	at = later(at, sh.lastStart.Add(sh.interval))
	if sh.delay > 0 {
		for _, other := range s.shares {
			if other.delay > 0 {
				at = later(at, other.lastStart.Add(s.delay))
			}
		}
	}
	return at, true
}

// start records a request that next allowed.
func (s *schedule) start(sh *share, now time.Time) ticket {
	sh.inFlight++
	sh.lastStart = now
	return s.begin(now)
}

func (s *schedule) finish(sh *share, t ticket, o Outcome, now time.Time) {
	sh.inFlight--
	s.end(t, o, now)
}

func (s *schedule) status(sh *share, now time.Time) Status {
	st := s.describe(now)
	st.InFlight = sh.inFlight
	if st.Parallel >= sh.maxParallel {
		st.Parallel = sh.maxParallel
		if st.Gap == 0 && st.PausedUntil.IsZero() {
			st.State = StateMaxParallel
		}
	}
	gap, state := sh.interval, StateMaxRate
	if sh.delay > 0 && s.delay >= gap {
		gap, state = s.delay, StateCrawlDelay
	}
	// A cap bounds the pace only if requests would otherwise start closer together than it allows.
	uncapped := max(st.ResponseTime/time.Duration(st.Parallel), st.Gap)
	if gap > uncapped && st.PausedUntil.IsZero() {
		st.State = state
	}
	st.Gap = max(st.Gap, gap)
	return st
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
