package crawl

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// diagnosis is what examining a host found.
type diagnosis struct {
	// cause is nil when the host works, and else why the run ends.
	cause error
	// own says that the failing URL fails again between good answers. passed says that it works now.
	own, passed bool
}

// examineOverdue examines the hosts whose streak grows slowly, as it does when requests time out.
func (r *run) examineOverdue() {
	for _, w := range r.watched {
		if len(w.failing) > 1 && time.Since(w.began) > r.Patience/3 {
			r.examine(w, w.failing[len(w.failing)-1])
		}
	}
}

// examineRest settles the suspects that no later answer came to clear.
func (r *run) examineRest() {
	r.loop(func() {
		for _, w := range r.watched {
			if len(w.held) > 0 {
				r.examine(w, w.held[len(w.held)-1].outcome)
			}
		}
	})
}

// examine holds a host's line while it finds out whether an outcome is its URL's fault or the host's.
func (r *run) examine(w *watched, o *outcome) {
	if w.examining || r.ctx.Err() != nil {
		return
	}
	witnesses, suspects := r.witnesses(w, o.url), len(w.held)
	r.investigate(w, func() diagnosis { return r.diagnose(witnesses, o) }, func(d diagnosis) {
		if d.own {
			r.excuse(w, o.url, fetch.AnswerOf(&o.record.Response))
		}
		w.failing, w.worked, w.examineAt = nil, time.Now(), min(2*w.examineAt, maxStreak)
		r.release(w, suspects)
		r.acceptDetour(w)
	})
}

// recheck gives the first suspects one more try, through one of them, now that their host works.
func (r *run) recheck(w *watched, o *outcome, suspects int) {
	r.investigate(w, func() diagnosis {
		answer, err := r.ask(o.url, fetch.AnswerOf(&o.record.Response))
		return diagnosis{cause: err, passed: err == nil && !suspect(answer.Status, answer.Failure)}
	}, func(diagnosis) { r.release(w, suspects) })
}

// investigate runs a task with the host to itself, and then either healthy or ends the run. What failed in an
// outage that is over is requested by a new run, since the walk has gone on without its links.
func (r *run) investigate(w *watched, task func() diagnosis, healthy func(diagnosis)) {
	w.examining = true
	r.queue.pause(w.host, true)
	w.takeBack()
	w.waiting, w.takeBack = context.WithCancel(r.ctx)
	r.start(func() func() {
		d := task()
		return func() {
			w.examining = false
			r.queue.pause(w.host, false)
			if d.cause == nil && d.passed && len(w.held) > 0 {
				d.cause = errRecovered
			}
			if d.cause == nil {
				healthy(d)
				return
			}
			failed := map[weburl.URL]bool{}
			for _, h := range w.held {
				failed[h.url] = true
			}
			for _, o := range w.failing {
				failed[o.url] = true
			}
			for u := range failed {
				r.outages[u]++
			}
			r.cancel(d.cause)
		}
	})
}

// ask requests a URL as a probe, without reading it. Its body is downloaded only if that is what failed.
func (r *run) ask(u weburl.URL, excused fetch.Answer) (*page.Response, error) {
	bodyFailed := excused.Status != 0 && excused.Failure != ""
	result, err := r.client.Do(r.ctx, fetch.Request{
		URL: u, Own: r.scope.Own(u), Wants: func(string) bool { return bodyFailed }, Once: true, Probe: true, Excused: excused,
	})
	if err != nil {
		return nil, err
	}
	result.Release()
	return &result.Response, nil
}

// diagnose asks pages that worked, in turn, until one does or patience ends.
func (r *run) diagnose(witnesses []weburl.URL, o *outcome) diagnosis {
	deadline := time.Now().Add(r.Patience)
	for try, wait := 0, r.Patience/30; ; try++ {
		witness := witnesses[try%len(witnesses)]
		answer, err := r.ask(witness, fetch.Answer{})
		if err != nil {
			return diagnosis{cause: err}
		}
		detoured := isDetour(o) && isTemporary(answer) && destination(answer) == destination(&o.record.Response)
		shut := detoured || refused(answer.Status, answer.Failure)
		switch works := !shut && !suspect(answer.Status, answer.Failure); {
		case works && try == 0:
			return r.blame(witness, o)
		case works:
			r.Notice(witness.Host() + " works again.")
			return diagnosis{cause: errRecovered}
		case shut && try > 0, try > 1 && time.Now().After(deadline):
			return diagnosis{cause: r.halt(witness.Host(), answer)}
		case !shut && try == 0:
			r.Notice(fmt.Sprintf("%s fails on pages that worked (%s); waiting for it.", witness.Host(), describe(answer)))
		}
		if err := r.rest(wait); err != nil {
			return diagnosis{cause: err}
		}
		wait = min(2*wait, r.Patience/6)
	}
}

// blame tries a failing URL between good answers, just after a first one. A rate limit that lets two
// requests in a row through would not refuse the third and then pass the fourth.
func (r *run) blame(witness weburl.URL, o *outcome) diagnosis {
	if isDetour(o) || refused(o.record.Status, o.record.Failure) {
		return diagnosis{}
	}
	for _, u := range []weburl.URL{witness, o.url, witness} {
		var excused fetch.Answer
		if u == o.url {
			excused = fetch.AnswerOf(&o.record.Response)
		}
		answer, err := r.ask(u, excused)
		if err != nil {
			return diagnosis{cause: err}
		}
		if fails := suspect(answer.Status, answer.Failure); fails != (u == o.url) {
			// Either the URL works now or the host falters again. Both say that its failure was the host's.
			return diagnosis{passed: true}
		}
	}
	return diagnosis{own: true}
}

func (c *Crawler) halt(host string, answer *page.Response) *stop {
	switch {
	case answer.Redirects():
		return &stop{store.Blocked, fmt.Sprintf("%s now redirects pages that worked to %s; if a session has expired get a new --cookie, or else %s",
			host, destination(answer), c.allowListAdvice())}
	case answer.Status == http.StatusUnauthorized:
		return &stop{store.Blocked, fmt.Sprintf("%s answers 401 to every page; %s", host, c.passwordAdvice())}
	case refused(answer.Status, answer.Failure), answer.Status == http.StatusTooManyRequests:
		return &stop{store.Blocked, fmt.Sprintf("%s refuses every page (%s), as a firewall does; %s, or lower --max-rate",
			host, describe(answer), c.allowListAdvice())}
	default:
		return &stop{store.Unreachable, fmt.Sprintf("%s fails on every page (%s); check that it is up and that no firewall drops this machine", host, describe(answer))}
	}
}

func describe(r *page.Response) string {
	if r.Failure != "" {
		return r.Detail
	}
	return statusText(r.Status)
}
