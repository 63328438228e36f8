package render

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const home = "http://shop.example/"

// needBrowser skips the test if there is no browser, except in CI.
func needBrowser(t testing.TB) {
	t.Helper()
	if _, err := Find(""); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
}

// start starts a browser for the length of a test.
func start(t testing.TB, o Options) *Browser {
	t.Helper()
	needBrowser(t)
	if o.Timeout == 0 {
		o.Timeout = time.Minute
	}
	b, err := Start(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

// site answers a page's requests from memory, and remembers them.
type site struct {
	files map[string]string
	// special answers first, unless it returns neither a response nor an error.
	special Fetch

	mu    sync.Mutex
	asked []Request
}

func ok(contentType, body string, header ...string) *Response {
	r := &Response{Status: http.StatusOK, Header: http.Header{"Content-Type": {contentType}}, Body: []byte(body)}
	for pair := range slices.Chunk(header, 2) {
		r.Header.Add(pair[0], pair[1])
	}
	return r
}

func (s *site) fetch(ctx context.Context, r Request) (*Response, error) {
	s.mu.Lock()
	s.asked = append(s.asked, r)
	s.mu.Unlock()
	if s.special != nil {
		if response, err := s.special(ctx, r); response != nil || err != nil {
			return response, err
		}
	}
	r.Sent()
	name, _, _ := strings.Cut(strings.TrimPrefix(r.URL, home), "?")
	body, found := s.files[name]
	if !found {
		return &Response{Status: http.StatusNotFound}, nil
	}
	if contentType, known := map[string]string{".js": "text/javascript", ".css": "text/css", ".html": "text/html"}[path.Ext(name)]; known {
		return ok(contentType, body), nil
	}
	return ok("text/plain", body), nil
}

// requests lists what was asked for, sorted.
func (s *site) requests() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []string
	for _, r := range s.asked {
		all = append(all, strings.TrimPrefix(r.Method+" ", "GET ")+strings.TrimPrefix(r.URL, home))
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

// page starts with a function, say, by which scripts add text.
func (s *site) page(body string) Page {
	const top = `<!doctype html><meta name=viewport content="width=device-width"><body><script>function say(x) { document.body.append("[" + x + "]") }</script>`
	return Page{URL: home, Response: *ok("text/html; charset=utf-8", top+body), Fetch: s.fetch}
}

func mustRender(t testing.TB, b *Browser, p Page) *Result {
	t.Helper()
	r, err := b.Render(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// expect wants a settled page that holds each part.
func expect(t *testing.T, r *Result, parts ...string) {
	t.Helper()
	missing := slices.DeleteFunc(parts, func(part string) bool { return strings.Contains(string(r.HTML), part) })
	if !r.Settled || r.Failure != "" || r.Redirect != "" || len(missing) > 0 {
		t.Errorf("missing %q, settled %v, failure %q, redirect %q, errors %v, resources %v in\n%s", missing, r.Settled, r.Failure, r.Redirect, r.Errors, r.Resources, cut(string(r.HTML), 3000))
	}
}

// hold never answers.
func hold(ctx context.Context, r Request) (*Response, error) {
	r.Sent()
	<-ctx.Done()
	return nil, ctx.Err()
}

var errDown = errors.New("connection refused")
