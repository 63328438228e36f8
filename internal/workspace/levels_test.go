package workspace_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

const (
	fetchedLevels = "SELECT url, level FROM pages WHERE state = 'fetched' ORDER BY url"
	allPages      = "SELECT url, state, reason, status, level, found_on, inlinks, link_score FROM pages ORDER BY url"
	allLinks      = "SELECT source, target, type, target_status FROM links ORDER BY 1, 2, 3"
)

// eachGraph runs a test on random sites, with the reference levels of each.
func eachGraph(t *testing.T, seeds uint64, test func(*testing.T, *rand.Rand, *sitetest.Site, *lab, map[string]int)) {
	t.Parallel()
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			pages := sitetest.RandomGraph(seed, 20+random.IntN(80))
			site, l := serve(t, pages)
			test(t, random, site, l, sitetest.Levels(pages, "/"))
		})
	}
}

func levelLines(levels map[string]int) []string {
	var lines []string
	for _, target := range slices.Sorted(maps.Keys(levels)) {
		lines = append(lines, fmt.Sprint(target, " ", levels[target]))
	}
	return lines
}

func TestLevelsMatchBreadthFirstSearch(t *testing.T) {
	eachGraph(t, 20, func(t *testing.T, random *rand.Rand, site *sitetest.Site, l *lab, levels map[string]int) {
		l.crawl(fmt.Sprint("max-parallel=", 1+random.IntN(16))).wantEnding(store.Complete)
		l.want(fetchedLevels, levelLines(levels)...)
		wantRequests(t, site, slices.Sorted(maps.Keys(levels))...)
	})
}

func TestMaxLevelRequestsExactlyThoseLevels(t *testing.T) {
	eachGraph(t, 10, func(t *testing.T, random *rand.Rand, site *sitetest.Site, l *lab, levels map[string]int) {
		limit := random.IntN(max(slices.Max(slices.Collect(maps.Values(levels))), 1))
		within := maps.Clone(levels)
		maps.DeleteFunc(within, func(_ string, level int) bool { return level > limit })
		l.crawl(fmt.Sprint("max-level=", limit)).wantEnding(store.MaxLevel)
		wantRequests(t, site, slices.Sorted(maps.Keys(within))...)
		l.want("SELECT DISTINCT reason, level FROM pages WHERE state <> 'fetched'", fmt.Sprint("max-level ", limit+1))

		l.resume(t.Context(), "max-level=none").wantEnding(store.Complete)
		l.want(fetchedLevels, levelLines(levels)...)
		wantRequests(t, site, slices.Sorted(maps.Keys(levels))...)
	})
}

func TestMaxPagesCutsAlikeAtAnyPace(t *testing.T) {
	eachGraph(t, 10, func(t *testing.T, random *rand.Rand, site *sitetest.Site, l *lab, levels map[string]int) {
		limit := 5 + random.IntN(len(levels)-5)
		serial := l.crawl(fmt.Sprint("max-pages=", limit), "max-parallel=1").sql(allPages)
		l.wantEnding(store.MaxPages)
		requested := site.Targets()
		equal(t, "requests", len(requested), limit)
		deepest := 0
		for _, target := range requested {
			deepest = max(deepest, levels[target])
		}
		for target, level := range levels {
			if level < deepest && !slices.Contains(requested, target) {
				t.Errorf("%s at level %d was left for a page at level %d", target, level, deepest)
			}
		}
		l.crawl("max-pages=5").resume(t.Context(), fmt.Sprint("max-pages=", limit)).want(allPages, serial...)
		l.crawl(fmt.Sprint("max-pages=", limit)).want(allPages, serial...)
	})
}

// A long wave is requested in the order of discovery, which must not decide what the limit cuts.
func TestMaxPagesCutsALongWaveByURL(t *testing.T) {
	var paths []string
	for n := 2099; n >= 1000; n-- {
		paths = append(paths, fmt.Sprint("/p", n))
	}
	_, l := serve(t, withPages(sitetest.Pages{"/": links(paths...)}, paths...))
	l.crawl("max-pages=1051").want("SELECT state, count(*), min(url), max(url) FROM pages WHERE level = 1 GROUP BY state",
		"fetched 1050 /p1000 /p2049", "pending 50 /p2050 /p2099")
}

func TestAStoppedCrawlResumesToTheSameResult(t *testing.T) {
	eachGraph(t, 12, func(t *testing.T, random *rand.Rand, site *sitetest.Site, l *lab, levels map[string]int) {
		pages, links := l.crawl().sql(allPages), l.sql(allLinks)
		l.crawl("max-pages=1")
		for stops := 0; l.result.Ending != store.Complete; stops++ {
			if stops > len(levels) {
				t.Fatal("the crawl makes no progress")
			}
			ctx, stop := context.WithCancel(t.Context())
			var left atomic.Int32
			left.Store(int32(15 + random.IntN(20)))
			site.OnRequest(func(sitetest.Request) {
				if left.Add(-1) == 0 {
					stop()
				}
			})
			l.resume(ctx, "max-pages=none", "max-parallel=4")
			stop()
		}
		l.want(allPages, pages...)
		l.want(allLinks, links...)
	})
}

func TestTheFirstLimitReachedIsNamed(t *testing.T) {
	_, l := serve(t, sitetest.Pages{"/": links("/a", "/b"), "/a": links("/deep"), "/b": {}, "/deep": {}})
	l.crawl("max-pages=2", "max-level=1").wantEnding(store.MaxPages)
	l.want("SELECT url, state FROM pages ORDER BY url", "/ fetched", "/a fetched", "/b pending", "/deep skipped")
	l.crawl("max-pages=3", "max-level=1").wantEnding(store.MaxLevel)
	l.crawl("max-pages=4", "max-level=2").wantEnding(store.Complete)
}

func TestMaxTimeStopsResumably(t *testing.T) {
	site, l := serve(t, sitetest.Pages{"/": links("/slow"), "/slow": {Delay: time.Hour}})
	l.crawl("max-time=1s").wantEnding(store.MaxTime)
	l.want("SELECT url, state FROM pages ORDER BY url", "/ fetched", "/slow pending")
	site.Set("/slow", sitetest.Page{})
	l.resume(t.Context(), "max-time=none").wantEnding(store.Complete)
}

func TestOnlyFollowedAnchorsAreClicks(t *testing.T) {
	site, l := serve(t, withPages(sitetest.Pages{
		"/": {
			Head: `<link rel=canonical href=/canonical><link rel=alternate hreflang=de href=/de/><link rel=next href=/a/b/next>`,
			Body: `<a href=/nofollow rel=nofollow>x</a><map><area href=/area></map><a href=/closed>x</a>`,
		},
		"/closed": {Head: `<meta name=robots content=nofollow>`, Body: `<img src=/logo.png>`, Links: []string{"/behind"}},
		"/de/":    links("/de/more"),
	}, "/canonical", "/a/b/next", "/area", "/de/more"))
	l.crawl().want("SELECT url, level, directories, reason FROM pages ORDER BY url",
		"/ 0 0 -", "/a/b/next - 2 -", "/area 1 0 -", "/behind - 0 nofollow", "/canonical - 0 -", "/closed 1 0 -",
		"/de/ - 1 -", "/de/more - 1 -", "/nofollow - 0 nofollow")
	equal(t, "checks of a nofollow page's image", site.Count("/logo.png") > 0, true)
}

func TestLinkCountsAndScores(t *testing.T) {
	_, l := serve(t, sitetest.Pages{
		"/":    links("/a", "/a#again", "/old", "/", "https://elsewhere.example/"),
		"/old": {Redirect: "/b"},
		"/a":   links("/", "/b"),
		"/b":   links("/"),
	})
	l.crawl().want("SELECT url, inlinks, unique_inlinks, outlinks_internal, outlinks_external FROM pages ORDER BY url",
		"/ 2 2 4 1", "/a 2 1 2 0", "/b 1 1 1 0", "/old 1 1 - -")
	// The three PageRank equations give 0.4327, 0.2339 and 0.3333, on a scale from 0.05 to the highest.
	l.want("SELECT url, link_score FROM pages ORDER BY url", "/ 100", "/a 71.5", "/b 87.9", "/old -")
	l.want("SELECT url, state, reason, inlinks FROM external", "https://elsewhere.example/ skipped not-checked 1")
	l.want("SELECT source, fragment FROM links WHERE target = '"+l.origin+"/a'", "/ -", "/ again")
	l.want("SELECT count(*) FROM links WHERE target = '"+l.origin+"/'", "3")
}
