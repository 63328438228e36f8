package crawl

import (
	"cmp"
	"context"
	"net/http"
	"sync"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/render"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// maxLoaded bounds the answers that are remembered for resource checks. Any more are requested again.
const maxLoaded = 4096

// renderer is a crawl's browser. It is safe for concurrent use.
type renderer struct {
	browser *render.Browser
	// seats bounds the pages between their request and their reading to what the tabs can soon take.
	seats chan struct{}

	mu sync.Mutex
	// answers are those of the scripts and styles that pages have loaded.
	answers map[weburl.URL]page.Response
}

// browserError says that the browser does not start, which no URL is to blame for.
type browserError struct{ error }

// CheckBrowser returns a *setup.Problem if a setup needs a browser and there is none. chromium is as in Options.
func CheckBrowser(s *setup.Setup, chromium string) error {
	_, err := findBrowser(s, chromium)
	return err
}

func findBrowser(s *setup.Setup, chromium string) (path string, err error) {
	if !s.Render {
		return "", nil
	}
	if path, err = render.Find(chromium); err != nil {
		return "", &setup.Problem{Setting: "render", Message: err.Error()}
	}
	return path, nil
}

// startBrowser does nothing without --render, or a second time.
func (c *Crawler) startBrowser(ctx context.Context) error {
	s := c.setup
	if !s.Render || c.renderer != nil {
		return nil
	}
	path, err := findBrowser(s, c.Chromium)
	if err != nil {
		return err
	}
	browser, err := render.Start(ctx, render.Options{
		Path: path, Tabs: s.RenderTabs, Timeout: s.RenderTimeout, MaxHTML: int(s.MaxBodyBytes),
		UserAgent: s.UserAgent, Language: s.Headers.Get("Accept-Language"),
	})
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	c.renderer = &renderer{browser: browser, seats: make(chan struct{}, s.RenderTabs+spareJobs), answers: map[weburl.URL]page.Response{}}
	return nil
}

// tabs is 0 for a nil renderer.
func (r *renderer) tabs() int {
	if r == nil {
		return 0
	}
	return cap(r.seats) - spareJobs
}

// admit waits until a page may be requested. leave is for when it has been read.
func (r *renderer) admit(ctx context.Context, j job) (leave func(), err error) {
	if j.use != page.AsPage {
		return func() {}, nil
	}
	ctx = cmp.Or(j.waiting, ctx)
	select {
	case r.seats <- struct{}{}:
		return func() { <-r.seats }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// remember keeps a good answer. Any other is left to a check, with its retries and its watch on the host.
func (r *renderer) remember(u weburl.URL, answer page.Response) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if answer.Status == http.StatusOK && answer.Failure == "" && answer.Flags == 0 && len(r.answers) < maxLoaded {
		r.answers[u] = answer
	}
}

// loaded returns the answer for a check of something that a page has loaded already.
func (r *renderer) loaded(j job) (page.Response, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	answer, found := r.answers[j.url]
	return answer, found && j.use == page.AsCheck
}
