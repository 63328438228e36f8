//go:build unix

package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// shared is a crawl that stopped at 60 pages, for processes to meet on.
type shared struct {
	*testing.T
	site *sitetest.Site
	file string
	// whole is what the crawl holds once it is resumed.
	whole []string
}

const inUse = "is in use by another crawlgauge; wait for it to end, or stop it"

func TestTwoProcessesOnOneFile(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, flawedShop(120))
	stopped, unbroken := filepath.Join(t.TempDir(), "shop.crawl"), filepath.Join(t.TempDir(), "shop.crawl")
	call(t, "crawl", site.URL, "-o", stopped, untimed, "--max-pages", "60")
	call(t, "crawl", site.URL, "-o", unbroken, untimed)
	whole := contents(t, unbroken)
	for name, meet := range map[string]func(shared){
		"a crawl keeps out writers and lets readers in": shared.crawlAndOthers,
		"of two new crawls one gets the name":           shared.twoCrawls,
		"readers that all must analyse agree":           shared.readersOfAKilledCrawl,
		"a slow reader keeps its rows":                  shared.slowReader,
		"readers come while crawls begin and end":       shared.readersAndResumes,
		"a server follows the shell":                    shared.serverAndShell,
	} {
		t.Run(name, func(t *testing.T) { meet(shared{t, site, copyOf(t, stopped), whole}) })
	}
}

func (s shared) begin(args ...string) *process {
	return start(s.T, append([]string{"crawlgauge"}, args...)...)
}

// ends waits for a command. With a phrase it must fail and say that, and without one it must succeed.
func (s shared) ends(p *process, says string) {
	s.Helper()
	if code := p.wait(); (code == 0) != (says == "") || code > 1 || !strings.Contains(p.stderr.String(), says) {
		s.Errorf("%s: exit %d, want %q in:\n%s", p.Args, code, says, &p.stderr)
	}
}

func (s shared) resume() *process { return s.begin("resume", s.file, "--max-pages", "none") }

// held resumes the crawl, and returns once it waits for an answer. None comes until release is called.
func (s shared) held() (p *process, release func()) {
	reached, released := make(chan struct{}), make(chan struct{})
	reach, release := sync.OnceFunc(func() { close(reached) }), sync.OnceFunc(func() { close(released) })
	s.Cleanup(release)
	s.site.OnRequest(func(sitetest.Request) {
		reach()
		<-released
	})
	p = s.resume()
	<-reached
	return p, release
}

func (s shared) crawlAndOthers() {
	crawl, release := s.held()
	link := filepath.Join(s.TempDir(), "link")
	must(s, os.Symlink(s.file, link))
	s.ends(s.resume(), inUse)
	s.ends(s.begin("resume", link), inUse)
	s.ends(s.begin("delete", s.file), inUse)
	s.ends(s.begin("audit", s.file, "--mute", "title-missing", "--save"), inUse)
	s.ends(s.begin("crawl", s.site.URL, "-o", s.file), "never overwritten")
	s.ends(s.begin("export", s.file, "pages", "-o", s.file, "--format", "csv"), "never overwritten")
	for _, args := range [][]string{{"audit", link}, {"export", s.file, "links"}, {"report", s.file, "-o", "-"}, {"search", "query", s.file, "item"}} {
		s.ends(s.begin(args...), "")
	}
	if summary := run(s.T, "summary", s.file, "--json"); !strings.Contains(summary, `"ending": "running"`) {
		s.Errorf("the summary of a running crawl:\n%.600s", summary)
	}
	release()
	s.ends(crawl, "")
	wantContents(s.T, s.file, s.whole)
}

func (s shared) twoCrawls() {
	must(s, os.Remove(s.file))
	args := []string{"crawl", s.site.URL, "-o", s.file, untimed}
	won, lost := s.begin(args...), s.begin(args...)
	if lost.wait() == 0 {
		won, lost = lost, won
	}
	s.ends(won, "")
	if s.ends(lost, s.file); !strings.Contains(lost.stderr.String(), inUse) {
		s.ends(lost, "exists already")
	}
	wantContents(s.T, s.file, s.whole)
}

func (s shared) readersOfAKilledCrawl() {
	crawl, release := s.held()
	must(s, crawl.Process.Kill())
	crawl.wait()
	release()
	want := call(s.T, "export", copyOf(s.T, s.file), "findings")
	var readers []*process
	for range 6 {
		readers = append(readers, s.begin("export", s.file, "findings"))
	}
	for _, p := range readers {
		if s.ends(p, ""); p.stdout.String() != want {
			s.Errorf("a reader got %d bytes of findings, want %d", p.stdout.Len(), len(want))
		}
	}
	s.ends(s.resume(), "")
	wantContents(s.T, s.file, s.whole)
}

// slowReader is an export into a pager that nobody scrolls.
func (s shared) slowReader() {
	const query = "SELECT l.* FROM links l CROSS JOIN (SELECT 1 FROM pages LIMIT 20)"
	want := call(s.T, "sql", s.file, query, "--format", "csv")
	reader := exec.CommandContext(s.Context(), "crawlgauge", "sql", s.file, query, "--format", "csv")
	reader.Env = []string{"HOME=" + s.TempDir()}
	pipe, err := reader.StdoutPipe()
	must(s, err)
	must(s, reader.Start())
	first := make([]byte, 1)
	_, err = io.ReadFull(pipe, first)
	must(s, err)

	s.ends(s.begin("summary", s.file), "")
	s.ends(s.resume(), inUse)
	s.ends(s.begin("delete", s.file), "")
	rest, err := io.ReadAll(pipe)
	must(s, err)
	if must(s, reader.Wait()); string(first)+string(rest) != want {
		s.Errorf("the reader got %d bytes, want %d", 1+len(rest), len(want))
	}
}

func (s shared) readersAndResumes() {
	for pages := 70; pages <= 120; pages += 10 {
		writer := s.begin("resume", s.file, "--max-pages", fmt.Sprint(pages))
		var readers []*process
		for _, command := range []string{"summary", "audit", "summary"} {
			readers = append(readers, s.begin(command, s.file))
			time.Sleep(time.Duration(pages-70) * time.Millisecond / 2)
		}
		for _, p := range append(readers, writer) {
			s.ends(p, "")
		}
	}
	s.ends(s.resume(), "")
	wantContents(s.T, s.file, s.whole)
}

func (s shared) serverAndShell() {
	app := apptest.Start(s.T)
	moved := filepath.Join(app.Manager.Workspace.Dir, "shop.crawl")
	must(s, os.Rename(s.file, moved))
	s.file = moved
	shows := func(status int, orphan bool) {
		s.Helper()
		page := app.Get("/crawls/shop/tables/pages?search=orphan")
		if got := strings.Contains(page.Text("tbody"), "Orphan"); page.Status != status || got != orphan {
			s.Errorf("status %d, want %d; the last page to be crawled is shown: %v", page.Status, status, got)
		}
	}
	shows(http.StatusOK, false)
	crawl, release := s.held()
	shows(http.StatusOK, false)
	if page := app.Post("/crawls/shop/delete", nil); page.Status != http.StatusConflict || !store.InUse(s.file) {
		s.Errorf("deleting a running crawl gave status %d", page.Status)
	}
	release()
	s.ends(crawl, "")
	shows(http.StatusOK, true)
	wantContents(s.T, s.file, s.whole)
	s.ends(s.begin("delete", s.file), "")
	shows(http.StatusNotFound, false)
}
