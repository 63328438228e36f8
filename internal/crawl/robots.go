package crawl

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const (
	// robotsLifetime is how long RFC 9309 section 2.4 lets a file be cached.
	robotsLifetime = 24 * time.Hour
	// unreachableLifetime is how long a failure to connect stands for all of an origin's URLs.
	unreachableLifetime = time.Minute
)

// robotsCache holds each origin's policy. It is safe for concurrent use.
type robotsCache struct {
	crawler *Crawler
	given   *walk.Policy

	mu      sync.Mutex
	origins map[string]*originRobots
	unsaved []page.RobotsFile
}

type originRobots struct {
	// loading is held during a request, so that an origin is asked once.
	loading sync.Mutex
	// policy and expires are guarded by the cache's mutex.
	policy  *walk.Policy
	expires time.Time
}

func newRobotsCache(c *Crawler) *robotsCache {
	return &robotsCache{crawler: c, given: walk.GivenPolicy(c.setup), origins: map[string]*originRobots{}}
}

func (r *robotsCache) origin(u weburl.URL) (o *originRobots, policy *walk.Policy, fresh bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if o = r.origins[u.Origin()]; o == nil {
		o = &originRobots{}
		r.origins[u.Origin()] = o
	}
	return o, o.policy, time.Now().Before(o.expires)
}

// known returns the policy for a URL without waiting, or nil when its origin has not answered yet.
func (r *robotsCache) known(u weburl.URL) *walk.Policy {
	if r.replaced(u) {
		return r.given
	}
	_, policy, _ := r.origin(u)
	return policy
}

func (r *robotsCache) replaced(u weburl.URL) bool {
	return r.given != nil && r.crawler.scope.Zone(u) == scope.Internal
}

// remember takes a stored file as the last good copy, to be asked for again before it is used.
func (r *robotsCache) remember(root weburl.URL, file page.RobotsFile) {
	if o, policy, _ := r.origin(root); policy == nil {
		o.policy = walk.NewPolicy(r.crawler.setup, r.crawler.scope.Zone(root), file)
	}
}

// load returns the policy for a URL, asking its origin if need be. leaving, unless nil, is called before
// a redirect to another site is followed.
func (r *robotsCache) load(ctx context.Context, u weburl.URL, leaving func() error) (*walk.Policy, error) {
	o, policy, fresh := r.origin(u)
	if fresh {
		return policy, nil
	}
	o.loading.Lock()
	defer o.loading.Unlock()
	if _, policy, fresh = r.origin(u); fresh {
		return policy, nil
	}
	if r.replaced(u) {
		r.adopt(o, u, r.given)
		return r.given, nil
	}
	file, err := r.request(ctx, u, leaving)
	if err != nil {
		return nil, err
	}
	// Like Google, go on with the last good copy. A firewall's 403 must not lift the rules either.
	if policy == nil || !suspect(file.Status, file.Failure) || policy.Unreachable() || policy.Unavailable() {
		policy = walk.NewPolicy(r.crawler.setup, r.crawler.scope.Zone(u), file)
		r.mu.Lock()
		r.unsaved = append(r.unsaved, file)
		r.mu.Unlock()
	}
	r.adopt(o, u, policy)
	return policy, nil
}

func (r *robotsCache) adopt(o *originRobots, u weburl.URL, policy *walk.Policy) {
	if delay := policy.Delay(); delay > 0 {
		r.crawler.client.SetDelay(u, delay)
		if o.expires.IsZero() && r.crawler.scope.Zone(u) == scope.Internal {
			r.crawler.Notice(fmt.Sprintf("%s asks for %s between requests (Crawl-delay); --ignore crawl-delay lifts that.", u.Host(), delay))
		}
	}
	lifetime := robotsLifetime
	if policy.Unreachable() {
		lifetime = unreachableLifetime
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	o.policy, o.expires = policy, time.Now().Add(lifetime)
}

func (r *robotsCache) request(ctx context.Context, u weburl.URL, leaving func() error) (page.RobotsFile, error) {
	c := r.crawler
	target := weburl.URL(u.Origin() + "/robots.txt")
	var jar http.CookieJar
	for hops := 0; ; hops++ {
		result, err := c.client.Do(ctx, fetch.Request{URL: target, Own: c.scope.Own(target), Limit: robots.MaxBytes + 1, Jar: jar})
		if err != nil {
			return page.RobotsFile{}, err
		}
		file := robotsFileOf(u.Origin(), result)
		jar, target = result.Jar, result.Location
		result.Release()
		if !page.IsRedirect(file.Status) || target == "" || hops == robots.MaxRedirects {
			// The origin itself answered, so a failure further on makes its file unavailable, not it unreachable.
			if hops > 0 && file.Status == 0 {
				file.Failure, file.Detail = page.ProtocolFailed, "its redirect failed: "+file.Detail
			}
			return file, nil
		}
		if leaving != nil && c.scope.Zone(target) != scope.Internal {
			if err := leaving(); err != nil {
				return page.RobotsFile{}, err
			}
		}
	}
}

func robotsFileOf(origin string, result *fetch.Result) page.RobotsFile {
	file := page.RobotsFile{Origin: origin, Status: result.Status, Failure: result.Failure, Detail: result.Detail, At: result.At}
	file.BadCertificate = result.BadCertificate()
	if robots.AccessFor(result.Status) != robots.Obey {
		return file
	}
	file.Body = bytes.Clone(result.Body)
	// Half a file may lack the very rule that matters.
	if result.Flags.Has(page.Truncated) && len(result.Body) <= robots.MaxBytes {
		file.Failure = page.ProtocolFailed
	}
	return file
}

// takeUnsaved returns the files that have arrived since the last call.
func (r *robotsCache) takeUnsaved() []page.RobotsFile {
	r.mu.Lock()
	defer r.mu.Unlock()
	files := r.unsaved
	r.unsaved = nil
	return files
}
