package crawl

import (
	"net/http"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// futileRetries is how many URLs in a row must fail every try, between good answers, before that failure
// is taken for theirs and not for overload.
const futileRetries = 2

// retry is what a job knows of its earlier tries. A run makes the retries itself, so that other URLs go in
// between: their answers tell a broken URL from a busy or broken site.
type retry struct {
	deferred bool
	retries  int
	// failed is when the first try ended, and last how the latest did.
	failed time.Time
	last   fetch.Answer
	// confirmed says that a page has answered well since the first try.
	confirmed bool
	excused   fetch.Answer
}

// prepareTry tells a job what its host has shown so far.
func (r *run) prepareTry(j *job) {
	j.deferred = true
	w := r.watching(j.url)
	if w == nil {
		return
	}
	j.waiting, j.excused = w.waiting, w.excused
	j.confirmed = j.retries > 0 && w.worked.After(j.failed)
	// The same failure of the same URL is no news, but a 429 is always meant for the crawl.
	if j.confirmed && j.last.Status != http.StatusTooManyRequests {
		j.excused = j.last
	}
}

func (r *run) retryLater(id page.ID, o *outcome) {
	j := o.job
	if j.retries == 0 {
		j.failed = time.Now()
	}
	j.retries, j.last = j.retries+1, fetch.AnswerOf(&o.record.Response)
	r.resting++
	r.start(func() func() {
		_ = r.rest(o.retryIn)
		return func() {
			r.resting--
			r.requeue(id, j)
		}
	})
}

// rest waits, and fails when the run ends first.
func (r *run) rest(d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-r.ctx.Done():
		return r.ctx.Err()
	}
}

// weighRetry learns from the last try of a retried URL whether the host's failures pass.
func (r *run) weighRetry(w *watched, o *outcome, failed bool) {
	switch {
	case o.retries == 0 || o.retryIn > 0:
	case !failed:
		w.futile, w.excused = -futileRetries, fetch.Answer{}
	case o.confirmed && o.record.Status != http.StatusTooManyRequests:
		if w.futile++; w.futile >= futileRetries {
			r.excuse(w, o.url, fetch.AnswerOf(&o.record.Response))
		}
	}
}
