package search_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func twoPages() sitetest.Pages {
	return sitetest.Pages{"/a": text("red tent"), "/b": text("blue tent")}
}

func TestAnIndexIsBuiltAgainOnlyWhenItIsStale(t *testing.T) {
	s := crawled(t, twoPages())
	builds := func(settings ...string) (built bool) {
		c := s.crawl(workspace.View{Values: values(t, settings...)})
		index, err := search.Ensure(t.Context(), c.Crawl, s.path(), func(int, int) { built = true })
		check(t, err)
		check(t, index.Close())
		return built
	}
	for i, step := range []struct {
		settings string
		want     bool
	}{{"", false}, {"hide=/a", true}, {"hide=/a", false}, {"hide=/b", true}, {"group=x=/a", true}, {"group=y=/a", true}, {"group=y=/b", true}} {
		if got := builds(strings.Fields(step.settings)...); got != step.want {
			t.Errorf("step %d, %q: built is %t", i, step.settings, got)
		}
	}
	if s.Info().Stamp == crawled(t, twoPages()).Info().Stamp {
		t.Error("two crawls have one stamp")
	}
}

func TestAnOpenIndexOutlivesItsFileAndServesManyAtOnce(t *testing.T) {
	s := crawled(t, twoPages())
	s.through(workspace.View{Values: values(t, "hide=/a")}).finds(map[string]string{"tent": "/b"})
	var visitors sync.WaitGroup
	for range 16 {
		visitors.Go(func() {
			for range 10 {
				if a, err := s.Search(t.Context(), search.Request{Text: `"red tant"`}); err != nil || a.Suggestion != `"red tent"` {
					t.Errorf("got %+v, %v", a, err)
				}
			}
		})
	}
	visitors.Wait()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Search(ended, search.Request{Text: "tent"}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gives %v", err)
	}
	s.finds(map[string]string{"tent": "/a /b"})
	check(t, s.Close())
	if _, err := s.Search(t.Context(), search.Request{Text: "tent"}); !errors.Is(err, search.ErrClosed) {
		t.Errorf("a closed index gives %v", err)
	}
}

func TestACancelledBuildLeavesTheOldIndexAndNoDraft(t *testing.T) {
	s := crawled(t, twoPages())
	check(t, os.WriteFile(s.path()+".draft-killed", nil, 0o600))
	check(t, os.Chtimes(s.path()+".draft-killed", time.Time{}, time.Now().Add(-24*time.Hour)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := search.Build(ctx, s.crawl(workspace.View{Values: values(t, "hide=/a")}).Crawl, s.path(), func(done, _ int) {
		if done == 1 {
			cancel()
		}
	})
	if files, _ := filepath.Glob(s.path() + "*"); !errors.Is(err, context.Canceled) || len(files) != 1 {
		t.Errorf("got %v and the files %q", err, files)
	}
	index, err := search.Open(t.Context(), s.path())
	check(t, err)
	defer func() { check(t, index.Close()) }()
	if index.Info().Pages != 3 {
		t.Errorf("the index has %d pages", index.Info().Pages)
	}
}

func TestADamagedIndexIsNamedAndReplaced(t *testing.T) {
	s := crawled(t, twoPages())
	check(t, s.Close())
	whole, err := os.ReadFile(s.path())
	check(t, err)
	for _, damaged := range [][]byte{nil, []byte("no database at all"), whole[:len(whole)/2]} {
		check(t, os.WriteFile(s.path(), damaged, 0o600))
		if _, err := search.Open(t.Context(), s.path()); !errors.Is(err, search.ErrDamaged) || !strings.Contains(err.Error(), s.path()) {
			t.Errorf("%d bytes: %v", len(damaged), err)
		}
		again := s.through(workspace.View{})
		again.finds(map[string]string{"tent": "/a /b"})
		check(t, again.Close())
	}
}

func TestASiteWithNothingToIndexFindsNothing(t *testing.T) {
	s := crawled(t, sitetest.Pages{"/": {Head: `<meta name="robots" content="noindex">`, Body: "tent"}})
	s.finds(map[string]string{"tent": "", `"a tent"`: ""})
}

func TestLittleMemoryMakesTheSameIndex(t *testing.T) {
	random, pages := rand.New(rand.NewPCG(8, 8)), sitetest.Pages{}
	some := func(count int) (words string) {
		for range count {
			words += []string{"tent", "Tents", "Größe", "e-mail", "HashMap", "hash", "黒猫", fmt.Sprint("w", random.IntN(99))}[random.IntN(8)] + " "
		}
		return words
	}
	for i := range 40 {
		pages[fmt.Sprint("/", i)] = sitetest.Page{Title: some(2), Body: fmt.Sprintf(`%s<a href="/%d">%s</a>`, some(20), random.IntN(40), some(2))}
	}
	s := crawled(t, pages)
	check(t, search.BuildWithin(t.Context(), s.crawl(workspace.View{}).Crawl, s.path(), nil, 500))
	small, err := search.Open(t.Context(), s.path())
	check(t, err)
	defer func() { check(t, small.Close()) }()
	contents := func(x *search.Index) []string {
		var lines strings.Builder
		note := func(value any) error { _, err := fmt.Fprintln(&lines, value); return err }
		check(t, errors.Join(
			x.EachDocument(t.Context(), func(d search.Document) error { return note(d) }),
			x.EachWord(t.Context(), func(term search.Term) error { return note(term) }),
			x.EachName(t.Context(), func(term search.Term) error { return note(term) }),
			x.EachStem(t.Context(), func(stem search.Stem) error { return note(stem) })))
		return strings.Split(lines.String(), "\n")
	}
	if diff := cmp.Diff(contents(s.Index), contents(small)); diff != "" || len(contents(small)) < 200 {
		t.Errorf("%d lines (-in memory +spilled):\n%s", len(contents(small)), diff)
	}
}
