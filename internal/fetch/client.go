package fetch

import (
	"cmp"
	"context"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// These bound a Setup that was built by hand and leaves the limits at zero.
const (
	fallbackTimeout = 30 * time.Second
	fallbackLimit   = 16 << 20
)

// Client makes the requests of one crawl. It is safe for concurrent use.
type Client struct {
	timeout   time.Duration
	limit     int64
	retryWait time.Duration

	hosts     *hosts
	connector *connector
	idle      *idleConns
	identity  *identity
	logins    *logins
	buffers   *buffers
	decoder   *decoder
}

// New returns a client that shares each host's pace with all other users of paces.
func New(s *setup.Setup, paces *pace.Hosts, n Network) *Client {
	n = n.withDefaults()
	c := &Client{
		timeout:   cmp.Or(s.Timeout, fallbackTimeout),
		limit:     cmp.Or(s.MaxBodyBytes, fallbackLimit),
		retryWait: n.RetryWait,
		idle:      &idleConns{capacity: s.MaxParallel + spareConns},
		identity:  newIdentity(s),
		logins:    newLogins(s.User, s.Password),
		buffers:   &buffers{},
	}
	c.connector = newConnector(s, n, c.timeout)
	c.hosts = newHosts(s, paces, c.connector.dialer)
	c.decoder = &decoder{buffers: c.buffers}
	return c
}

// Close leaves the pace of every host and closes the idle connections. Requests in flight finish; a
// call of Do that still needs a permit returns pace.ErrLeft.
func (c *Client) Close() {
	c.hosts.close()
	c.idle.close()
}

// Do makes the request, with retries. A failure of the site or the network is a Result. An error
// comes only when ctx ends or the client is closed.
func (c *Client) Do(ctx context.Context, r Request) (*Result, error) {
	if r.Limit <= 0 {
		r.Limit = c.limit
	}
	call := &call{Request: r, client: c, host: c.hosts.get(r.URL), fresh: r.Retries > 0}
	call.head = r.Check && r.Retries == 0 && call.host.answersHead()
	return call.run(ctx)
}

// SetDelay sets the Crawl-delay of u's host. 0 removes it.
func (c *Client) SetDelay(u weburl.URL, d time.Duration) { c.hosts.get(u).setDelay(d) }

// Ease closes the gap that failures have opened on u's host.
func (c *Client) Ease(u weburl.URL) {
	if gate, err := c.hosts.gate(c.hosts.get(u), u, true); err == nil {
		gate.Ease()
	}
}

// Pace reports the pace on u's host.
func (c *Client) Pace(u weburl.URL) pace.Status { return c.hosts.get(u).status() }
