package crawl

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const (
	// firstStreak suspects in a row get a host examined. The number doubles each time it proves healthy,
	// up to maxStreak, so that a forbidden directory costs few extra requests.
	firstStreak, maxStreak = 8, 256
	// maxOutages is how often a URL may fail in an outage before it is taken for the cause.
	maxOutages = 2
)

// watch tells broken pages from a broken or closed site. An answer that could be either is held back until
// a later request to its host succeeds. If none does, it is never saved, so its URL stays pending.
type watch struct {
	watched map[string]*watched
}

// watched is an internal host on which a page has answered.
type watched struct {
	// good is a page that answered well, and serves says that it did so with 200.
	good      weburl.URL
	serves    bool
	held      []held
	streak    int
	examining bool
}

type held struct {
	record   *store.Record
	received time.Time
}

// suspect reports whether a firewall or an outage would give this answer.
func suspect(status int, failure page.Reason) bool {
	return failure != "" && failure != page.PrivateAddress || refused(status, failure) ||
		status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
}

func refused(status int, failure page.Reason) bool {
	return failure == page.Blocked || status == http.StatusForbidden || status == http.StatusUnauthorized
}

// holds reports whether an outcome is held back.
func (r *run) holds(o *outcome) bool {
	host := o.url.Host()
	w := r.watched[host]
	if w == nil || !suspect(o.record.Status, o.record.Failure) || r.outages[o.url] >= maxOutages {
		r.vouch(o.url, &o.record.Response, o.use)
		return false
	}
	// A second request's record links to its gate, and no such link may be left unnumbered.
	o.record.Links = nil
	if w.held = append(w.held, held{o.record, time.Now()}); len(w.held) >= w.streak {
		r.examine(host, w)
	}
	return true
}

// vouch saves the suspects that a good answer clears: those that came before its request was sent. An
// image says nothing about pages, which caches and firewalls treat differently.
func (r *run) vouch(u weburl.URL, response *page.Response, use page.Use) {
	if response.Failure != "" || suspect(response.Status, "") {
		return
	}
	w := r.watched[u.Host()]
	if w == nil && use == page.AsPage && r.scope.Zone(u) == scope.Internal {
		w = &watched{good: u, streak: firstStreak}
		r.watched[u.Host()] = w
	}
	if w == nil || w.examining {
		return
	}
	if !w.serves && use == page.AsPage && response.Status == http.StatusOK {
		w.good, w.serves = u, true
	}
	w.held = slices.DeleteFunc(w.held, func(h held) bool {
		cleared := h.received.Before(response.At) && (use == page.AsPage || h.record.Use != page.AsPage)
		if cleared {
			r.save(h.record)
		}
		return cleared
	})
}

// examineOverdue examines the hosts whose streak grows slowly, as it does when requests time out.
func (r *run) examineOverdue() {
	for host, w := range r.watched {
		if len(w.held) > 1 && time.Since(w.held[0].received) > r.Patience/3 {
			r.examine(host, w)
		}
	}
}

// examineRest settles the suspects that no later answer came to clear.
func (r *run) examineRest() {
	r.loop(func() {
		for host, w := range r.watched {
			if len(w.held) > 0 {
				r.examine(host, w)
			}
		}
	})
}

// examine holds a host's line while it finds out whether a page that worked still does.
func (r *run) examine(host string, w *watched) {
	if w.examining || r.ctx.Err() != nil {
		return
	}
	w.examining = true
	r.queue.pause(host, true)
	good := w.good
	r.start(func() func() {
		cause := r.diagnose(r.ctx, good)
		return func() {
			w.examining = false
			r.queue.pause(host, false)
			for _, h := range w.held {
				if cause == nil {
					r.save(h.record)
				} else {
					r.outages[r.walk.URL(h.record.ID)]++
				}
			}
			w.held, w.streak = nil, min(2*w.streak, maxStreak)
			if cause != nil {
				r.cancel(cause)
			}
		}
	})
}

// diagnose requests a page that worked. It returns nil when that still does, and else why the run ends.
func (c *Crawler) diagnose(ctx context.Context, good weburl.URL) error {
	deadline := time.Now().Add(c.Patience)
	for try, wait := 0, c.Patience/30; ; try, wait = try+1, min(2*wait, c.Patience/6) {
		result, err := c.client.Do(ctx, fetch.Request{URL: good, Own: c.scope.Own(good), Wants: func(string) bool { return false }, Once: true, Probe: true})
		if err != nil {
			return err
		}
		answer := result.Response
		result.Release()
		switch shut := refused(answer.Status, answer.Failure); {
		case !suspect(answer.Status, answer.Failure) && try == 0:
			return nil
		case !suspect(answer.Status, answer.Failure):
			return errRecovered
		case shut && try > 0, time.Now().After(deadline):
			return c.halt(good.Host(), &answer)
		case !shut && try == 0:
			c.Notice(fmt.Sprintf("%s has stopped answering (%s); waiting up to %s for it.", good.Host(), describe(&answer), c.Patience))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *Crawler) halt(host string, answer *page.Response) *stop {
	switch {
	case answer.Status == http.StatusUnauthorized:
		return &stop{store.Blocked, fmt.Sprintf("%s asks for a password even for pages that worked; %s", host, c.passwordAdvice())}
	case refused(answer.Status, answer.Failure), answer.Status == http.StatusTooManyRequests:
		return &stop{store.Blocked, fmt.Sprintf("%s now refuses even pages that worked (%s), as a firewall does; %s, or lower --max-rate",
			host, describe(answer), c.allowListAdvice())}
	default:
		return &stop{store.Unreachable, fmt.Sprintf("%s has stopped answering (%s); check that it is up and that no firewall drops this machine", host, describe(answer))}
	}
}

func describe(r *page.Response) string {
	if r.Failure != "" {
		return r.Detail
	}
	return statusText(r.Status)
}
