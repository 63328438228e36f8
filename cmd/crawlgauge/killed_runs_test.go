//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// paidSite is a data folder with 100 credits, and a project for a chain of 10 pages with a limit of 40. The
// request for the sixth page closes reached, and is answered once open is called.
type paidSite struct {
	*sitetest.Site
	t            *testing.T
	dir, project string
	reached      chan struct{}
	open         func()
}

func newPaidSite(t *testing.T) *paidSite {
	t.Parallel()
	pages := sitetest.Pages{"/": {Links: []string{"/1"}}}
	for i := 1; i < 10; i++ {
		pages[fmt.Sprint("/", i)] = sitetest.Page{Links: []string{fmt.Sprint("/", min(i+1, 9))}}
	}
	opened := make(chan struct{})
	s := &paidSite{Site: sitetest.Serve(t, pages), t: t, dir: t.TempDir(), reached: make(chan struct{}), open: sync.OnceFunc(func() { close(opened) })}
	t.Cleanup(s.open)
	reach := sync.OnceFunc(func() { close(s.reached) })
	s.OnRequest(func(r sitetest.Request) {
		if r.Target == "/5" {
			reach()
			<-opened
		}
	})
	var values setup.Values
	must(s.t, errors.Join(values.Set("url", s.URL), values.Set("max-pages", "40")))
	m := s.manager()
	p, err := m.AddProject(t.Context(), "", values)
	must(s.t, errors.Join(err, m.Grant(t.Context(), 100, ""), m.SetCredits(t.Context(), true)))
	s.project = p.ID
	return s
}

func (s *paidSite) manager() *projects.Manager {
	m, err := projects.Open(s.t.Context(), projects.Options{Workspace: &workspace.Workspace{Dir: s.dir}})
	must(s.t, err)
	s.t.Cleanup(func() { _ = m.Close() })
	return m
}

// killWhenSaved sends SIGKILL once the first five pages are in the crawl's file.
func (s *paidSite) killWhenSaved(p *process) {
	<-s.reached
	for m := s.manager(); ; time.Sleep(20 * time.Millisecond) {
		project, err := m.Project(s.t.Context(), s.project)
		if must(s.t, err); project.Crawls[0].PagesRequested == 5 {
			break
		}
	}
	must(s.t, p.Process.Kill())
	p.wait()
	s.open()
}

func (s *paidSite) wantCredits(available, reserved, charged int64, lines int) {
	s.t.Helper()
	c, err := s.manager().Credits(s.t.Context(), 0, 0)
	if must(s.t, err); c.Available != available || c.Reserved != reserved || c.Charged != charged || c.Ledger.Total != lines {
		s.t.Errorf("got %+v, want %d available, %d reserved and %d charged in %d lines", c, available, reserved, charged, lines)
	}
}

func TestAKilledServerGoesOnWithItsCrawlAndChargesOnce(t *testing.T) {
	s := newPaidSite(t)
	// A server that closes at once leaves its run to the next.
	m := s.manager()
	must(s.t, m.Serve(t.Context()))
	queued, err := m.Start(t.Context(), projects.Request{Project: s.project})
	must(s.t, errors.Join(err, m.Close()))
	serve := func() *process {
		return start(t, "crawlgauge", "serve", "--listen", "127.0.0.1:0", "--data-dir", s.dir)
	}

	first := serve()
	<-s.reached
	if second := serve(); second.wait() != 1 || !strings.Contains(second.stderr.String(), "another server is using the data folder") {
		t.Errorf("a second server said: %s", &second.stderr)
	}
	s.killWhenSaved(first)
	s.wantCredits(60, 40, 0, 2)

	next := serve()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	done, err := s.manager().Wait(ctx, queued.ID)
	must(s.t, errors.Join(err, next.Process.Kill()))
	next.wait()
	if done.State != projects.Done || done.Pages != 10 || s.Count("/4") != 1 {
		t.Errorf("got %+v, with %d requests for a stored page", done, s.Count("/4"))
	}
	s.wantCredits(90, 0, 10, 3)
}

func TestAKilledProjectCrawlReturnsItsCreditsAndResumes(t *testing.T) {
	s := newPaidSite(t)
	s.killWhenSaved(start(t, "crawlgauge", "project", "crawl", s.project, "--data-dir", s.dir))
	s.wantCredits(95, 0, 5, 3)
	project, err := s.manager().Project(t.Context(), s.project)
	must(s.t, err)
	if summary := run(t, "project", "crawl", s.project, "--resume", project.Crawls[0].ID, "--data-dir", s.dir); !strings.Contains(summary, "10 pages") {
		t.Errorf("the resumed crawl printed:\n%s", summary)
	}
	s.wantCredits(90, 0, 10, 5)
}
