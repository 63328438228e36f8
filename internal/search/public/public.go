// Package public answers a site's visitors: the search endpoint, the box's script and a page that shows the box.
// It is made to face the internet, so it only reads, bounds all work and says nothing of the machine it runs on.
package public

import (
	"context"
	"net/http"
	"net/netip"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

// Source answers searches, many at once. One that follows a project swaps its index between calls, and closes
// the old one once the calls on it have returned.
type Source interface {
	Search(ctx context.Context, request search.Request) (*search.Answer, error)
}

// DefaultRate is how many searches a minute a client may make.
const DefaultRate = 300

// Options are a handler's settings. The zero value serves any origin, without a rate limit.
type Options struct {
	// Site is the heading of the demonstration page, such as the site's host.
	Site string
	// Origins are the sites whose pages may call the endpoint, as https://example.com. None means any.
	Origins []string
	// Rate is how many searches a minute a client may make. Zero is no limit.
	Rate int
	// Proxies are believed about X-Forwarded-For. See ParseProxies.
	Proxies []netip.Prefix
	// Failed is told why a search failed, which the visitor is not. It may be nil.
	Failed func(error)
}

// ParseProxies reads addresses and networks, as 127.0.0.1 or 10.0.0.0/8.
func ParseProxies(values []string) ([]netip.Prefix, error) { return nil, nil }

// Handler serves /, /search.js and /search, also below any path prefix. Its error names a wrong option.
func Handler(source Source, o Options) (http.Handler, error) { return http.NotFoundHandler(), nil }
