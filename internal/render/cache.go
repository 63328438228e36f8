package render

import (
	"container/list"
	"context"
	"errors"
	"net/http"
	"sync"
	"time"
)

const (
	cacheBytes = 64 << 20
	// entryBytes is a guess at an entry's headers and bookkeeping.
	entryBytes = 2 << 10
	// failureLife is how long a failure stands, so that a dead host does not hold up every page, and one bad
	// moment does not spoil the whole crawl.
	failureLife = 10 * time.Second
)

// cache shares scripts and styles between pages. Like Googlebot's, it disregards Cache-Control.
type cache struct {
	limit int

	mu      sync.Mutex
	size    int
	entries map[string]*entry
	used    list.List // of finished entries, the latest first
}

type entry struct {
	key        string
	sent, done chan struct{}
	// The rest is set before done is closed. An entry is void if its page ended before its answer came.
	void     bool
	response *Response
	err      error
	expires  time.Time
	size     int
	place    *list.Element
}

func newCache(limit int) *cache { return &cache{limit: limit, entries: map[string]*entry{}} }

// get answers r from the cache, by joining the same request of another page, or through fetch.
func (c *cache) get(ctx context.Context, r Request, fetch Fetch) (*Response, error) {
	if r.Method != http.MethodGet || r.Kind != Script && r.Kind != Style {
		return fetch(ctx, r)
	}
	for {
		// The CORS headers of an answer depend on the origin that asked.
		e, first := c.find(r.Header.Get("Origin") + " " + r.URL)
		if first {
			return c.fill(ctx, e, r, fetch)
		}
		if err := e.await(ctx, r.Sent); err != nil {
			return nil, err
		}
		if !e.void {
			return e.response, e.err
		}
	}
}

func (e *entry) await(ctx context.Context, onSent func()) error {
	for sent := e.sent; ; sent = nil {
		select {
		case <-sent:
			onSent()
		case <-e.done:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *cache) find(key string) (e *entry, first bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e = c.entries[key]; e != nil {
		if e.expires.IsZero() || time.Now().Before(e.expires) {
			if e.place != nil {
				c.used.MoveToFront(e.place)
			}
			return e, false
		}
		c.drop(e)
	}
	e = &entry{key: key, sent: make(chan struct{}), done: make(chan struct{})}
	c.entries[key] = e
	return e, true
}

func (c *cache) fill(ctx context.Context, e *entry, r Request, fetch Fetch) (*Response, error) {
	own := r.Sent
	r.Sent = sync.OnceFunc(func() { own(); close(e.sent) })
	response, err := fetch(ctx, r)

	c.mu.Lock()
	defer c.mu.Unlock()
	defer close(e.done)
	// A refusal is cheap to repeat, and may hold for one page only.
	if e.void = err != nil && (ctx.Err() != nil || errors.As(err, new(Refusal))); e.void {
		delete(c.entries, e.key)
		return nil, err
	}
	e.err, e.size = err, entryBytes+len(e.key)
	if err == nil {
		// A cookie belongs to the page that was given it.
		e.response = &Response{Status: response.Status, Header: response.Header.Clone(), Body: response.Body}
		e.response.Header.Del("Set-Cookie")
		e.size += len(response.Body)
	}
	if err != nil || response.Status >= http.StatusInternalServerError || response.Status == http.StatusTooManyRequests {
		e.expires = time.Now().Add(failureLife)
	}
	e.place = c.used.PushFront(e)
	for c.size += e.size; c.size > c.limit; {
		c.drop(c.used.Back().Value.(*entry))
	}
	return response, err
}

func (c *cache) drop(e *entry) {
	c.used.Remove(e.place)
	c.size -= e.size
	delete(c.entries, e.key)
}
