package pace

import "time"

type controller struct {
	tuner       tuner
	inFlight    int
	pausedUntil time.Time
}

type tuner struct{ limit, ceiling int }

func (t *tuner) setCeiling(n int) { t.ceiling, t.limit = n, min(t.limit, n) }

type ticket struct{ started time.Time }

func newController() controller { return controller{tuner: tuner{limit: 1}} }

func (c *controller) earliest() (time.Time, bool) {
	return c.pausedUntil, c.inFlight < c.tuner.limit
}

func (c *controller) begin(now time.Time) ticket {
	c.inFlight++
	return ticket{started: now}
}

func (c *controller) end(_ ticket, o Outcome, now time.Time) {
	c.inFlight--
	if o.RetryAfter > 0 {
		c.pausedUntil = later(c.pausedUntil, now.Add(min(o.RetryAfter, MaxPause)))
	}
	switch o.Kind {
	case Page:
		c.tuner.limit = min(c.tuner.limit+1, c.tuner.ceiling)
	case Overload:
		c.tuner.limit = max(c.tuner.limit/2, 1)
	}
}

func (c *controller) describe(now time.Time) Status {
	st := Status{Parallel: c.tuner.limit, State: StateRampingUp}
	if c.pausedUntil.After(now) {
		st.PausedUntil, st.State = c.pausedUntil, StateRetryAfter
	}
	return st
}
