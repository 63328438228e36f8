package main

import (
	"net/http"
	"time"
)

// request is one of a client's requests as the site saw it. Times count from the first.
type request struct {
	start, end time.Duration
	status     int
}

// timeline is a client's requests.
type timeline []request

// parallel counts the requests in flight at one moment.
func (t timeline) parallel(at time.Duration) (n int) {
	for _, r := range t {
		if r.start <= at && at < r.end {
			n++
		}
	}
	return n
}

// peak is the most requests in flight at any moment between from and to.
func (t timeline) peak(from, to time.Duration) int {
	most := t.parallel(from)
	for _, r := range t.started(from, to) {
		most = max(most, t.parallel(r.start))
	}
	return most
}

// reached returns when n requests were first in flight.
func (t timeline) reached(n int) (at time.Duration, ok bool) {
	for _, r := range t {
		if (!ok || r.start < at) && t.parallel(r.start) >= n {
			at, ok = r.start, true
		}
	}
	return at, ok
}

func (t timeline) started(from, to time.Duration) (in timeline) {
	for _, r := range t {
		if from <= r.start && r.start < to {
			in = append(in, r)
		}
	}
	return in
}

// used is the mean number of workers that served the client between from and to.
func (t timeline) used(from, to time.Duration) float64 {
	var work time.Duration
	for _, r := range t {
		if r.status == http.StatusOK {
			work += max(min(r.end, to)-max(r.end-pageTime, from), 0)
		}
	}
	return float64(work) / float64(to-from)
}

// count is the number of requests that got this status.
func (t timeline) count(status int) (n int) {
	for _, r := range t {
		if r.status == status {
			n++
		}
	}
	return n
}
