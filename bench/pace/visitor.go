package main

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"
)

// waits are a visitor's response times, sorted.
type waits []time.Duration

// visit asks for a page about three times a second until stop ends. The times are irregular, so that
// they cannot fall in step with a client, and do not wait for answers, so that a slow spell counts fully.
func visit(ctx, stop context.Context, s *site) (waits, error) {
	var (
		mu     sync.Mutex
		wg     sync.WaitGroup
		all    waits
		failed error
	)
	rng := rand.New(rand.NewPCG(1, 2))
	for sleep(stop, time.Duration(170+rng.IntN(330))*time.Millisecond) {
		wg.Go(func() {
			start := time.Now()
			err := get(ctx, s.Client(), s.URL+visitorPath)
			wait := time.Since(start)
			mu.Lock()
			defer mu.Unlock()
			all, failed = append(all, wait), errors.Join(failed, err)
		})
	}
	wg.Wait()
	if len(all) == 0 {
		return nil, errors.New("the run ended before the visitor's first request")
	}
	slices.Sort(all)
	return all, failed
}

func (w waits) quantile(q float64) float64 {
	return w[int(math.Ceil(q*float64(len(w))))-1].Seconds()
}

// visitIdle measures the site with no client on it.
func visitIdle(ctx context.Context, p plan) (waits, error) {
	s := newSite(p)
	defer s.Close()
	stop, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	return visit(ctx, stop, s)
}

// visitDuring runs a client on a new site for d, beside a visitor.
func visitDuring(ctx context.Context, c client, p plan, d time.Duration) (timeline, waits, error) {
	s := newSite(p)
	defer s.Close()
	// The visitor stops with the crawl, not with the process, whose last work leaves the site idle.
	stop, cancel := context.WithTimeout(ctx, d)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- c.crawl(ctx, s, d) }()
	w, err := visit(ctx, stop, s)
	err = errors.Join(<-done, err)
	return s.requests(), w, err
}
