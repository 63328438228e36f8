package pace

import (
	"math"
	"testing"
	"time"
)

// closest is the least time between two of our starts.
func (p span) closest() time.Duration {
	least, all := time.Duration(math.MaxInt64), p.ours()
	for i := 1; i < len(all); i++ {
		least = min(least, all[i].start-all[i-1].start)
	}
	return least
}

// by counts a crawl's requests.
func (p span) by(c *simCrawl) (n int) {
	for _, r := range p.ours() {
		if r.crawl == c {
			n++
		}
	}
	return n
}

func TestCrawlDelayIsAFloorOnTheGap(t *testing.T) {
	eachSeed(t, 2, unlimited, func(t *testing.T, s *sim) {
		s.schedule.setDelay(s.crawls[0].share, 2*second)
		p := s.run(10 * minute)
		atLeast(t, "the least gap", p.closest(), 2*second)
		atLeast(t, "requests", len(p.ours()), 300)
		s.wantState(t, StateCrawlDelay)
		s.schedule.setDelay(s.crawls[0].share, 0)
		atLeast(t, "parallel requests without the delay", s.run(5*second).peak(), 16)
	})
}

func TestCrawlsShareOneCrawlDelay(t *testing.T) {
	eachSeed(t, 1, unlimited, func(t *testing.T, s *sim) {
		s.schedule.setDelay(s.crawls[0].share, second)
		s.schedule.setDelay(s.join(Limits{MaxParallel: 16}).share, 3*second)
		atLeast(t, "the least gap", s.run(minute).closest(), 3*second)
	})
}

func TestMaxRateHolds(t *testing.T) {
	for _, rate := range []float64{0.1, 4, 50} {
		eachSeed(t, 1, unlimited, func(t *testing.T, s *sim) {
			s.only(Limits{MaxParallel: 16, MaxRate: rate})
			p := s.run(100 * second)
			atLeast(t, "the least gap", p.closest(), seconds(1/rate))
			atLeast(t, "requests", float64(len(p.ours())), 95*rate)
			s.wantState(t, StateMaxRate)
		})
	}
}

func TestMaxParallelHolds(t *testing.T) {
	for given, want := range map[int]int{-1: 1, 0: 1, 1: 1, 3: 3, 100: 100} {
		eachSeed(t, 1, unlimited, func(t *testing.T, s *sim) {
			s.only(Limits{MaxParallel: given})
			if got := s.run(10 * second).peak(); got != want {
				t.Errorf("MaxParallel %d gave %d parallel requests, want %d", given, got, want)
			}
		})
	}
}

func TestCrawlsTogetherStayWithinTheHostsPace(t *testing.T) {
	eachSeed(t, 3, 8, func(t *testing.T, s *sim) {
		s.join(Limits{MaxParallel: 16})
		capped := s.join(Limits{MaxParallel: 16, MaxRate: 2})
		p := s.run(minute)
		wantUnnoticed(t, p)
		atMost(t, "workers used", p.used(), 6.2)
		atLeast(t, "workers used", p.used(), 5)
		atMost(t, "requests of the capped crawl", p.by(capped), 120)
	})
}

func TestCeilingFollowsTheCrawlsThatJoinAndLeave(t *testing.T) {
	eachSeed(t, 1, unlimited, func(t *testing.T, s *sim) {
		s.only(Limits{MaxParallel: 2})
		s.run(10 * second)
		s.join(Limits{MaxParallel: 10})
		if got := s.run(10 * second).peak(); got != 10 {
			t.Errorf("crawls of 2 and 10 made %d parallel requests, want 10", got)
		}
		s.only(Limits{MaxParallel: 3})
		atMost(t, "parallel requests after they left", s.run(10*second).peak(), 3)
	})
}
