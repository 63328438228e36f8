package crawl

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// job is one URL to request.
type job struct {
	url weburl.URL
	use page.Use
	chain
	retry
	// waiting ends when the job is to give its place back, unless its request has been sent. It may be nil.
	waiting context.Context
	// unrendered keeps a page from the browser, and anonymous keeps the credentials from what it loads there.
	unrendered, anonymous bool
}

// chain is what a request inherits from the redirects that led to it.
type chain struct {
	jar http.CookieJar
	// trail lists the URLs before it, and cookies says that one of them set a cookie.
	trail   []weburl.URL
	cookies bool
	// gate is where the URL redirected when it was first requested, without the cookies. It is set only
	// on a second request; returned stays set after one.
	gate     weburl.URL
	returned bool
}

// outcome is a job's result. The record's links index targets until the crawl numbers them.
type outcome struct {
	job
	// record is nil when robots.txt refused the request.
	record  *store.Record
	targets []weburl.URL
	// redirect is where it leads at no click, or "".
	redirect       weburl.URL
	badCertificate bool
	// retryIn and passing are those of fetch.Result.
	retryIn time.Duration
	passing bool
}

// next returns the job for a redirect's target. A target earlier in the chain is a loop: it is worth one
// more request if a cookie was set on the way, which is how consent and session gates work.
func (o *outcome) next() (j job, loops, worthIt bool) {
	j = job{url: o.redirect, use: o.use, chain: o.chain}
	j.trail, j.gate = append(slices.Clone(o.trail), o.url), ""
	at := slices.Index(j.trail, j.url)
	if at < 0 {
		return j, false, true
	}
	if !j.cookies || j.returned || j.url == o.url {
		return j, true, false
	}
	j.gate, j.returned = j.trail[at+1], true
	return j, true, true
}

// do asks robots.txt, then requests and reads a URL. It fails only when ctx or the job's waiting ends,
// or with a *browserError.
func (c *Crawler) do(ctx context.Context, j job) (*outcome, error) {
	policy, err := c.robots.load(ctx, j.url, nil)
	switch {
	case err != nil:
		return nil, err
	case policy.Verdict(j.url).Reason != "":
		return &outcome{job: j}, nil
	case policy.Unreachable():
		return c.unrequested(j, policy.File.Failure, policy.File.Detail), nil
	case j.use == page.AsCheck && c.scope.Zone(j.url) == scope.External && time.Until(c.client.Pace(j.url).PausedUntil) > walk.MaxExternalWait:
		return c.unrequested(j, page.Blocked, "its site asks robots to come back later"), nil
	default:
		return c.request(ctx, j)
	}
}

// unrequested is the outcome of a URL whose host has already shown how it would end.
func (c *Crawler) unrequested(j job, failure page.Reason, detail string) *outcome {
	return c.judge(j, page.Response{Failure: failure, Detail: detail, At: time.Now()}, reading{doc: &page.Document{}})
}

func (c *Crawler) request(ctx context.Context, j job) (*outcome, error) {
	if c.renderer != nil {
		if r, loaded := c.renderer.loaded(j); loaded {
			return c.judge(j, r, reading{doc: &page.Document{}}), nil
		}
		leave, err := c.renderer.admit(ctx, j)
		if err != nil {
			return nil, err
		}
		defer leave()
	}
	request := fetch.Request{URL: j.url, Own: c.scope.Own(j.url), Check: j.use == page.AsCheck, Wants: c.wants(j.use), Jar: j.jar}
	request.Defer, request.Retries, request.Excused, request.Waiting = j.deferred, j.retries, j.excused, j.waiting
	earlier := c.Previous.lookUp(ctx, j, c.setup.Render)
	if earlier != nil {
		request.ETag, request.LastModified = earlier.validators()
	}
	result, err := c.client.Do(ctx, request)
	if err == nil && c.returnsToItself(j.url, result) {
		result, err = c.requestAgain(ctx, request, result)
	}
	if err != nil {
		return nil, err
	}
	defer result.Release()
	j.jar, j.cookies = result.Jar, j.cookies || result.SetCookie
	if earlier != nil && result.Status == http.StatusNotModified {
		return c.judge(j, earlier.response(result.Response), earlier.reading), nil
	}
	var o *outcome
	if err := c.read(ctx, j, result, func(read reading) { o = c.judge(j, result.Response, read) }); err != nil {
		return nil, err
	}
	o.badCertificate, o.retryIn, o.passing = result.BadCertificate(), result.RetryIn, result.Passing
	return o, nil
}

// returnsToItself reports whether a redirect only sets a cookie, or adds a parameter that the crawl strips.
func (c *Crawler) returnsToItself(u weburl.URL, r *fetch.Result) bool {
	if !r.Redirects() || r.Location == "" || r.Location.Origin() != u.Origin() || c.scope.Rewrite(r.Location) != u {
		return false
	}
	policy := c.robots.known(u)
	return (r.SetCookie || r.Location != u) && (policy == nil || policy.Verdict(r.Location).Reason == "")
}

func (c *Crawler) requestAgain(ctx context.Context, request fetch.Request, first *fetch.Result) (*fetch.Result, error) {
	needsCookie := first.Location == request.URL
	request.URL, request.Jar, request.Waiting = first.Location, first.Jar, nil
	first.Release()
	result, err := c.client.Do(ctx, request)
	if err == nil && needsCookie && result.Location != request.URL {
		result.Flags |= page.NeedsCookie
	}
	return result, err
}

// wants returns which bodies are worth downloading for a use.
func (c *Crawler) wants(use page.Use) func(string) bool {
	if use == page.AsPage {
		return c.reads.Reads
	}
	return func(contentType string) bool {
		return use == page.AsCode && !page.IsHTML(contentType) && c.reads.Reads(contentType)
	}
}
