package fetch

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func parse(t testing.TB, raw string) weburl.URL {
	t.Helper()
	u, err := weburl.Parse(raw)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func setupFor(t testing.TB, site string) *setup.Setup {
	t.Helper()
	u := parse(t, site)
	return &setup.Setup{Site: u, Start: u, UserAgent: "tester", Timeout: 10 * time.Second, MaxBodyBytes: 1 << 20, MaxParallel: 8}
}

// start returns a client that trusts the test sites, ignores this machine's proxies and retries quickly.
func start(t testing.TB, s *setup.Setup, n Network) *Client {
	if n.Getenv == nil {
		n.Getenv = func(string) string { return "" }
	}
	if n.RootCAs == nil {
		n.RootCAs = sitetest.NewInternet().CertPool()
	}
	if n.RetryWait == 0 {
		n.RetryWait = time.Millisecond
	}
	c := New(s, pace.NewHosts(), n)
	t.Cleanup(c.Close)
	return c
}

func clientFor(t testing.TB, site string) *Client { return start(t, setupFor(t, site), Network{}) }

func via(n *sitetest.Internet) Network { return Network{LookupHost: n.LookupHost, Dial: n.Dial} }

func do(t testing.TB, c *Client, r Request) *Result {
	t.Helper()
	result, err := c.Do(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func get(t testing.TB, c *Client, url string) *Result {
	t.Helper()
	return do(t, c, Request{URL: parse(t, url), Own: true})
}

func wantBody(t testing.TB, r *Result, body string) {
	t.Helper()
	if r.Status != http.StatusOK || r.Failure != "" || r.Flags != 0 || string(r.Body) != body {
		t.Errorf("got %d, failure %q (%s), flags %v, body %.60q; want 200 with %.60q", r.Status, r.Failure, r.Detail, r.Flags.Names(), r.Body, body)
	}
}

func wantFailure(t testing.TB, r *Result, reason page.Reason, detail string, tries int) {
	t.Helper()
	if r.Failure != reason || r.Detail != detail || r.Tries != tries {
		t.Errorf("got %q (%s) after %d tries, status %d; want %q (%s) after %d", r.Failure, r.Detail, r.Tries, r.Status, reason, detail, tries)
	}
}

func wantCut(t testing.TB, r *Result, detail string) {
	t.Helper()
	if !r.Flags.Has(page.Truncated) || r.Failure != "" || r.Detail != detail {
		t.Errorf("got flags %v, failure %q, detail %q; want truncated with %q", r.Flags.Names(), r.Failure, r.Detail, detail)
	}
}

// bothProtocols runs a test over HTTP/1.1 and over HTTP/2.
func bothProtocols(t *testing.T, pages sitetest.Pages, test func(*testing.T, *sitetest.Site)) {
	t.Run("HTTP1", func(t *testing.T) { test(t, sitetest.Serve(t, pages)) })
	t.Run("HTTP2", func(t *testing.T) { test(t, sitetest.ServeTLS(t, pages)) })
}

// rawServer hands each connection to a function, for answers that net/http would never write.
type rawServer struct {
	URL      string
	accepted atomic.Int32
}

func serveConns(t testing.TB, handle func(net.Conn)) *rawServer {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := &rawServer{URL: "http://" + listener.Addr().String()}
	var running sync.WaitGroup
	running.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			server.accepted.Add(1)
			running.Go(func() {
				defer hangUp(conn)
				defer interruptOn(t.Context(), conn)()
				handle(conn)
			})
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		running.Wait()
	})
	return server
}

// serveRaw answers each request with the bytes that answer returns, and hangs up unless it says to keep on.
func serveRaw(t testing.TB, answer func(*http.Request) (raw string, keep bool)) *rawServer {
	return serveConns(t, func(conn net.Conn) {
		for reader, keep := bufio.NewReader(conn), true; keep; {
			req, err := http.ReadRequest(reader)
			if err != nil {
				return
			}
			var raw string
			raw, keep = answer(req)
			write(conn, raw)
		}
	})
}

func fetchRaw(t testing.TB, raw string) *Result {
	t.Helper()
	server := serveRaw(t, func(*http.Request) (string, bool) { return raw, false })
	return get(t, clientFor(t, server.URL), server.URL+"/dir/page")
}

// write ignores errors, since the client under test may hang up early.
func write(w io.Writer, s string) { _, _ = io.WriteString(w, s) }

func flush(w http.ResponseWriter) { _ = http.NewResponseController(w).Flush() }

// inTurn answers the nth request with the nth handler, and all later ones with the last.
func inTurn(handlers ...http.HandlerFunc) sitetest.Page {
	var n atomic.Int32
	return sitetest.Page{Handler: func(w http.ResponseWriter, r *http.Request) {
		handlers[min(int(n.Add(1)), len(handlers))-1](w, r)
	}}
}

// answer writes a status and pairs of header names and values.
func answer(status int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Add(header[i], header[i+1])
		}
		w.WriteHeader(status)
		write(w, http.StatusText(status))
	}
}

func abort(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func hang(_ http.ResponseWriter, r *http.Request) {
	<-r.Context().Done()
	panic(http.ErrAbortHandler)
}

func methods(site *sitetest.Site) []string {
	var seen []string
	for _, r := range site.Requests() {
		seen = append(seen, r.Method)
	}
	return seen
}

func lastHeader(site *sitetest.Site) http.Header {
	requests := site.Requests()
	return requests[len(requests)-1].Header
}
