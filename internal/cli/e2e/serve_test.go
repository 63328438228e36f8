package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

// served is a running command that serves.
type served struct {
	*world
	url *url.URL
	// tag is what search serve prints for the site's pages.
	tag string
	// stop is Ctrl-C, after which the command must end well.
	stop func()

	mu  sync.Mutex
	log bytes.Buffer
}

// Write takes the command's standard error.
func (s *served) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(p)
}

func (s *served) logged() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

// startServer returns once the command is ready. Under --quiet it must log nothing.
func (w *world) startServer(args ...string) *served {
	w.Helper()
	s := &served{world: w}
	stdout, into := io.Pipe()
	app := w.app(into, s)
	ctx, cancel := context.WithCancel(w.Context())
	code := make(chan int, 1)
	go func() {
		code <- app.Run(ctx, append(args, "--listen", "127.0.0.1:0", "--json"))
		_ = into.Close()
	}()
	s.stop = sync.OnceFunc(func() {
		if cancel(); <-code != 0 || slices.Contains(args, "--quiet") && s.logged() != "" {
			w.Errorf("%q ended badly: %s", args, s.logged())
		}
	})
	w.Cleanup(s.stop)
	var ready struct{ URL, Tag string }
	err := json.NewDecoder(stdout).Decode(&ready)
	w.must(err)
	go func() { _, _ = io.Copy(io.Discard, stdout) }()
	s.tag = ready.Tag
	s.url, err = url.Parse(ready.URL)
	w.must(err)
	return s
}

func (w *world) startApp(args ...string) *served {
	w.Helper()
	return w.startServer(append(args, "--quiet")...)
}

// call sends a request with a token, and reads a good answer into result unless that is nil.
func (s *served) call(method, path, body, token string, result any) int {
	s.Helper()
	r, err := http.NewRequestWithContext(s.Context(), method, "http://"+s.url.Host+path, strings.NewReader(body))
	s.must(err)
	r.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(r)
	s.must(err)
	defer response.Body.Close()
	if result != nil {
		if response.StatusCode >= 300 {
			text, _ := io.ReadAll(response.Body)
			s.Fatalf("%s %s: %s %s", method, path, response.Status, text)
		}
		s.must(json.NewDecoder(response.Body).Decode(result))
	}
	return response.StatusCode
}

func (s *served) project(id string) (p projects.Project) {
	s.call("GET", "/api/v1/projects/"+id, "", "", &p)
	return p
}

// crawled waits until a project has no open run.
func (s *served) crawled(id string) projects.Project {
	for {
		if p := s.project(id); p.Run == nil || p.Run.State.Ended() {
			return p
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func TestServeRefusesWhatWouldBeUnsafeOrTaken(t *testing.T) {
	w := newWorld(t, nil)
	w.wantText(w.exits(2, "serve", "--listen", "192.0.2.1:8400").stderr, "needs a password or a token", "CRAWLGAUGE_SERVE_PASSWORD")
	w.wantText(w.exits(2, "serve", "--public-url", "https://seo.example").stderr, "as seo.example others could reach the app")
	w.wantText(w.exits(2, "serve", "--listen", "8400").stderr, "HOST:PORT")
	w.wantText(w.exits(2, "serve", "--password-file", w.write("blank.txt", " \n")).stderr, "blank.txt")
	w.wantText(w.exits(2, "demo", "--serve", "--max-pages", "3").stderr, "--max-pages does not go with --serve")
	w.wantText(w.exits(2, "demo", "--listen", "127.0.0.1:0").stderr, "--listen needs --serve")

	const token = "0123456789abcdef"
	s := w.startApp("serve", "--token-file", w.write("token.txt", "\ufeff"+token+" \r\n\r\n"))
	want(w, "without the token", s.call("GET", "/api/v1/projects", "", "", nil), 401)
	want(w, "with the token", s.call("GET", "/api/v1/projects", "", token, nil), 200)
	w.wantText(w.exits(1, "serve", "--listen", s.url.Host).stderr, "cannot listen on "+s.url.Host, "--listen")
	w.wantText(w.exits(1, "serve", "--listen", "127.0.0.1:0").stderr, "another server is using the data folder")
}

func TestACrawlOutlivesItsServer(t *testing.T) {
	reached, restarted := make(chan struct{}, 1), make(chan struct{})
	w := newWorld(t, pages{"/": {Links: []string{"/slow"}}, "/slow": {Handler: func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-restarted:
		case reached <- struct{}{}:
			<-r.Context().Done()
		}
	}}})
	first := w.startApp("serve")
	var p projects.Project
	first.call("POST", "/api/v1/projects", `{"settings": {"url": "http://shop.test/"}}`, "", &p)
	first.call("POST", "/api/v1/runs", `{"project": "`+p.ID+`"}`, "", new(projects.Run))
	<-reached
	reached <- struct{}{} // No later request waits there.
	first.stop()
	close(restarted)
	crawls := w.startApp("serve").crawled(p.ID).Crawls
	if len(crawls) != 1 || !crawls[0].Complete || crawls[0].PagesRequested != 2 {
		t.Errorf("after the restart: %+v", crawls)
	}
}

func TestDemoServeStocksAFolderOnce(t *testing.T) {
	w := newWorld(t, nil)
	w.startApp("demo", "--serve").stop()
	s := w.startApp("demo", "--serve")
	p := s.project(filepath.Base(s.url.Path))
	if len(p.Crawls) != 2 || p.Crawls[0].Previous != p.Crawls[1].ID {
		t.Fatalf("crawls: %+v", p.Crawls)
	}
	if days := p.Crawls[0].Started.Sub(p.Crawls[1].Started).Hours() / 24; days < 27 || days > 32 {
		t.Errorf("the crawl of a month earlier is %.0f days older", days)
	}
	var logs projects.Logs
	s.call("GET", "/api/v1/crawls/"+p.Crawls[0].ID+"/logs", "", "", &logs)
	want(w, "logs", len(logs.Files), 1)
	s.call("POST", "/api/v1/runs", `{"project": "`+p.ID+`", "settings": {"max_pages": 3}}`, "", new(projects.Run))
	want(w, "pages of a new crawl", s.crawled(p.ID).Crawls[0].PagesRequested, 3)
}
