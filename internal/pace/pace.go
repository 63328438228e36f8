// Package pace decides when a host may get another request: as fast as the site can answer while
// its visitors notice nothing.
//
// The decisions come from a state machine that is told the time (schedule). Its tuner finds the
// site's capacity from response times and its brake reacts to failures. Gate puts a blocking queue
// and the real clock in front of it.
package pace

import "time"

// Limits are one crawl's own caps, which hold whatever the site could take.
type Limits struct {
	// MaxParallel is the most requests in flight at once. Less than 1 counts as 1.
	MaxParallel int
	// MaxRate is the most requests started in a second, 0 for no cap.
	MaxRate float64
}

// Kind is what the end of a request says about the host.
type Kind uint8

// The kinds of outcome. The zero value says nothing about the host.
const (
	// Abandoned is a request that we cancelled or never sent.
	Abandoned Kind = iota
	// Page is HTML that answered 200. Only pages are response-time samples.
	Page
	// Other is any answer that no other kind covers.
	Other
	// ServerError is a 500: alone it is a finding, but a rising share is overload.
	ServerError
	// Overload is a 429, a 502 to 504, a time-out or a reset.
	Overload
)

// Outcome is how a request ended.
type Outcome struct {
	Kind Kind
	// FirstByte runs from the request being sent to the first byte of the answer. It should leave
	// out DNS, connecting and TLS, which say nothing about the site's load.
	FirstByte time.Duration
	// RetryAfter, when positive, pauses the whole host for that long, up to MaxPause.
	RetryAfter time.Duration
}

// The values of Status.State.
const (
	StateRampingUp   = "ramping-up"
	StateMeasuring   = "measuring"
	StateCapacity    = "site-capacity"
	StateSlowSite    = "slow-site"
	StateNoPages     = "link-checks"
	StateMaxParallel = "max-parallel"
	StateMaxRate     = "max-rate"
	StateCrawlDelay  = "crawl-delay"
	StateRetryAfter  = "retry-after"
	StateBackingOff  = "backing-off"
)

// Status is the pace of one crawl on one host at one moment.
type Status struct {
	// Parallel is the current limit on this crawl's requests in flight.
	Parallel int
	// InFlight counts this crawl's permits that are not done.
	InFlight int
	// Gap is the longest wait between requests now in force, whatever its cause.
	Gap time.Duration
	// Baseline is the time to first byte at low load, 0 until it is measured.
	Baseline time.Duration
	// ResponseTime is the median time to first byte of the latest pages.
	ResponseTime time.Duration
	// PausedUntil is the end of a Retry-After pause, zero when there is none.
	PausedUntil time.Time
	// State tells people what bounds the pace now. It is one of the State constants.
	State string
}
