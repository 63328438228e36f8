package pace

import (
	"slices"
	"time"
)

// controller is the pace of one host: the lower of what its tuner and its brake allow.
type controller struct {
	tuner  tuner
	brake  brake
	errors errorShare

	lastStart, lastEnd time.Time
	pausedUntil        time.Time
	lastAnswer         time.Duration // the time to first byte of the latest answer of any kind

	latest [15]time.Duration // a ring of pages' times, for Status
	pages  int
}

// ticket is what was true when a request began.
type ticket struct {
	started                time.Time
	load                   int // requests in flight, with this one
	serial, epoch, episode uint64
}

func newController() controller { return controller{tuner: newTuner()} }

func (c *controller) limit() int { return c.brake.bound(c.tuner.limit()) }

// gap is the wait between the end of one request and the start of the next. The tuner's gap lets the
// site rest for as long as it worked.
func (c *controller) gap() time.Duration {
	if !c.tuner.gapped() {
		return c.brake.gap
	}
	return max(c.brake.gap, min(c.lastAnswer, maxGap))
}

// stagger is the least time between two starts: half of what an even spread would leave. Requests
// that start together end together, and a visitor behind them waits a whole page for a worker.
func (c *controller) stagger() time.Duration {
	base, limit := c.tuner.base.mean(), c.limit()
	if base <= quick || limit == 1 || c.tuner.pageless() {
		return 0
	}
	return seconds(base / float64(2*limit))
}

// earliest returns the time from which a request may start, or false if one has to finish first.
func (c *controller) earliest() (time.Time, bool) {
	at := later(c.lastStart.Add(c.stagger()), c.lastEnd.Add(c.gap()))
	return later(at, c.pausedUntil), c.tuner.flight.count < c.limit()
}

func (c *controller) begin(now time.Time) ticket {
	c.lastStart = now
	tk := c.tuner.begin(now)
	tk.episode = c.brake.episode
	return tk
}

func (c *controller) end(tk ticket, o Outcome, now time.Time) {
	c.tuner.ended(tk)
	if o.RetryAfter > 0 {
		c.pausedUntil = later(c.pausedUntil, now.Add(min(o.RetryAfter, MaxPause)))
	}
	if o.Kind == Abandoned {
		return
	}
	c.lastEnd, c.lastAnswer = now, max(o.FirstByte, 0)
	switch o.Kind {
	case Overload:
		c.failed(tk, maxGap)
	case ServerError:
		if c.errors.add(true) {
			c.failed(tk, c.errors.widestGap())
		}
	case Page:
		c.answered(tk)
		c.latest[c.pages%len(c.latest)] = c.lastAnswer
		c.pages++
		c.tuner.page(tk, c.lastAnswer, now)
	default:
		c.answered(tk)
		c.tuner.sincePage++
	}
}

func (c *controller) answered(tk ticket) {
	c.errors.add(false)
	c.brake.answered(tk, c.tuner.ceiling)
}

// failed brakes from the tuner's level even while it measures, since it returns there afterwards.
func (c *controller) failed(tk ticket, widest time.Duration) {
	c.brake.failed(tk, c.brake.bound(max(c.tuner.level, c.tuner.limit())), widest)
}

func (c *controller) describe(now time.Time) Status {
	st := Status{Parallel: c.limit(), Gap: c.gap(), Baseline: seconds(c.tuner.base.mean()), State: c.state()}
	if c.pages > 0 {
		ring := c.latest
		times := ring[:min(c.pages, len(ring))]
		slices.Sort(times)
		st.ResponseTime = times[len(times)/2]
	}
	if c.pausedUntil.After(now) {
		st.PausedUntil, st.State = c.pausedUntil, StateRetryAfter
	}
	return st
}

func (c *controller) state() string {
	t := &c.tuner
	switch {
	case c.brake.gap > 0 || c.limit() < t.limit():
		return StateBackingOff
	case t.level == 0:
		return StateSlowSite
	case t.pageless() && t.doubling:
		return StateNoPages
	case t.phase == holding:
		return StateCapacity
	case t.phase == measuring && t.base.n > 0:
		return StateMeasuring
	}
	return StateRampingUp
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
