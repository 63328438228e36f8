package crawl

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Entry is where a crawl begins.
type Entry struct {
	// Start is the first URL requested, and Page is where its redirects lead.
	Start, Page weburl.URL
}

// Enter finds the entry page of a new crawl. It comes before the crawl file, so that a crawl that cannot
// begin leaves nothing behind: then the error is an *EntryError.
func (c *Crawler) Enter(ctx context.Context) (Entry, error) {
	if err := c.startBrowser(ctx); err != nil {
		return Entry{}, err
	}
	start := c.scope.Rewrite(c.setup.Start)
	if len(c.setup.List) > 0 {
		return Entry{Start: start, Page: start}, nil
	}
	ctx, cancel := c.timed(ctx, refuse("--max-time ran out before %s answered; allow more time", start.Display()))
	defer cancel()
	defer c.showWaiting(start)()
	entry, err := c.followStart(ctx, start)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return entry, err
}

// showWaiting reports progress, which is then only the pace, until the result is called.
func (c *Crawler) showWaiting(start weburl.URL) (stop func()) {
	ticker, done := time.NewTicker(tick), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				c.Progress(Progress{Elapsed: time.Since(c.since), Waiting: 1, Pace: c.client.Pace(start)})
			case done <- struct{}{}:
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		<-done
	}
}

func (c *Crawler) followStart(ctx context.Context, start weburl.URL) (Entry, error) {
	for j := (job{url: start, use: page.AsPage}); ; {
		o, err := c.enter(ctx, j)
		if err != nil {
			return Entry{}, err
		}
		c.entered = append(slices.DeleteFunc(c.entered, func(e *outcome) bool { return e.url == o.url }), o)
		if o.redirect == "" {
			return Entry{Start: start, Page: o.url}, c.arrive(start, o)
		}
		var worthIt bool
		if j, _, worthIt = o.next(); !worthIt || len(j.trail) > walk.MaxHops {
			return Entry{}, refuse("%s redirects without end; mend that, or name another entry page with --start", start.Display())
		}
		if err := c.checkRedirect(start, j.url); err != nil {
			return Entry{}, err
		}
	}
}

// enter requests one URL on the way to the entry page.
func (c *Crawler) enter(ctx context.Context, j job) (o *outcome, err error) {
	// A site that has moved redirects its robots.txt too. Finding that out first spares the other site a request.
	leaving := func() (err error) {
		if o == nil {
			// Rendering would wait for the robots.txt that is waiting for this.
			raw := j
			raw.unrendered = true
			if o, err = c.request(ctx, raw); err == nil && o.redirect != "" {
				err = c.checkRedirect(j.url, o.redirect)
			}
		}
		return err
	}
	policy, err := c.robots.load(ctx, j.url, leaving)
	if err == nil {
		err = c.checkPolicy(j.url, policy)
	}
	if err == nil && (o == nil || c.renderer != nil && o.record.HTML() && !o.record.Redirects()) {
		o, err = c.request(ctx, j)
	}
	return o, err
}

func (c *Crawler) checkPolicy(u weburl.URL, policy *walk.Policy) error {
	file := policy.File
	switch verdict := policy.Verdict(u); {
	case policy.Unreachable():
		return c.failed(u, file.Failure, file.Detail, file.BadCertificate)
	case verdict.Reason == "":
		return nil
	case file.Failure == page.Blocked:
		return c.failed(u, file.Failure, file.Detail, file.BadCertificate)
	case file.Status == 0 && c.setup.Proxy != nil:
		return refuse("cannot reach %s through the %s proxy at %s: %s; check that this is the proxy's kind and port, and that the site is up",
			u.Display(), c.setup.Proxy.Scheme, c.setup.Proxy.Host, file.Detail)
	case policy.Unavailable():
		err := refuse("%s, and until it answers no robot may crawl the site; try again later, or use --ignore robots if the site is yours", verdict.Detail)
		err.NoAnswer = file.Status == 0
		return err
	default:
		return refuse("%s is disallowed by %s%s; if the site is yours, give the live site's rules with --robots-file, or use --ignore robots",
			u.Display(), verdict.Detail, strings.TrimSuffix(" ("+policy.Joined()+")", " ()"))
	}
}

func (c *Crawler) checkRedirect(from, to weburl.URL) error {
	if c.scope.Zone(to) != scope.Internal {
		return refuse("%s redirects to another site, which was not crawled; to crawl that one, run: crawlgauge crawl %s", from.Display(), termtext.Word(string(to)))
	}
	if verdict := scope.New(c.setup, to).Page(to); verdict.Reason != "" {
		return refuse("%s redirects to %s, which is left alone (%s); change that setting, or name another entry page with --start",
			from.Display(), to.Display(), verdict.Detail)
	}
	return nil
}

// arrive judges the end of the start's redirects.
func (c *Crawler) arrive(start weburl.URL, o *outcome) error {
	r := &o.record.Response
	switch {
	case r.Failure == page.RenderFailed:
		c.Notice(fmt.Sprintf("%s could not be rendered (%s), so the crawl goes on from the links in its HTML.", o.url.Display(), r.Detail))
	case r.Failure != "":
		return c.failed(o.url, r.Failure, r.Detail, o.badCertificate)
	case r.Status >= http.StatusMultipleChoices:
		return c.answered(o.url, r.Status)
	case !r.HTML():
		return refuse("%s is not a web page but %q; start from a page, or give a list of URLs with --list", o.url.Display(), r.ContentType)
	}
	if o.url.Origin() != start.Origin() {
		c.Notice(fmt.Sprintf("%s redirects to %s, so that is the site.", start.Display(), o.url.Display()))
	}
	return nil
}
