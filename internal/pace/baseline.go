package pace

import (
	"math"
	"time"
)

// Response times, in seconds.
const (
	// quick is a time that no visitor notices and that a busy CPU on our side can cause alone.
	// Any baseline below it counts as quick.
	quick = 0.040
	// noise is the least rise that counts, whatever the baseline.
	noise = 0.025
	// slow is a baseline at which the site is struggling without our help.
	slow = 3.0
)

const (
	// tolerance is the share of the baseline by which the response time may rise.
	tolerance = 0.2
	// precision is the standard error a measurement aims for, as a share of the baseline: well
	// inside the tolerance.
	precision = 0.08
	// A measurement takes at least minPages. The first takes at most firstPages, so that a small
	// crawl is not spent on it, and later ones at most maxPages.
	minPages, firstPages, maxPages = 4, 12, 100
	// maxMeasuring cuts short the measurement of a site with slow pages.
	maxMeasuring = 15 * time.Second
	// memory is how many pages' weight earlier measurements keep when a new one agrees with them.
	memory = 300
	// A baseline lasts for minLife, or for lifePerCost times as long as it took to measure.
	minLife, lifePerCost = time.Minute, 15
)

// baseline is the response time of a site that has one request of ours at a time. Times taken under
// load never enter it: the tuner would take the slowness it causes for normal and climb on.
type baseline struct {
	sample
	expires time.Time
}

// normal is the response time that others are compared with.
func (b *baseline) normal() float64 { return max(b.mean(), quick) }

// allowed is the highest mean response time that is not a rise.
func (b *baseline) allowed() float64 { return withMargin(b.mean()) }

func withMargin(mean float64) float64 {
	mean = max(mean, quick)
	return mean + max(noise, tolerance*mean)
}

// length is how many pages a measurement of this site takes.
func (b *baseline) length() float64 { return min(pagesNeeded(b.sample), maxPages) }

// enough reports whether fresh is a full measurement. Pages of mixed cost need a longer one, and
// the mix may show only in suspect, the times that led to it: a few cache hits in a row look steady.
func (b *baseline) enough(fresh, suspect sample, took time.Duration) bool {
	most := float64(maxPages)
	if b.n == 0 {
		most = firstPages
	}
	switch {
	case fresh.n < minPages:
		return false
	case fresh.n >= most || took >= maxMeasuring:
		return true
	}
	return fresh.n >= max(pagesNeeded(fresh), pagesNeeded(suspect), b.length())
}

// pagesNeeded is how many pages like those of s give a mean that is precise enough.
func pagesNeeded(s sample) float64 {
	goal := max(precision*s.mean(), noise/2)
	return s.variance() / (goal * goal)
}

// update takes in a full measurement. It replaces the baseline if the site has plainly changed, and
// otherwise makes it more precise.
func (b *baseline) update(fresh sample, took time.Duration, now time.Time) {
	if b.n == 0 || math.Abs(fresh.mean()-b.mean()) > 2.5*uncertainty(fresh, b.sample) {
		b.sample = fresh
	} else {
		b.sample = b.merged(fresh, memory)
	}
	b.expires = now.Add(max(minLife, lifePerCost*min(took, maxMeasuring)))
	if b.n < b.length()/2 { // A rough one is soon taken again.
		b.expires = now.Add(minLife / 2)
	}
}
