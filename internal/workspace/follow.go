package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// retryAfter is how long a crawl that could not be indexed is left alone, unless it changes. The cause may pass,
// as a full disk does.
const retryAfter = 10 * time.Minute

// Follower answers searches from the newest good crawl of a site. Search is safe for concurrent use, also while one
// goroutine calls Refresh.
type Follower struct {
	Workspace *Workspace
	View      View
	// Crawls lists the crawls to choose from, newest first, each with its File.
	Crawls func(context.Context) ([]report.About, error)
	// Unfinished lets it begin with a crawl that was stopped or is running.
	Unfinished bool
	// Progress may be nil. PassedOver is told, once, why a crawl does not serve.
	Progress   search.Progress
	PassedOver func(error)

	mu      sync.RWMutex
	serving *Serving
	damaged atomic.Bool
	refused map[string]refusal
}

// Serving is the crawl that a Follower answers from.
type Serving struct {
	Crawl report.About
	// Pages counts those in the index.
	Pages    int
	HadLogin bool

	index *Index
	stamp string
	// withNoindex says that noindex pages are searched, and hidden holds the patterns of the output filter.
	withNoindex bool
	hidden      []string
}

// keepsPrivate says how another crawl could publish pages that this one does not, or returns "". Someone who
// crawls a site to audit it does not think of its search.
func (s *Serving) keepsPrivate(about report.About, c *Crawl) string {
	switch {
	case s == nil:
		return ""
	case c.HadLogin() && !s.HadLogin:
		return "the crawl was made with a login, so it may hold private pages"
	case c.Setup.Ignore.Noindex && !s.withNoindex:
		return "the crawl ignored noindex, so it would show pages that are kept from search engines"
	}
	for _, pattern := range s.hidden {
		// A change to the filter of the crawl that is served is meant.
		if s.Crawl.File != about.File && !slices.Contains(c.Values.Get("hide"), pattern) {
			return fmt.Sprintf("the crawl's output filter lacks %q, which the present one hides", pattern)
		}
	}
	return ""
}

// refusal holds for a crawl while its stamp stays, and until a time unless that is zero.
type refusal struct {
	stamp, why string
	until      time.Time
}

// unfit is a reason against a crawl that trying again does not change.
type unfit struct{ error }

func (u unfit) Unwrap() error { return u.error }

// Search answers from the present index. Refresh must have given one.
func (f *Follower) Search(ctx context.Context, r search.Request) (*search.Answer, error) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	answer, err := f.serving.index.Search(ctx, r)
	if errors.Is(err, search.ErrDamaged) {
		f.damaged.Store(true)
	}
	return answer, err
}

// Refresh looks for a better crawl than the present one, and changes to it once its index is built. It returns
// nil when all stays as it is. The first call gives a crawl or an error.
func (f *Follower) Refresh(ctx context.Context) (*Serving, error) {
	crawls, err := f.Crawls(ctx)
	if err != nil {
		return nil, err
	}
	if crawls = report.PreferSite(crawls); f.serving != nil {
		// An older crawl takes over only from one that has been deleted.
		if at := slices.IndexFunc(crawls, func(c report.About) bool { return c.File == f.serving.Crawl.File }); at >= 0 {
			crawls = crawls[:at+1]
		}
	}
	for i, c := range crawls {
		stamp := f.Workspace.Stamp(c.File)
		if !f.worthTrying(c, stamp) {
			continue
		}
		next, err := f.prepare(ctx, c)
		switch {
		case err == nil:
			next.stamp = stamp
			delete(f.refused, c.File)
			f.swap(next)
			return next, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case f.serving == nil && i == len(crawls)-1:
			return nil, err
		}
		f.refuse(c, err)
	}
	if f.serving == nil {
		return nil, errors.New("there is no finished crawl to search yet; wait for one, or give the id of a crawl to take it as it is")
	}
	return nil, nil
}

func (f *Follower) worthTrying(c report.About, stamp string) bool {
	if r, ok := f.refused[c.File]; ok && r.stamp == stamp && (r.until.IsZero() || time.Now().Before(r.until)) {
		return false
	}
	if f.serving == nil {
		return f.Unfinished || c.Ending != report.Running
	}
	return c.Ending != report.Running && (c.File != f.serving.Crawl.File || stamp != f.serving.stamp || f.damaged.Load())
}

func (f *Follower) prepare(ctx context.Context, about report.About) (*Serving, error) {
	if !f.Unfinished && !ranToItsEnd(about) {
		return nil, unfit{fmt.Errorf("the crawl did not finish (%s); resume it, or give its id to take it as it is", about.Ending)}
	}
	c, err := f.Workspace.Open(ctx, about.File, f.View)
	if err != nil {
		return nil, err
	}
	defer func() { _ = c.Close() }() // It was only read.
	const restart = "restart the search server to take it anyway"
	present := f.serving
	if why := present.keepsPrivate(about, c); why != "" {
		return nil, unfit{errors.New(why + "; " + restart)}
	}
	if f.damaged.Load() {
		present.index.remove()
	}
	x, err := f.Workspace.OpenIndex(ctx, c, f.Progress)
	if err != nil {
		return nil, err
	}
	switch pages := x.Info().Pages; {
	case pages == 0:
		err = ErrNothingToSearch
	// A site that was down, or a trial with a page limit, must not empty a public search.
	case present != nil && present.Crawl.File != about.File && 2*pages < present.Pages:
		err = fmt.Errorf("the crawl has %s to search, under half of the present %s; %s",
			termtext.Count(pages, "page"), termtext.Number(present.Pages), restart)
	default:
		return &Serving{Crawl: about, Pages: pages, HadLogin: c.HadLogin(), index: x,
			withNoindex: c.Setup.Ignore.Noindex, hidden: c.Values.Get("hide")}, nil
	}
	return nil, errors.Join(unfit{err}, x.Close())
}

func (f *Follower) refuse(c report.About, why error) {
	if f.refused == nil {
		f.refused = map[string]refusal{}
	}
	// A change to the file, as by the analysis of a crawl that has only just ended, is no news.
	if f.refused[c.File].why != why.Error() {
		f.PassedOver(fmt.Errorf("passing over %s: %w", cmp.Or(c.ID, c.File), why))
	}
	// Opening a crawl may have analysed it, which is no reason to look at it again.
	r := refusal{stamp: f.Workspace.Stamp(c.File), why: why.Error()}
	if _, final := errors.AsType[unfit](why); !final {
		r.until = time.Now().Add(retryAfter)
	}
	f.refused[c.File] = r
}

// swap waits for the searches on the old index.
func (f *Follower) swap(next *Serving) {
	f.mu.Lock()
	old := f.serving
	f.serving = next
	f.damaged.Store(false)
	f.mu.Unlock()
	if old != nil {
		_ = old.index.Close() // It was only read.
	}
}

// Close closes the present index.
func (f *Follower) Close() error {
	if f.serving == nil {
		return nil
	}
	return f.serving.index.Close()
}
