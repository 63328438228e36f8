package servertest

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	accessLog = "access.log"
	// markPrefix starts the targets that Requests asks for itself.
	markPrefix = "/servertest-mark-"
)

// Site says what a web server serves.
type Site struct {
	// Root is the folder to serve. A folder's page is its index.html.
	Root string
	// Login protects everything: by Basic under nginx, by Digest under Apache.
	Login Login
	// Config is added to the server's own configuration: under nginx, inside the server block.
	Config string
	// NoLog spares a benchmark the cost of the access log. Requests is then not available.
	NoLog bool
}

// Web is a running web server. Its methods are for the test's own goroutine.
type Web struct {
	URL string // the origin, without a closing slash

	process *process
	noLog   bool
	marks   int
}

// Request is one line of the access log.
type Request struct {
	Method, Target string
	Status         int
	// Scheme is the first word of the Authorization header, or "".
	Scheme string
}

func newWeb(p *process, s Site) *Web {
	return &Web{URL: "http://" + p.addr(), process: p, noLog: s.NoLog}
}

func (s Site) root(t testing.TB) string {
	root, err := filepath.Abs(s.Root)
	check(t, err)
	return root
}

// Requests returns what the server has answered so far, in order.
func (w *Web) Requests() []Request {
	t := w.process.t
	t.Helper()
	if w.noLog {
		t.Fatal("servertest: Requests needs the log that NoLog turns off")
	}
	// A server logs after it answers. With one worker, all earlier lines precede that of a new request.
	w.marks++
	mark := markPrefix + strconv.Itoa(w.marks)
	req, err := http.NewRequestWithContext(t.Context(), http.MethodHead, w.URL+mark, nil)
	check(t, err)
	resp, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(req)
	check(t, err)
	resp.Body.Close()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(poll) {
		if requests := w.logged(); slices.ContainsFunc(requests, func(r Request) bool { return r.Target == mark }) {
			return slices.DeleteFunc(requests, func(r Request) bool { return strings.HasPrefix(r.Target, markPrefix) })
		}
	}
	t.Fatal("servertest: the server does not write its access log")
	return nil
}

// logged reads lines of the form: status, Authorization, request line, with tabs between them.
func (w *Web) logged() []Request {
	var requests []Request
	for _, line := range w.process.lines(accessLog) {
		fields := strings.SplitN(line, "\t", 3)
		var r Request
		if _, err := fmt.Sscan(fields[0]+" "+fields[len(fields)-1], &r.Status, &r.Method, &r.Target); err != nil {
			continue // A connection that sent no request.
		}
		if fields[1] != "-" {
			r.Scheme, _, _ = strings.Cut(fields[1], " ")
		}
		requests = append(requests, r)
	}
	return requests
}

// mediaTypes stands in for the system's list, which may be absent. Both servers read this layout.
func mediaTypes() []string {
	return []string{
		"text/html html htm", "text/css css", "text/javascript js mjs", "text/plain txt md py", "application/json json",
		"application/xml xml", "application/pdf pdf", "application/gzip gz", "application/zip zip", "image/png png",
		"image/jpeg jpg jpeg", "image/gif gif", "image/svg+xml svg", "image/webp webp", "image/x-icon ico", "font/woff2 woff2",
	}
}
