package fetch

import (
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

const (
	// ordinaryRetries is for a passing failure. Two retries, with their waits, outlast a server's reload.
	ordinaryRetries = 2
	// costlyRetries is for a time-out and a body that broke off: each try may take the whole time-out.
	costlyRetries = 1
	// patientRetries is for the crawled site's Retry-After, which says that the URL is not broken. Each one
	// pauses the whole host, so those beyond the ordinary ones must fit in patientPauses.
	patientRetries, patientPauses = 7, 10 * time.Second
	// maxExternalPause is the longest Retry-After worth waiting for to verify one link to another site.
	maxExternalPause = 30 * time.Second

	firstRetryWait = 500 * time.Millisecond
	// The wait triples, until it is this many times the first.
	maxWaitFactor = 27
)

// isBusy reports whether a status says that the host cannot answer for now.
func isBusy(status int) bool {
	return status == http.StatusTooManyRequests || status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout
}

// patience is the number of retries in all that a request deserves when its latest try ended like t.
func (t *try) patience(own bool) int {
	switch {
	case t.askedToWait && own:
		return min(max(int(patientPauses/max(t.pause, time.Second)), ordinaryRetries), patientRetries)
	case t.askedToWait && t.pause > maxExternalPause:
		return 0
	case t.Failure == page.Blocked && !t.askedToWait:
		return 0
	case t.passing && t.Failure != page.TimedOut, isBusy(t.Status), t.Status == http.StatusRequestTimeout:
		return ordinaryRetries
	case t.passing, t.brokeOff:
		return costlyRetries
	default:
		return 0
	}
}

// backoff returns the wait before the nth retry. Up to a quarter is added at random, so that requests
// that failed together do not return together.
func backoff(first time.Duration, n int) time.Duration {
	wait := first
	for range n - 1 {
		wait = min(wait*3, first*maxWaitFactor)
	}
	return wait + rand.N(wait/4+1)
}

// retryAfter reads the pause that a busy host asks for. A date counts from the host's own clock.
func retryAfter(r *page.Response) (time.Duration, bool) {
	if !isBusy(r.Status) {
		return 0, false
	}
	now, err := http.ParseTime(r.Header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return pace.ParseRetryAfter(r.Header.Get("Retry-After"), now)
}

// kind is what t says about the load on the host.
func (c *call) kind(t *try) pace.Kind {
	switch {
	case t.stale, t.needsHTTP1, t.Failure == page.ProxyFailed, t.Failure == page.DNSFailed, AnswerOf(&t.Response) == c.Excused:
		return pace.Abandoned
	case !t.sent:
		// A port that has never answered is closed, not overloaded.
		if t.passing && c.host.answered(c.URL).Load() {
			return pace.Overload
		}
		return pace.Abandoned
	case t.passing, t.brokeOff, t.ranOut, isBusy(t.Status):
		return pace.Overload
	case t.Status == http.StatusInternalServerError:
		return pace.ServerError
	case t.Status == http.StatusOK && t.HTML() && t.Failure == "" && !c.Check && c.Browser == nil:
		return pace.Page
	default:
		return pace.Other
	}
}
