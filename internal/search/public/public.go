// Package public answers a site's visitors: the search endpoint, the box's script and a page that shows the box.
// It is made to face the internet, so it only reads, bounds all work and says nothing of the machine it runs on.
package public

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed" // For the engine.
	"fmt"
	"net/http"
	"net/netip"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/box"
)

// Source answers searches, many at once. One that follows a project swaps its index between calls, and closes
// the old one once the calls on it have returned.
type Source interface {
	Search(ctx context.Context, request search.Request) (*search.Answer, error)
}

// DefaultRate is how many searches a minute a client may make: someone who types without a rest stays below it.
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
	// Failed is told why a search failed, which the visitor is not. It may be nil, and is called concurrently.
	Failed func(error)
}

// transferTime is how long a client may take over a request's body and the answer, both of which are small.
const transferTime = 30 * time.Second

//go:embed engine.js
var engine string

// Handler serves /, /search.js and /search. They refer to each other by relative addresses, so a proxy may show
// them below any path. Its error names a wrong option.
func Handler(source Source, o Options) (http.Handler, error) {
	searches, err := newEndpoint(source, o)
	if err != nil {
		return nil, err
	}
	routes := map[string]http.Handler{
		"/search": searches,
		"/": file(box.PageWithTag(o.Site), map[string]string{
			"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-cache", "Content-Security-Policy": box.PagePolicy(),
		}),
		// Any page may load a script. The last two let those do so that check its integrity or isolate themselves.
		"/" + box.ScriptName: file(box.Script(engine), map[string]string{
			"Content-Type": "text/javascript; charset=utf-8", "Cache-Control": "public, max-age=3600",
			"Access-Control-Allow-Origin": "*", "Cross-Origin-Resource-Policy": "cross-origin",
		}),
	}
	routed := gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch route := routes[r.URL.Path]; {
		case route == nil:
			refuse(w, http.StatusNotFound, "Nothing is here. Search with /search?q=WORDS.")
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			w.Header().Set("Allow", "GET, HEAD")
			refuse(w, http.StatusMethodNotAllowed, "Use GET.")
		default:
			route.ServeHTTP(w, r)
		}
	}))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Setting a deadline fails only on a connection that has gone.
		control, deadline := http.NewResponseController(w), time.Now().Add(transferTime)
		_ = control.SetWriteDeadline(deadline)
		if r.ContentLength != 0 {
			_ = control.SetReadDeadline(deadline)
		}
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("X-Robots-Tag", "noindex")
		routed.ServeHTTP(w, r)
	}), nil
}

// file serves fixed contents. Their ETag is weak because it stands for the compressed forms too.
func file(contents []byte, headers map[string]string) http.Handler {
	sum := sha256.Sum256(contents)
	headers["ETag"] = fmt.Sprintf(`W/"%x"`, sum[:8])
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range headers {
			w.Header().Set(name, value)
		}
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(contents))
	})
}
