//go:build unix

package main

import (
	"database/sql"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// phase is how far a job has come, by what its file holds.
type phase int

const (
	unborn phase = iota
	crawling
	analysing
	auditing
	finished
)

// phaseOf gives unborn too for a file that is locked for a moment.
func phaseOf(t *testing.T, file string) (p phase) {
	db, err := sql.Open("sqlite", "file:"+file+"?mode=ro")
	must(t, err)
	defer func() { _ = db.Close() }()
	const query = "SELECT CASE WHEN ending = '' THEN ? WHEN analysis <> '' THEN ? WHEN EXISTS (SELECT 1 FROM nodes) THEN ? ELSE ? END FROM crawl"
	_ = db.QueryRowContext(t.Context(), query, crawling, finished, auditing, analysing).Scan(&p)
	return p
}

// killIn kills a command some time after its file has reached a phase. It reports whether the command still ran.
func killIn(t *testing.T, file string, target phase, delay time.Duration, args ...string) bool {
	t.Helper()
	p := start(t, append([]string{"crawlgauge"}, args...)...)
	ended := make(chan struct{})
	go func() {
		_ = p.Wait() // The exit code is looked at below.
		close(ended)
	}()
	for over := false; !over && phaseOf(t, file) < target; {
		select {
		case <-ended:
			over = true
		case <-time.After(2 * time.Millisecond):
		}
	}
	time.Sleep(delay)
	_ = p.Process.Kill()
	if <-ended; p.ProcessState.ExitCode() > 0 {
		t.Fatalf("crawlgauge %s: %s\n%s", strings.Join(args, " "), p.ProcessState, &p.stderr)
	}
	return !p.ProcessState.Success()
}

// The delays are seeded, but where one falls depends on the machine. So a kill counts for the phase that its
// file shows, and crawls are made until each phase has had its share.
func TestFiftyKillsInEveryPhaseLoseNothing(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, flawedShop(300))
	unbroken := filepath.Join(t.TempDir(), "unbroken")
	run(t, "crawl", site.URL, "-o", unbroken, untimed)
	want := contents(t, unbroken)

	random := rand.New(rand.NewPCG(9, 50))
	// A span grows while kills land in its phase, and shrinks when one lands past it.
	spans := map[phase]time.Duration{crawling: 400 * time.Millisecond, analysing: 20 * time.Millisecond, auditing: 30 * time.Millisecond}
	hits := map[phase]int{}
	for crawls := 0; hits[crawling] < 20 || hits[analysing] < 15 || hits[auditing] < 15; crawls++ {
		if crawls == 100 {
			t.Fatalf("after %d crawls, the kills by phase are only %v", crawls, hits)
		}
		file := filepath.Join(t.TempDir(), "killed")
		// The cap on the rate stretches the crawl over several commits.
		args, reached := []string{"crawl", site.URL, "-o", file, untimed, "--max-rate", "500"}, crawling
		for _, target := range []phase{crawling, crawling, analysing, auditing} {
			if target == crawling && hits[crawling] >= 20 {
				continue
			}
			if target > crawling {
				args = append(args, "--max-rate", "0")
			}
			killed := killIn(t, file, target, time.Duration(random.Float64()*float64(spans[target])), args...)
			args = []string{"resume", file}
			left := copyOf(t, file)
			if reached = phaseOf(t, left); reached > target {
				spans[target] /= 2
			} else {
				spans[target] += spans[target] / 8
			}
			if killed {
				hits[reached]++
				wantSound(t, left, reached)
			}
			// Beyond these, the file would not show how far the next run has come.
			if reached >= auditing || reached > target {
				break
			}
		}
		call(t, "resume", file, "--max-rate", "0")
		wantContents(t, file, want)
		if beside, _ := os.ReadDir(filepath.Dir(file)); len(beside) > 1 && reached < finished {
			t.Errorf("resuming left %v", beside)
		}
	}
	t.Logf("%d kills in the crawl, %d in the analysis, %d in the audit and %d after it", hits[crawling], hits[analysing], hits[auditing], hits[finished])
}

// wantSound requires a file to open as it was left, and SQLite to find no fault in it.
func wantSound(t *testing.T, file string, reached phase) {
	t.Helper()
	ending := map[bool]string{true: "killed", false: "complete"}[reached == crawling]
	if summary := call(t, "summary", file, "--json"); !strings.Contains(summary, `"ending": "`+ending+`"`) {
		t.Errorf("the summary does not say %s:\n%.600s", ending, summary)
	}
	db, err := sql.Open("sqlite", "file:"+file+"?mode=ro")
	must(t, err)
	defer func() { _ = db.Close() }()
	var verdict string
	if must(t, db.QueryRowContext(t.Context(), "PRAGMA integrity_check").Scan(&verdict)); verdict != "ok" {
		t.Errorf("after a kill in phase %d: %s", reached, verdict)
	}
}
