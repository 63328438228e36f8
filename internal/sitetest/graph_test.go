package sitetest_test

import (
	"maps"
	"net/http"
	"reflect"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestLevelsCountClicksButNotRedirects(t *testing.T) {
	pages := sitetest.Pages{
		"/":       {Links: []string{"a/", "{origin}/hop#x", "/loop", "/gone", "https://other.test/out"}},
		"/a/":     {Links: []string{"b", "/missing"}},
		"/a/b":    {Links: []string{"/c"}},
		"/c":      {Links: []string{"/d?p=2"}},
		"/hop":    {Redirect: "/hop2", Links: []string{"/never"}},
		"/hop2":   {Redirect: "/c"},
		"/loop":   {Redirect: "/loop"},
		"/gone":   {Status: http.StatusGone, Links: []string{"/never"}},
		"/orphan": {Links: []string{"/"}},
	}
	want := map[string]int{"/": 0, "/a/": 1, "/hop": 1, "/hop2": 1, "/c": 1, "/loop": 1, "/gone": 1, "/a/b": 2, "/missing": 2, "/d?p=2": 2}
	if got := sitetest.Levels(pages, "/"); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// relax finds levels another way: it shortens paths until none can be shortened.
func relax(pages sitetest.Pages) map[string]int {
	levels := map[string]int{"/": 0}
	for changed := true; changed; {
		changed = false
		lower := func(target string, level int) {
			if old, ok := levels[target]; !ok || level < old {
				levels[target], changed = level, true
			}
		}
		for target, level := range maps.Clone(levels) {
			if to := pages[target].Redirect; to != "" {
				lower(to, level)
			}
			for _, to := range pages[target].Links {
				lower(to, level+1)
			}
		}
	}
	return levels
}

func TestRandomGraphsRepeatAndHaveTheLevelsOfRelaxation(t *testing.T) {
	for seed := range uint64(100) {
		n := 1 + int(seed)
		pages := sitetest.RandomGraph(seed, n)
		if len(pages) != n || !reflect.DeepEqual(pages, sitetest.RandomGraph(seed, n)) {
			t.Fatalf("seed %d: %d targets, want the same %d each time", seed, len(pages), n)
		}
		if got, want := sitetest.Levels(pages, "/"), relax(pages); !maps.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

// firstDiscovery is the naive crawler with unlimited parallel requests: the earliest answer decides.
func firstDiscovery(pages sitetest.Pages) map[string]int {
	levels := map[string]int{"/": 0}
	due := map[string]time.Duration{"/": 0}
	for len(due) > 0 {
		next := ""
		for target, at := range due {
			if next == "" || at < due[next] || at == due[next] && target < next {
				next = target
			}
		}
		found := func(target string, clicks int) {
			if _, ok := levels[target]; !ok && target != "" {
				levels[target], due[target] = levels[next]+clicks, due[next]+time.Millisecond+pages[target].Delay
			}
		}
		found(pages[next].Redirect, 0)
		for _, link := range pages[next].Links {
			found(link, 1)
		}
		delete(due, next)
	}
	return levels
}

func TestRandomGraphsHoldEveryHazard(t *testing.T) {
	const graphs = 20
	seen := map[string]int{}
	for seed := range uint64(graphs) {
		pages := sitetest.RandomGraph(seed, 80)
		levels := sitetest.Levels(pages, "/")
		has := map[string]bool{"race": !maps.Equal(levels, firstDiscovery(pages)), "unreachable page": len(levels) < len(pages)}
		for target, page := range pages {
			end := target
			for range pages {
				end = pages[end].Redirect
			}
			has["loop"] = has["loop"] || end != ""
			has["chain"] = has["chain"] || end == "" && pages[page.Redirect].Redirect != ""
			has["404"] = has["404"] || page.Status == http.StatusNotFound
			if page.Delay < 0 || page.Delay > 15*time.Millisecond {
				t.Errorf("seed %d: %s waits %v", seed, target, page.Delay)
			}
		}
		for hazard, ok := range has {
			if ok {
				seen[hazard]++
			}
		}
	}
	for _, hazard := range []string{"race", "unreachable page", "loop", "chain", "404"} {
		if seen[hazard] < graphs*2/3 {
			t.Errorf("only %d of %d graphs have a %s", seen[hazard], graphs, hazard)
		}
	}
}
