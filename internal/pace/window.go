package pace

import (
	"math"
	"time"
)

// window gathers the pages requested at one level until they allow a verdict.
type window struct {
	sample
	opened time.Time
	loads  int // the sum, over its pages, of the requests in flight when each began
	peak   int // the highest of those
	// untried marks the first window after a step upward.
	untried bool
	// stragglers are the requests that were in flight when the window first looked steady.
	stragglers stragglers
}

// stragglers must end before a step upward. Cache hits come back while the misses still queue, so
// each new place would fill a window with quick pages and earn the next.
type stragglers struct {
	last  uint64 // the serial of the latest
	left  int
	since time.Time // zero if none are awaited
}

// maxStraggle keeps one long download from stopping a climb.
const maxStraggle = 5 * time.Second

type verdict uint8

const (
	unsure verdict = iota
	steady
	risen
	fallen
)

// scrutiny is how much evidence a verdict takes. The margins are in standard errors.
type scrutiny struct {
	steadyMargin, risenMargin float64
	// least is the shortest window, and most the number of pages at which the mean alone decides.
	least time.Duration
	most  float64
}

// A step upward is judged quickly, because visitors may be queueing behind it.
func stepScrutiny() scrutiny { return scrutiny{steadyMargin: 1, risenMargin: 2.5, most: 150} }

// A level that is kept is judged thousands of times, so chance must seldom pass for a rise.
func keptScrutiny() scrutiny {
	return scrutiny{steadyMargin: 2, risenMargin: 3.5, least: time.Second, most: 500}
}

// stall is how long a rise must last on a quick site. A pause of our own process delays every
// request in flight at once, which looks like a queue until the next pages outweigh it.
const stall = time.Second

func (w *window) record(firstByte time.Duration, load int) {
	w.add(firstByte.Seconds())
	w.loads += load
	w.peak = max(w.peak, load)
}

// judge compares the window with the baseline. It waits for more than a round of requests, since
// the first finds the site's queue still empty, and for enough pages to show the site's mix of costs.
func (w *window) judge(base *baseline, level int, s scrutiny, now time.Time) verdict {
	age := now.Sub(w.opened)
	if w.n < max(minPages, 1.25*float64(min(level, w.peak)), base.length()/3) || age < s.least {
		return unsure
	}
	mean, doubt := w.mean(), uncertainty(w.sample, base.sample)
	if mean > base.allowed() {
		certain := w.n >= s.most || mean-base.normal() > s.risenMargin*doubt
		if certain && (base.mean() > quick || age >= stall) {
			return risen
		}
		return unsure
	}
	// Quick pages finish first, so a young window can hide a spread that the baseline knows of.
	spread := math.Sqrt(max(w.variance(), base.variance()) / w.n)
	switch {
	case w.n >= base.length() && base.mean() > withMargin(mean) && base.mean()-mean > s.risenMargin*max(doubt, spread):
		return fallen
	case w.n >= s.most || mean+s.steadyMargin*spread <= base.allowed():
		return steady
	}
	return unsure
}

// complete reports whether the stragglers have ended. Its first call names them.
func (w *window) complete(f flight, now time.Time) bool {
	s := &w.stragglers
	if s.since.IsZero() {
		*s = stragglers{last: f.serial, left: f.count, since: now}
	}
	return s.left == 0 || now.Sub(s.since) >= maxStraggle
}

// ended notes the end of any request, page or not.
func (w *window) ended(tk ticket) {
	if tk.serial <= w.stragglers.last {
		w.stragglers.left--
	}
}

// confirmed reports whether a window that rose is still slower than a fresh baseline.
func (w *window) confirmed(base *baseline) bool {
	return w.mean() > base.allowed() && w.mean()-base.normal() > 2*uncertainty(w.sample, base.sample)
}

// capacity is how many requests the site serves at once without a queue, given a window that had
// one: by Little's law, the load divided by the slowdown.
func (w *window) capacity(base *baseline) float64 {
	return float64(w.loads) / w.n * base.normal() / w.mean()
}
