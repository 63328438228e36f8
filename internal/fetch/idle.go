package fetch

import (
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"
)

const (
	// spareConns is how many idle connections are kept beyond MaxParallel, over all hosts.
	spareConns = 32
	// maxIdle is below the minute after which many load balancers drop a connection without a word.
	maxIdle = 45 * time.Second
)

// conn carries one request at a time, under HTTP/2 as well: a large or stalled answer then cannot
// distort the times of others, by which the pace is set.
type conn struct {
	protocol
	origin             string
	proxy              *url.URL // set when it leads to a proxy that forwards plain requests
	certificateExpires time.Time
	idleSince          time.Time
}

// protocol is HTTP/1 or HTTP/2 on one connection.
type protocol interface {
	// roundTrip obeys the request's context until the body is closed.
	roundTrip(*http.Request) (*http.Response, error)
	// reusable reports whether another request can follow, after the connection was idle for so long.
	reusable(idle time.Duration) bool
	close()
}

// idleConns keeps the most recently used connections, however many hosts a crawl meets.
type idleConns struct {
	capacity int

	mu     sync.Mutex
	conns  []*conn // oldest first
	closed bool
}

// take returns a live connection to origin, or nil.
func (p *idleConns) take(origin string) *conn {
	for {
		c := p.newest(origin)
		if c == nil {
			return nil
		}
		if idle := time.Since(c.idleSince); idle < maxIdle && c.reusable(idle) {
			return c
		}
		c.close()
	}
}

func (p *idleConns) newest(origin string) *conn {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, c := range slices.Backward(p.conns) {
		if c.origin == origin {
			p.conns = slices.Delete(p.conns, i, i+1)
			return c
		}
	}
	return nil
}

// put keeps c if it can be used again, and closes it otherwise.
func (p *idleConns) put(c *conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed || !c.reusable(0) {
		c.close()
		return
	}
	c.idleSince = time.Now()
	p.conns = append(p.conns, c)
	for len(p.conns) > p.capacity || c.idleSince.Sub(p.conns[0].idleSince) > maxIdle {
		p.conns[0].close()
		p.conns = slices.Delete(p.conns, 0, 1)
	}
}

func (p *idleConns) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.conns {
		c.close()
	}
	p.conns, p.closed = nil, true
}
