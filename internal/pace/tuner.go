package pace

import (
	"math"
	"time"
)

type phase uint8

const (
	measuring phase = iota // one request at a time, for the baseline
	climbing               // raising the level until the response time rises or the ceiling stops it
	holding                // below the capacity that was found
)

const (
	// headroom is the share of the site's capacity that we take.
	headroom = 0.75
	// The rest between two climbs doubles from minRest to maxRest while they find the same capacity.
	minRest, maxRest = 8 * time.Second, 2 * time.Minute
	// Without pages there is nothing to judge. Every pagelessStep answers in a row that are not pages
	// allow one more request, up to pagelessLimit: fewer than the six connections of a browser.
	pagelessStep, pagelessLimit = 8, 4
)

// tuner finds a site's capacity from the response times of its pages and stays below it.
type tuner struct {
	phase phase
	// level is the limit on requests in flight. Level 0 is one request with a gap after it.
	level   int
	ceiling int
	// doubling lasts until the site first shows a bound. After that, climbs add one at a time.
	doubling bool

	flight flight
	base   baseline
	window window
	// suspect is a window that rose. Heavier pages or a slower site look the same as a queue, so
	// it is believed only if a fresh baseline is still faster.
	suspect window
	// epoch changes with the limit, so that a page is not judged under a limit it did not have.
	epoch uint64

	held      int // the level of the last hold
	rest      time.Duration
	holdUntil time.Time
	sincePage int // answers since the last page
}

// flight is the requests in flight.
type flight struct {
	count  int
	serial uint64 // of the latest to begin
}

func newTuner() tuner { return tuner{level: 1, ceiling: 1, doubling: true} }

func (t *tuner) setCeiling(n int) { t.ceiling, t.level = n, min(t.level, n) }

func (t *tuner) pageless() bool { return t.sincePage >= pagelessStep }

// gapped reports whether requests need gaps between them: at level 0, and while checking a rise
// that would lead there.
func (t *tuner) gapped() bool {
	return t.level == 0 || t.suspect.n > 0 && levelFor(t.suspect.capacity(&t.base)) == 0
}

// limit is the most requests that may be in flight now.
func (t *tuner) limit() int {
	switch {
	case t.pageless() && t.doubling:
		return max(t.level, min(1+t.sincePage/pagelessStep, pagelessLimit, t.ceiling))
	case t.phase == measuring && !t.pageless():
		return 1
	}
	return max(t.level, 1)
}

func (t *tuner) begin(now time.Time) ticket {
	t.flight.count++
	t.flight.serial++
	return ticket{started: now, serial: t.flight.serial, load: t.flight.count, epoch: t.epoch}
}

// ended frees a request's place, however it ended.
func (t *tuner) ended(tk ticket) {
	t.flight.count--
	t.window.ended(tk)
}

// page takes in the response time of one page.
func (t *tuner) page(tk ticket, firstByte time.Duration, now time.Time) {
	t.sincePage = 0
	if tk.epoch != t.epoch || t.phase == measuring && tk.load > 1 {
		return
	}
	if t.window.n == 0 {
		t.window.opened = tk.started
	}
	t.window.record(firstByte, tk.load)
	if t.phase != measuring {
		t.review(now)
	} else if took := now.Sub(t.window.opened); t.base.enough(t.window.sample, t.suspect.sample, took) {
		t.base.update(t.window.sample, took, now)
		t.resume(now)
	}
}

// review acts on the window's verdict, if it has one.
func (t *tuner) review(now time.Time) {
	stepping := t.phase == climbing && t.level < t.ceiling
	s := keptScrutiny()
	if stepping || t.window.untried {
		s = stepScrutiny()
	}
	switch v := t.window.judge(&t.base, t.level, s, now); {
	case v == unsure:
		t.window.stragglers = stragglers{}
	case v == risen:
		t.suspect = t.window
		t.enter(measuring, t.level)
	case v == fallen, now.After(t.base.expires) && t.window.mean() > quick:
		t.enter(measuring, t.level)
	case stepping && t.proven():
		if t.window.complete(t.flight, now) {
			t.step()
		}
	case t.phase == holding && now.After(t.holdUntil) && t.base.mean() < slow:
		t.step()
	default:
		t.window = window{}
	}
}

// proven reports whether a steady window earns a higher level. It must have used this one, unless
// the site is so quick that a single worker could take the next unnoticed.
func (t *tuner) proven() bool {
	return t.window.peak >= t.level || t.window.mean()*float64(2*t.level) < quick
}

func (t *tuner) step() {
	next := t.level + 1
	if t.doubling {
		next = max(next, 2*t.level)
	}
	t.enter(climbing, min(next, t.ceiling))
	t.window.untried = true
}

// resume chooses a level once the baseline is fresh.
func (t *tuner) resume(now time.Time) {
	suspect := t.suspect
	t.suspect = window{}
	switch {
	case t.base.mean() >= slow:
		t.hold(0, now)
	case suspect.confirmed(&t.base):
		t.hold(levelFor(suspect.capacity(&t.base)), now)
	case now.Before(t.holdUntil):
		t.enter(holding, t.level)
	case suspect.n > 0: // The site has changed, and its capacity may have too.
		t.enter(climbing, max(t.level/2, min(t.level, 1)))
	case t.level == 1:
		t.step()
	default:
		t.enter(climbing, t.level)
	}
}

// hold settles at a level. One that differs much from the last is soon checked by another climb.
func (t *tuner) hold(level int, now time.Time) {
	level = min(level, t.ceiling)
	if change := math.Abs(float64(level - t.held)); t.doubling || change > float64(t.held)/4 {
		t.rest = minRest
	} else {
		t.rest = min(max(2*t.rest, minRest), maxRest)
	}
	// Pages of mixed cost make a climb long, and most of the time must be spent below capacity.
	climb := seconds(t.base.length() * t.base.mean())
	t.held, t.doubling, t.holdUntil = level, false, now.Add(t.rest+min(2*climb, maxRest))
	t.enter(holding, level)
}

func (t *tuner) enter(p phase, level int) {
	t.phase, t.level, t.window = p, level, window{}
	t.epoch++
}

// levelFor leaves visitors a part of the capacity. Rounding would take both of two workers, or all
// of one, so those are set apart.
func levelFor(capacity float64) int {
	switch {
	case capacity < 1.35:
		return 0
	case capacity < 2.4:
		return 1
	}
	return int(math.Round(headroom * capacity))
}
