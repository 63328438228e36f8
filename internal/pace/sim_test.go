package pace

import (
	"container/heap"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

const ms = time.Millisecond

// sim runs a schedule against a simulated site on a simulated clock. Times count from its start.
type sim struct {
	rng      *rand.Rand
	now      time.Duration
	events   events
	schedule *schedule
	crawls   []*simCrawl
	alarm    time.Duration

	// The site: a pool of workers with one queue.
	workers int
	cost    func() time.Duration // a page's work; 0 is a cache hit, which needs no worker
	// intercept, if it reports true, answers one of our requests ahead of the pool, after FirstByte.
	intercept func() (Outcome, bool)
	busy      int
	queue     []func()

	inFlight int
	requests []*simRequest // ours
	visits   []*simRequest
}

type simCrawl struct {
	share  *share
	demand int // the most requests it has ready at once
}

type simRequest struct {
	crawl            *simCrawl
	start, end, work time.Duration
	load             int
	kind             Kind
}

type event struct {
	at time.Duration
	do func()
}

type events []event

func (e events) Len() int           { return len(e) }
func (e events) Less(i, j int) bool { return e[i].at < e[j].at }
func (e events) Swap(i, j int)      { e[i], e[j] = e[j], e[i] }
func (e *events) Push(x any)        { *e = append(*e, x.(event)) }
func (e *events) Pop() any {
	last := (*e)[len(*e)-1]
	*e = (*e)[:len(*e)-1]
	return last
}

const unlimited = math.MaxInt

// eachSeed runs a test on sites with 100 ms pages, three visits a second and one crawl of up to 16.
func eachSeed(t *testing.T, seeds, workers int, test func(*testing.T, *sim)) {
	t.Helper()
	for seed := range seeds {
		t.Run(fmt.Sprintf("workers=%d,seed=%d", min(workers, 999), seed), func(t *testing.T) {
			s := &sim{rng: rand.New(rand.NewPCG(uint64(seed), 1)), schedule: newSchedule(), workers: workers}
			s.cost = s.around(100 * ms)
			s.join(Limits{MaxParallel: 16})
			s.after(0, s.visit)
			test(t, s)
		})
	}
}

func (s *sim) join(l Limits) *simCrawl {
	c := &simCrawl{share: s.schedule.join(l), demand: unlimited}
	s.crawls = append(s.crawls, c)
	return c
}

// only replaces the crawls with one that has these limits.
func (s *sim) only(l Limits) {
	for _, c := range s.crawls {
		s.schedule.leave(c.share)
	}
	s.crawls = nil
	s.join(l)
}

func (s *sim) between(lo, hi time.Duration) time.Duration {
	return lo + time.Duration(s.rng.Int64N(int64(hi-lo)))
}

func (s *sim) around(d time.Duration) func() time.Duration {
	return func() time.Duration { return s.between(d-d/50, d+d/50) }
}

// shop costs 50 ms to 1 s, with the cheap pages the more common.
func (s *sim) shop() time.Duration { return seconds(0.05 * math.Pow(20, s.rng.Float64())) }

func (s *sim) clock() time.Time { return time.Unix(1e9, 0).Add(s.now) }

func (s *sim) status() Status { return s.schedule.status(s.crawls[0].share, s.clock()) }

func (s *sim) after(d time.Duration, do func()) { heap.Push(&s.events, event{s.now + d, do}) }

// run advances the clock by d and returns that span.
func (s *sim) run(d time.Duration) span {
	from, to := s.now, s.now+d
	for s.dispatch(); len(s.events) > 0 && s.events[0].at <= to; s.dispatch() {
		e := heap.Pop(&s.events).(event)
		s.now = e.at
		e.do()
	}
	s.now = to
	return span{s, from, to}
}

// dispatch starts every request that is due, taking the crawls in turn.
func (s *sim) dispatch() {
	for idle, i := 0, len(s.requests); idle < len(s.crawls); i++ {
		c := s.crawls[i%len(s.crawls)]
		at, ok := s.schedule.next(c.share)
		idle++
		switch {
		case !ok || c.share.inFlight >= c.demand:
		case !at.After(s.clock()):
			s.request(c)
			idle = 0
		default:
			if wait := at.Sub(s.clock()); s.alarm != s.now+wait {
				s.alarm = s.now + wait
				s.after(wait, func() {})
			}
		}
	}
}

func (s *sim) request(c *simCrawl) {
	tk := s.schedule.start(c.share, s.clock())
	s.inFlight++
	r := &simRequest{crawl: c, start: s.now, load: s.inFlight}
	s.requests = append(s.requests, r)
	finish := func(o Outcome) {
		s.inFlight--
		r.end, r.kind = s.now, o.Kind
		s.schedule.finish(c.share, tk, o, s.clock())
	}
	if s.intercept != nil {
		if o, ok := s.intercept(); ok {
			s.after(o.FirstByte, func() { finish(o) })
			return
		}
	}
	s.serve(r, func() { finish(Outcome{Kind: Page, FirstByte: s.now - r.start}) })
}

// visit is a visitor's request. They arrive at random, whatever the site's state.
func (s *sim) visit() {
	r := &simRequest{start: s.now}
	s.visits = append(s.visits, r)
	s.serve(r, func() { r.end = s.now })
	s.after(s.between(170*ms, 500*ms), s.visit)
}

func (s *sim) serve(r *simRequest, done func()) {
	if r.work = s.cost(); r.work == 0 {
		s.after(s.between(2*ms, 6*ms), done)
		return
	}
	s.queue = append(s.queue, func() {
		s.after(r.work, func() {
			s.busy--
			s.work()
			done()
		})
	})
	s.work()
}

func (s *sim) work() {
	for s.busy < s.workers && len(s.queue) > 0 {
		s.busy++
		s.queue[0]()
		s.queue = s.queue[1:]
	}
}
