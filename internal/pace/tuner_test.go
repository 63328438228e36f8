package pace

import (
	"testing"
	"time"
)

const second, minute = time.Second, time.Minute

func wantUnnoticed(t *testing.T, p span) {
	t.Helper()
	atMost(t, "the visitors' median slowdown", p.slowdown(0.5), 1.25)
	atMost(t, "the visitors' 95th percentile slowdown", p.slowdown(0.95), 2)
}

func TestVisitorsNoticeNothingWhileHalfTheCapacityIsUsed(t *testing.T) {
	for _, workers := range []int{2, 3, 4, 8, 12} {
		eachSeed(t, 40, workers, func(t *testing.T, s *sim) {
			p := s.run(20 * second)
			wantUnnoticed(t, p)
			atLeast(t, "workers used", p.used(), float64(workers)/2)
		})
	}
}

func TestSettlesAtThreeQuarters(t *testing.T) {
	eachSeed(t, 10, 8, func(t *testing.T, s *sim) {
		s.run(7 * second)
		st := s.status()
		if st.Parallel != 6 || st.State != StateCapacity || st.Gap != 0 ||
			(st.Baseline-100*ms).Abs() > 2*ms || (st.ResponseTime-100*ms).Abs() > 2*ms {
			t.Errorf("status is %+v, want 6 parallel at site capacity, with 100 ms pages", st)
		}
	})
}

func TestOneWorkerGetsGaps(t *testing.T) {
	eachSeed(t, 10, 1, func(t *testing.T, s *sim) {
		p := s.run(20 * second)
		atMost(t, "share of the worker's time", p.used(), 0.75)
		atLeast(t, "share of the worker's time", p.used(), 0.3)
		atMost(t, "the visitors' median slowdown", p.slowdown(0.5), 1.5)
	})
}

func TestSiteWithoutLimitGetsMaxParallel(t *testing.T) {
	eachSeed(t, 10, unlimited, func(t *testing.T, s *sim) {
		s.wantState(t, StateRampingUp)
		atMost(t, "parallel requests at the start", s.run(300*ms).peak(), 1)
		atLeast(t, "parallel requests within 3 s", s.run(3*second).peak(), 16)
		s.wantState(t, StateMaxParallel)
		p := s.run(2 * minute)
		atMost(t, "parallel requests", p.peak(), 16)
		atLeast(t, "workers used", p.used(), 15)
	})
}

func TestFollowsCapacityDownAndUp(t *testing.T) {
	eachSeed(t, 30, 8, func(t *testing.T, s *sim) {
		s.run(s.between(5*second, 2*minute))
		s.workers = 2
		s.run(5 * second)
		atMost(t, "parallel requests from 5 s after the fall", s.run(10*second).peak(), 3)
		s.workers = 8
		s.run(20 * second)
		atLeast(t, "workers used after the recovery", s.run(10*second).used(), 4)
	})
}

func TestDoesNotCreepUpOverHours(t *testing.T) {
	for _, workers := range []int{1, 4} {
		eachSeed(t, 1, workers, func(t *testing.T, s *sim) {
			s.run(4 * time.Hour)
			p := s.run(time.Hour)
			atMost(t, "workers used", p.used(), 0.77*float64(workers))
			atLeast(t, "workers used", p.used(), 0.4*float64(workers))
			atMost(t, "parallel requests", p.peak(), workers+2)
			wantUnnoticed(t, p)
		})
	}
}

func TestPagesOfMixedCost(t *testing.T) {
	for name, cost := range map[string]func(*sim) time.Duration{
		"shop": (*sim).shop,
		"cached": func(s *sim) time.Duration {
			if s.rng.Float64() < 0.7 {
				return 0
			}
			return s.between(300*ms, 500*ms)
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachSeed(t, 4, 8, func(t *testing.T, s *sim) {
				s.cost = func() time.Duration { return cost(s) }
				for range 2 {
					p := s.run(30 * minute)
					wantUnnoticed(t, p)
					atLeast(t, "workers used", p.used(), 3)
					atMost(t, "workers used", p.used(), 6)
				}
			})
			eachSeed(t, 4, unlimited, func(t *testing.T, s *sim) {
				s.cost = func() time.Duration { return cost(s) }
				atLeast(t, "workers used", s.run(15*minute).used(), 8)
			})
		})
	}
}

func TestOddFirstPagesDoNotSetThePace(t *testing.T) {
	for name, first := range map[string][]time.Duration{"cache hits": {ms, ms, ms, ms, ms}, "cold start": {4 * second}} {
		t.Run(name, func(t *testing.T) {
			eachSeed(t, 5, 8, func(t *testing.T, s *sim) {
				s.intercept = func() (Outcome, bool) {
					if i := len(s.requests) - 1; i < len(first) {
						return Outcome{Kind: Page, FirstByte: first[i]}, true
					}
					return Outcome{}, false
				}
				s.run(15 * second)
				p := s.run(30 * second)
				wantUnnoticed(t, p)
				atLeast(t, "workers used", p.used(), 5)
			})
		})
	}
}

func TestSiteThatChangesSpeedForGoodKeepsItsShare(t *testing.T) {
	for _, change := range [][2]time.Duration{{100 * ms, 300 * ms}, {300 * ms, 100 * ms}} {
		for workers, least := range map[int]float64{8: 4.5, unlimited: 14} {
			eachSeed(t, 5, workers, func(t *testing.T, s *sim) {
				s.cost = s.around(change[0])
				s.run(s.between(30*second, minute))
				s.cost = s.around(change[1])
				s.run(30 * second)
				p := s.run(2 * minute)
				wantUnnoticed(t, p)
				atLeast(t, "workers used", p.used(), least)
				atMost(t, "the baseline's error", (s.status().Baseline - change[1]).Abs(), 20*ms)
			})
		}
	}
}

func TestSiteSlowAtOneRequestGetsGapsUntilItRecovers(t *testing.T) {
	eachSeed(t, 3, unlimited, func(t *testing.T, s *sim) {
		s.cost = s.around(5 * second)
		s.run(minute)
		p := s.run(20 * minute)
		s.wantState(t, StateSlowSite)
		atMost(t, "parallel requests", p.peak(), 1)
		atMost(t, "workers used", p.used(), 0.55)
		s.cost = s.around(100 * ms)
		s.run(2 * minute)
		atLeast(t, "workers used after the recovery", s.run(10*second).used(), 12)
	})
}

func TestNoiseOnOurSideDoesNotHoldBackAFastSite(t *testing.T) {
	for noise, within := range map[time.Duration]time.Duration{ms: 20 * ms, 40 * ms: 600 * ms} {
		eachSeed(t, 10, unlimited, func(t *testing.T, s *sim) {
			s.cost = func() time.Duration { return s.between(ms/5, noise) }
			s.run(within)
			s.wantState(t, StateMaxParallel)
			atLeast(t, "mean requests in flight", s.run(1200*noise/10).used(), 15.5)
		})
	}
}

func TestPauseOfOurProcessIsNotOverload(t *testing.T) {
	eachSeed(t, 10, unlimited, func(t *testing.T, s *sim) {
		from := s.between(10*ms, 40*ms)
		s.cost = func() time.Duration {
			if s.now >= from && s.now < from+300*ms {
				return from + 300*ms - s.now
			}
			return s.between(ms, 3*ms)
		}
		s.run(600 * ms)
		s.wantState(t, StateMaxParallel)
	})
}

func TestQuickSiteWithOneWorkerIsNotSwamped(t *testing.T) {
	eachSeed(t, 3, 1, func(t *testing.T, s *sim) {
		s.cost = s.around(10 * ms)
		atMost(t, "the visitors' median wait in pages", s.run(minute).slowdown(0.5), 6.5)
	})
}

func TestLimitIsNotRaisedWithoutBeingUsed(t *testing.T) {
	eachSeed(t, 3, 4, func(t *testing.T, s *sim) {
		s.crawls[0].demand = 1
		s.run(5 * minute)
		atMost(t, "the limit", s.status().Parallel, 2)
	})
}

func TestHostWithoutPagesGetsAModestPace(t *testing.T) {
	for _, pages := range []int{0, 1, 6} {
		eachSeed(t, 1, unlimited, func(t *testing.T, s *sim) {
			s.intercept = func() (Outcome, bool) { return Outcome{Kind: Other, FirstByte: 30 * ms}, len(s.requests) > pages }
			atMost(t, "parallel requests at the start", s.run(200*ms).peak(), 1)
			if got := s.run(minute).peak(); got != 4 {
				t.Errorf("got %d parallel requests, want 4", got)
			}
			s.wantState(t, StateNoPages)
		})
	}
}
