//go:build unix

package main

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

// project adds a project with a limit of 40 pages, and returns its id. Each further setting is a JSON member.
func (m *machine) project(url string, settings ...string) string {
	m.t.Helper()
	settings = append(settings, fmt.Sprintf(`"url": %q, "max_pages": 40, "timeout": "10m", "threshold": ["response-slow=600000"]`, url))
	return ask[struct{ ID string }](m, http.MethodPost, "/projects", `{"settings": {`+strings.Join(settings, ", ")+`}}`).ID
}

// crawl queues a run of a new project.
func (m *machine) crawl(url string, more ...string) projects.Run {
	m.t.Helper()
	return ask[projects.Run](m, http.MethodPost, "/runs", fmt.Sprintf(`{"project": %q}`, m.project(url, more...)))
}

func (m *machine) steer(r projects.Run, action string) {
	m.t.Helper()
	ask[projects.Run](m, http.MethodPost, fmt.Sprintf("/runs/%d/%s", r.ID, action), "")
}

// await returns a run once something holds of it.
func (m *machine) await(r projects.Run, what string, holds func(projects.Run) bool) (now projects.Run) {
	m.t.Helper()
	m.fleet.until(fmt.Sprint("run ", r.ID, " ", what), func() bool {
		now = ask[projects.Run](m, http.MethodGet, fmt.Sprint("/runs/", r.ID), "")
		if now.State.Ended() && !holds(now) {
			m.t.Fatalf("run %d ended before it %s: %+v", r.ID, what, now)
		}
		return holds(now)
	})
	return now
}

func (m *machine) awaitDone(r projects.Run) projects.Run {
	m.t.Helper()
	return m.await(r, "has crawled the whole site", func(r projects.Run) bool {
		return r.State == projects.Done && r.Ending == "complete" && r.Pages == ladderPages
	})
}

// awaitSaved returns once the storage has so many pages of a run's crawl.
func (m *machine) awaitSaved(r projects.Run, pages int) {
	m.t.Helper()
	m.fleet.until(fmt.Sprint(pages, " pages are saved"), func() bool {
		crawls := ask[struct{ Crawls []projects.Crawl }](m, http.MethodGet, "/projects/"+r.Project, "").Crawls
		return len(crawls) == 1 && crawls[0].PagesRequested == pages
	})
}

func (m *machine) chargeCredits() {
	m.t.Helper()
	ask[projects.Credits](m, http.MethodPost, "/credits/grants", `{"pages": 1000}`)
	ask[projects.Credits](m, http.MethodPatch, "/credits", `{"on": true}`)
}

func (m *machine) wantLedger(r projects.Run, want ...string) {
	m.t.Helper()
	var got []string
	for _, e := range slices.Backward(ask[projects.Credits](m, http.MethodGet, "/credits", "").Ledger.Items) {
		if e.Run == r.ID {
			got = append(got, fmt.Sprintf("%s %+d", e.Kind, e.Change))
		}
	}
	if !slices.Equal(got, want) {
		m.t.Errorf("the ledger of run %d has %q, want %q", r.ID, got, want)
	}
}

// wantResult requires a run to have been charged once, and to have left one file, which has the same in every table as want.
func (m *machine) wantResult(r projects.Run, want []string) {
	f := m.fleet
	f.Helper()
	m.wantLedger(r, "reserve -40", "settle +30")
	file := filepath.Join(f.TempDir(), "fetched")
	f.shell("cluster", "fetch", r.Crawl, "-o", file)
	wantContents(f.T, file, want)
	f.until("the storage has one file of the crawl", func() bool {
		return len(slices.DeleteFunc(f.stored(), func(name string) bool { return !strings.Contains(name, r.Crawl+".") })) == 1
	})
}
