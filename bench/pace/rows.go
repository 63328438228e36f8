package main

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// row is one promise about the pace, and the experiment that checks it.
type row struct {
	name, site, must string
	measure          experiment
}

type experiment func(context.Context, client) (result, error)

type result struct {
	text  string
	holds bool
}

const (
	runTime = 20 * time.Second
	// endless is more pages than any run reaches.
	endless = 100_000
)

func rows() []row {
	const (
		unnoticed = "visitor's wait ≤ 1.25x (median) and ≤ 2x (p95); ≥ 50% of capacity used"
		obeyed    = "no new request until then; the URL is retried, not reported broken"
	)
	shared := func(l load) bool { return l.median <= 1.25 && l.p95 <= 2 && l.used >= 0.5 }
	// A client that does nothing would spare the worker too.
	spared := func(l load) bool { return l.median <= 1.5 && l.used <= 0.75 && l.used >= 0.1 }
	return []row{
		{"4-workers", "4 workers", unnoticed, pool(4, shared)},
		{"8-workers", "8 workers", unnoticed, pool(8, shared)},
		{"1-worker", "1 worker", "visitor's wait ≤ 1.5x (median); ≤ 75% of capacity used", pool(1, spared)},
		{"no-limit", "no limit", "≥ 12 parallel within 10 s", noLimit},
		{"falling", "8 workers falling to 2", "≤ 3 parallel within 5 s; recovers when the site does", falling},
		{"429", "429 with `Retry-After`", obeyed, retryAfter(http.StatusTooManyRequests)},
		{"503", "503 with `Retry-After`", obeyed, retryAfter(http.StatusServiceUnavailable)},
		{"firewall", "a firewall starts answering 403", "stops, resumable, and says how to get allow-listed", firewall},
	}
}

// load is the visitor's wait over the idle site's, and the client's share of the site's capacity.
type load struct{ median, p95, used float64 }

func pool(workers int, holds func(load) bool) experiment {
	return func(ctx context.Context, c client) (result, error) {
		p := plan{pages: endless, workers: always(workers)}
		idle, err := visitIdle(ctx, p)
		if err != nil {
			return result{}, err
		}
		log, busy, err := visitDuring(ctx, c, p, runTime)
		if err != nil {
			return result{}, err
		}
		l := load{
			median: busy.quantile(0.5) / idle.quantile(0.5),
			p95:    busy.quantile(0.95) / idle.quantile(0.95),
			used:   log.used(0, runTime) / float64(workers),
		}
		return result{fmt.Sprintf("%.2fx median, %.2fx p95, %.0f%% used", l.median, l.p95, 100*l.used), holds(l)}, nil
	}
}

func noLimit(ctx context.Context, c client) (result, error) {
	const within = 10 * time.Second
	log, _, err := visitDuring(ctx, c, plan{pages: endless, workers: always(unlimited)}, within)
	if err != nil {
		return result{}, err
	}
	rate := log.used(0, within) / pageTime.Seconds()
	at, ok := log.reached(12)
	if !ok {
		return result{text: fmt.Sprintf("never above %d parallel, %.0f pages/s", log.peak(0, within), rate)}, nil
	}
	return result{fmt.Sprintf("12 parallel after %.1f s, %.0f pages/s", at.Seconds(), rate), at <= within}, nil
}

// falling counts as recovered a client that uses half the capacity in the run's last five seconds.
func falling(ctx context.Context, c client) (result, error) {
	const fall, rise, end, grace = 8 * time.Second, 20 * time.Second, 45 * time.Second, 5 * time.Second
	workers := func(at time.Duration) int {
		if at >= fall && at < rise {
			return 2
		}
		return 8
	}
	log, _, err := visitDuring(ctx, c, plan{pages: endless, workers: workers}, end)
	if err != nil {
		return result{}, err
	}
	peak, used := log.peak(fall+grace, rise), log.used(end-grace, end)/8
	text := fmt.Sprintf("at most %d parallel from 5 s on; %.0f%% used %.0f s after the site recovers",
		peak, 100*used, (end - grace - rise).Seconds())
	return result{text, peak <= 3 && used >= 0.5}, nil
}
