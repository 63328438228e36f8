package pace

import (
	"math"
	"slices"
	"testing"
	"time"
)

// span is a stretch of a simulation, to be measured.
type span struct {
	*sim
	from, to time.Duration
}

func (p span) of(all []*simRequest) []*simRequest {
	index := func(at time.Duration) int {
		i, _ := slices.BinarySearchFunc(all, at, func(r *simRequest, at time.Duration) int { return int(r.start - at) })
		return i
	}
	return all[index(p.from):index(p.to)]
}

func (p span) ours() []*simRequest { return p.of(p.requests) }

// used is the mean number of workers that served us.
func (p span) used() float64 {
	var work time.Duration
	for _, r := range p.ours() {
		work += r.work
	}
	return float64(work) / float64(p.to-p.from)
}

func (p span) peak() (most int) {
	for _, r := range p.ours() {
		most = max(most, r.load)
	}
	return most
}

func (p span) share(k Kind) float64 {
	n := 0
	for _, r := range p.ours() {
		if r.kind == k {
			n++
		}
	}
	return float64(n) / float64(len(p.ours()))
}

// slowdown is a quantile of the visitors' waits over the same quantile without any queue.
func (p span) slowdown(q float64) float64 {
	var waits, idle []time.Duration
	for _, r := range p.of(p.visits) {
		if r.end > 0 && r.work > 0 {
			waits, idle = append(waits, r.end-r.start), append(idle, r.work)
		}
	}
	slices.Sort(waits)
	slices.Sort(idle)
	i := int(math.Ceil(q*float64(len(waits)))) - 1
	return float64(waits[i]) / float64(idle[i])
}

func atMost[T int | float64 | time.Duration](t *testing.T, what string, got, most T) {
	t.Helper()
	if got > most || math.IsNaN(float64(got)) {
		t.Errorf("%s is %v, want at most %v", what, got, most)
	}
}

func atLeast[T int | float64 | time.Duration](t *testing.T, what string, got, least T) {
	t.Helper()
	if got < least || math.IsNaN(float64(got)) {
		t.Errorf("%s is %v, want at least %v", what, got, least)
	}
}

func (s *sim) wantState(t *testing.T, want string) {
	t.Helper()
	if st := s.status(); st.State != want {
		t.Errorf("status is %+v, want state %q", st, want)
	}
}
