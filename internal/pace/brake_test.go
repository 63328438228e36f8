package pace

import (
	"testing"
	"time"
)

// failing answers our requests with o whenever when reports true.
func (s *sim) failing(o Outcome, when func() bool) {
	s.intercept = func() (Outcome, bool) { return o, when() }
}

func always() bool { return true }

// next reports true for the next n requests.
func next(n int) func() bool {
	return func() bool { n--; return n >= 0 }
}

func TestFailuresHalveThePaceOncePerEpisode(t *testing.T) {
	eachSeed(t, 3, unlimited, func(t *testing.T, s *sim) {
		s.run(5 * second)
		s.failing(Outcome{Kind: Overload, FirstByte: 200 * ms}, next(16))
		s.run(320 * ms)
		if st := s.status(); st.Parallel != 8 || st.State != StateBackingOff {
			t.Errorf("status is %+v, want 8 parallel, backing off", st)
		}
		s.run(10 * second)
		s.wantState(t, StateMaxParallel)
	})
}

func TestOutageGetsFewRequestsAndThePaceReturns(t *testing.T) {
	for name, firstByte := range map[string]time.Duration{"fast 503s": ms, "time-outs": 30 * second} {
		t.Run(name, func(t *testing.T) {
			eachSeed(t, 3, 8, func(t *testing.T, s *sim) {
				s.run(20 * second)
				s.failing(Outcome{Kind: Overload, FirstByte: firstByte}, always)
				atMost(t, "requests in the first minutes", len(s.run(5*minute).ours()), 55)
				p := s.run(time.Hour)
				atMost(t, "parallel requests", p.peak(), 1)
				atMost(t, "requests in an hour", len(p.ours()), 360)
				atLeast(t, "requests in an hour", len(p.ours()), 80)
				s.wantState(t, StateBackingOff)
				s.intercept = nil
				s.run(2 * minute)
				atLeast(t, "workers used after the outage", s.run(minute).used(), 5)
			})
		})
	}
}

func TestSiteThatShedsLoadSeldomHasTo(t *testing.T) {
	eachSeed(t, 3, unlimited, func(t *testing.T, s *sim) {
		s.failing(Outcome{Kind: Overload, FirstByte: ms}, func() bool { return s.inFlight > 8 })
		p := s.run(10 * minute)
		atMost(t, "share of 503s", p.share(Overload), 0.002)
		atLeast(t, "workers used", p.used(), 4)
		atMost(t, "workers used", p.used(), 6.5)
	})
}

func TestRateLimiterWithoutRetryAfter(t *testing.T) {
	eachSeed(t, 1, unlimited, func(t *testing.T, s *sim) {
		tokens, last := 0.0, s.now
		s.failing(Outcome{Kind: Overload, FirstByte: ms}, func() bool {
			tokens, last = min(tokens+2*(s.now-last).Seconds(), 5), s.now // two a second
			if tokens < 1 {
				return true
			}
			tokens--
			return false
		})
		p := s.run(10 * minute)
		atMost(t, "share of 429s", p.share(Overload), 0.2)
		atLeast(t, "pages a second", p.share(Page)*float64(len(p.ours()))/600, 1)
	})
}

func TestRetryAfterPausesTheHost(t *testing.T) {
	for asked, want := range map[time.Duration]time.Duration{7 * second: 7 * second, 24 * time.Hour: MaxPause} {
		eachSeed(t, 2, 8, func(t *testing.T, s *sim) {
			s.join(Limits{MaxParallel: 4})
			s.run(10 * second)
			var answered time.Duration
			s.intercept = func() (Outcome, bool) {
				s.intercept, answered = nil, s.now+ms
				return Outcome{Kind: Overload, FirstByte: ms, RetryAfter: asked}, true
			}
			s.run(second)
			s.wantState(t, StateRetryAfter)
			if got := s.status().PausedUntil.Sub(s.clock()); got != answered+want-s.now {
				t.Errorf("the pause ends in %v, want %v", got, answered+want-s.now)
			}
			s.run(want)
			atMost(t, "requests in the pause", len(span{s, answered, answered + want}.ours()), 0)
			atLeast(t, "requests at its end", len(span{s, answered + want, answered + want + ms}.ours()), 1)
		})
	}
}

func TestScattered500sAreOnlyFindings(t *testing.T) {
	for name, every := range map[string]int{"rare": 200, "one in ten": 10, "one in three": 3} {
		t.Run(name, func(t *testing.T) {
			eachSeed(t, 1, unlimited, func(t *testing.T, s *sim) {
				s.failing(Outcome{Kind: ServerError, FirstByte: 100 * ms}, func() bool { return len(s.requests)%every == 0 })
				s.run(30 * second)
				atLeast(t, "requests a second", len(s.run(20*second).ours())/20, 140)
			})
		})
	}
}

func TestRisingShareOf500sIsOverload(t *testing.T) {
	eachSeed(t, 5, unlimited, func(t *testing.T, s *sim) {
		s.run(10 * second)
		s.failing(Outcome{Kind: ServerError, FirstByte: 100 * ms}, next(1))
		s.run(200 * ms)
		s.wantState(t, StateMaxParallel)
		s.failing(Outcome{Kind: ServerError, FirstByte: 5 * ms}, func() bool { return s.inFlight > 6 })
		s.run(2 * second)
		s.wantState(t, StateBackingOff)
		p := s.run(5 * minute)
		atMost(t, "share of 500s", p.share(ServerError), 0.02)
		atLeast(t, "workers used", p.used(), 3)
	})
}

func TestNothingBut500sOpensAGap(t *testing.T) {
	eachSeed(t, 1, unlimited, func(t *testing.T, s *sim) {
		s.run(10 * second)
		s.failing(Outcome{Kind: ServerError, FirstByte: ms}, always)
		s.run(10 * second)
		p := s.run(minute)
		atMost(t, "requests in a minute", len(p.ours()), 60)
		atLeast(t, "requests in a minute", len(p.ours()), 55)
	})
}

func TestAbandonedRequestsSayNothing(t *testing.T) {
	eachSeed(t, 1, unlimited, func(t *testing.T, s *sim) {
		before := s.status()
		s.failing(Outcome{FirstByte: second}, always)
		s.run(minute)
		if before.InFlight = 1; s.status() != before {
			t.Errorf("status is %+v, want %+v", s.status(), before)
		}
	})
}
