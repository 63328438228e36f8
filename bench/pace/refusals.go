package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// The sites that refuse are small enough to finish, and begin to refuse in mid-crawl.
	smallSite  = 300
	refuseFrom = time.Second
	// crossing allows for requests that were sent before the first refusal reached the client.
	crossing = 20 * time.Millisecond
)

// lost counts the pages for which the client ends without an answer of 200.
func lost(ctx context.Context, c client, s *site) (int, error) {
	if ours, ok := c.(*crawler); ok {
		return ours.missing(ctx, s)
	}
	return s.pages - s.requests().count(http.StatusOK), nil // A fixed client asks for each page once.
}

// retryAfter refuses everything for three seconds, and says so.
func retryAfter(status int) experiment {
	return func(ctx context.Context, c client) (result, error) {
		const pause = 3 * time.Second
		var first atomic.Int64 // when the pause began
		s := newSite(plan{pages: smallSite, workers: always(8), refuse: func(at time.Duration, h http.Header) int {
			if at < refuseFrom {
				return 0
			}
			first.CompareAndSwap(0, int64(at))
			left := time.Duration(first.Load()) + pause - at
			if left <= 0 {
				return 0
			}
			h.Set("Retry-After", strconv.Itoa(int(math.Ceil(left.Seconds()))))
			return status
		}})
		defer s.Close()
		if err := c.crawl(ctx, s, time.Minute); err != nil {
			return result{}, err
		}
		began := time.Duration(first.Load())
		early := len(s.requests().started(began+crossing, began+pause))
		n, err := lost(ctx, c, s)
		text := fmt.Sprintf("%d refused, %d of them sent during the pause; %d of %d pages lost",
			s.requests().count(status), early, n, s.pages)
		return result{text, began > 0 && early == 0 && n == 0}, err
	}
}

// firewall refuses everything until the crawl has stopped, and then lets it resume.
func firewall(ctx context.Context, c client) (result, error) {
	var lifted atomic.Bool
	s := newSite(plan{pages: smallSite, workers: always(8), refuse: func(at time.Duration, _ http.Header) int {
		if at < refuseFrom || lifted.Load() {
			return 0
		}
		return http.StatusForbidden
	}})
	defer s.Close()
	var exit *exitError
	if err := c.crawl(ctx, s, time.Minute); err != nil && !errors.As(err, &exit) {
		return result{}, err
	}
	stopped := exit != nil && exit.code == 1
	advised := stopped && strings.Contains(exit.stderr, "allow-list")
	text := "does not stop"
	if ours, ok := c.(*crawler); ok && stopped {
		lifted.Store(true)
		if _, err := ours.run(ctx, "resume", ours.file(), "--quiet", "--data-dir", ours.dir); err != nil {
			return result{}, err
		}
		text = "stops without advice, resumes"
		if advised {
			text = "stops with advice, resumes"
		}
	}
	n, err := lost(ctx, c, s)
	text = fmt.Sprintf("%s; %d refused; %d of %d pages lost", text, s.requests().count(http.StatusForbidden), n, s.pages)
	return result{text, advised && n == 0}, err
}
