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
			run(t, "crawl", site.URL, "-o", unbroken, untimed)

			line := []string{"crawlgauge", "crawl", site.URL, "-o", file, untimed}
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
			wantContents(t, file, contents(t, unbroken))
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
