package fetch

import (
	"context"
	"net/http"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// call is the state of one Do across its tries.
type call struct {
	Request
	client *Client
	host   *host

	head       bool // the next try is a HEAD
	headFailed bool
	fresh      bool // the next try opens a new connection
	downgraded bool // a try was repeated over HTTP/1.1
	// authorization answers the challenge of the previous try.
	authorization string
	logins        int
}

func (c *call) run(ctx context.Context) (*Result, error) {
	var partial *Result // an answer that was cut short, in case its retry gives even less
	for tries := 1; ; tries++ {
		t, err := c.try(ctx)
		if err == nil {
			wait, again := c.next(t)
			if !again {
				return c.finish(t.Result, partial, tries), nil
			}
			if partial == nil && t.Flags.Has(page.Truncated) && t.Status < http.StatusBadRequest {
				partial = t.Result
			} else {
				t.Release()
			}
			err = sleep(ctx, wait)
		}
		if err != nil {
			if partial != nil {
				partial.Release()
			}
			return nil, err
		}
	}
}

// next decides whether another try follows t, and after how long.
func (c *call) next(t *try) (wait time.Duration, again bool) {
	switch {
	case t.stale:
		c.fresh = true
		return 0, true
	case t.needsHTTP1 && !c.downgraded:
		c.host.needsHTTP1.Store(true)
		c.fresh, c.downgraded = true, true
		return 0, true
	case c.logIn(t):
		return 0, true
	case c.head && t.sent && (t.Failure != "" || t.Status >= http.StatusBadRequest) && t.Failure != page.ProxyFailed:
		c.head = false
		if !isBusy(t.Status) { // A busy host gets its GET as a retry, after the wait.
			c.headFailed = true
			return 0, true
		}
	}
	patience := t.patience(c.Own)
	t.Passing = patience > 0
	if c.Once || c.Retries >= patience {
		return 0, false
	}
	c.Retries++
	wait = backoff(c.client.retryWait, c.Retries)
	// Of two bodies that broke off the better is kept, which takes both in one call.
	if c.Defer && (t.Failure != "" || t.Status >= http.StatusBadRequest) {
		t.RetryIn = wait
		return 0, false
	}
	// Whatever broke one connection may have broken the other kept ones.
	c.fresh = c.fresh || t.Status == 0
	return wait, true
}

// logIn prepares an answer to t's challenge, if there is one worth answering.
func (c *call) logIn(t *try) bool {
	if t.Status != http.StatusUnauthorized || t.Failure != "" || c.logins >= maxLogins || !c.client.identity.trusts(&c.Request) {
		return false
	}
	c.authorization = c.client.logins.answer(t.request, t.Header, c.logins > 0)
	if c.authorization == "" {
		return false
	}
	c.logins++
	return true
}

func (c *call) finish(last, partial *Result, tries int) *Result {
	if partial != nil {
		if last.Failure != "" || isBusy(last.Status) || last.Flags.Has(page.Truncated) && last.Bytes < partial.Bytes {
			last, partial = partial, last
		}
		partial.Release()
	}
	if c.headFailed && last.Failure == "" && last.Status < http.StatusBadRequest {
		c.host.headFaults.Add(1)
	}
	last.Jar, last.Tries = c.Jar, tries
	return last
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
