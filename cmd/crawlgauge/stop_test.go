//go:build unix

package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// contents returns what must not depend on how a crawl was stopped.
func contents(t *testing.T, file string) string {
	return run(t, "export", file, "pages", "--columns", "url,state,reason,status,level,found_on,inlinks,link_score") + run(t, "export", file, "links")
}

// stopAfter sends a signal to a process once the site has had some requests. Those that follow are held
// for a while first, so that the file has a commit to resume from.
func stopAfter(site *sitetest.Site, requests int, hold time.Duration, signal syscall.Signal, start func() *process) *process {
	var count atomic.Int32
	var once sync.Once
	started := make(chan *process, 1)
	site.OnRequest(func(sitetest.Request) {
		if int(count.Add(1)) > requests {
			once.Do(func() {
				time.Sleep(hold)
				_ = (<-started).Process.Signal(signal)
				time.Sleep(100 * time.Millisecond)
			})
		}
	})
	p := start()
	started <- p
	return p
}

func TestAKilledCrawlResumesToTheReferenceResult(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random, pages := rand.New(rand.NewPCG(seed, 2)), sitetest.RandomGraph(seed, 200)
			site, dir := sitetest.Serve(t, pages), t.TempDir()
			unbroken, file := filepath.Join(dir, "unbroken"), filepath.Join(dir, "killed")
			run(t, "crawl", site.URL, "-o", unbroken)

			line := []string{"crawlgauge", "crawl", site.URL, "-o", file}
			for kill := range 3 {
				hold := time.Duration(random.IntN(500)) * time.Millisecond
				p := stopAfter(site, 5+random.IntN(20), hold, syscall.SIGKILL, func() *process { return start(t, line...) })
				if code := p.wait(); code != -1 {
					t.Fatalf("the crawl ended by itself, with exit %d\n%s", code, &p.stderr)
				}
				if kill == 1 && !strings.Contains(run(t, "summary", file, "--json"), `"ending": "killed"`) {
					t.Error("the summary does not say that the crawl was killed")
				}
				line = []string{"crawlgauge", "resume", file}
			}
			site.OnRequest(nil)
			run(t, "resume", file)
			if diff := cmp.Diff(contents(t, unbroken), contents(t, file)); diff != "" {
				t.Errorf("(-unbroken +resumed):\n%s", diff)
			}
			levels, want := sitetest.Levels(pages, "/"), "url,level\n"
			for _, target := range slices.SortedFunc(maps.Keys(levels), func(a, b string) int { return (levels[a]-levels[b])*2 + strings.Compare(a, b) }) {
				want += fmt.Sprintf("%s%s,%d\n", site.URL, target, levels[target])
			}
			if diff := cmp.Diff(want, run(t, "export", file, "pages", "--columns", "url,level")); diff != "" {
				t.Errorf("(-reference +resumed):\n%s", diff)
			}
		})
	}
}

func TestASignalStopsWithEverythingSaved(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		site := sitetest.Serve(t, sitetest.Pages{"/": {Links: []string{"/a"}}, "/a": {Links: []string{"/stalls"}}, "/stalls": {Delay: time.Hour}})
		file := filepath.Join(t.TempDir(), "crawl")
		p := stopAfter(site, 3, 0, signal, func() *process { return start(t, "crawlgauge", "crawl", site.URL, "-o", file) })
		if code := p.wait(); code != 130 || !strings.Contains(p.stdout.String()+p.stderr.String(), "crawlgauge resume "+file) {
			t.Fatalf("%s: exit %d\n%s%s", signal, code, &p.stdout, &p.stderr)
		}
		if got := run(t, "export", file, "pages", "--columns", "state,level"); got != "state,level\nfetched,0\nfetched,1\npending,2\n" {
			t.Errorf("%s left:\n%s", signal, got)
		}
		site.Set("/stalls", sitetest.Page{})
		site.Reset()
		run(t, "resume", file)
		if got := site.Targets(); !slices.Equal(got, []string{"/stalls"}) {
			t.Errorf("resume requested %v", got)
		}
	}
}

func TestAFullDiskIsNamedAndTheCrawlResumes(t *testing.T) {
	t.Parallel()
	random, pages := rand.New(rand.NewPCG(1, 3)), sitetest.Pages{}
	for i := range 120 {
		var text strings.Builder
		for range 1500 {
			fmt.Fprintf(&text, "%x ", random.Uint64())
		}
		pages[fmt.Sprint("/", i)] = sitetest.Page{Body: text.String(), Links: []string{fmt.Sprint("/", 2*i+1), fmt.Sprint("/", 2*i+2)}}
	}
	site, dir := sitetest.Serve(t, pages), t.TempDir()
	unbroken, file := filepath.Join(dir, "unbroken"), filepath.Join(dir, "full")
	run(t, "crawl", site.URL+"/0", "-o", unbroken)

	// A limit on file size fails a write as a full disk does, and needs no privileges.
	p := start(t, "sh", "-c", `ulimit -f 1200 && exec crawlgauge "$@"`, "sh", "crawl", site.URL+"/0", "-o", file)
	if code := p.wait(); code != 1 || !strings.Contains(p.stderr.String(), "disk is full; free some space, then go on with: crawlgauge resume") {
		t.Fatalf("exit %d\n%s", code, &p.stderr)
	}
	run(t, "resume", file)
	if diff := cmp.Diff(contents(t, unbroken), contents(t, file)); diff != "" {
		t.Errorf("(-unbroken +resumed):\n%s", diff)
	}
}
