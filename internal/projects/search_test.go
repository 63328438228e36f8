package projects_test

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func TestTheIndexSearchedLastStaysOpen(t *testing.T) {
	w := newTeam(t)
	project := w.project(w.site("shop.test"))
	first, second := w.crawled(project), w.crawled(project)
	finds := func(id string) {
		answer, _, err := w.Search(t.Context(), id, search.Request{Text: "home", Limit: 1})
		if err != nil || answer.Total != 1 {
			t.Errorf("searching %s gave %+v, %v", id, answer, err)
		}
	}
	folder := got(w.Workspace.PathOf(first)) + workspace.IndexSuffix
	indexes := func() []string { return got(filepath.Glob(filepath.Join(folder, "*.index"))) }

	finds(first)
	w.must(os.RemoveAll(folder))
	finds(first)
	w.same("indexes made while one was open", len(indexes()), 0)

	// Each of these closes the index that the others are using.
	var searches sync.WaitGroup
	for _, id := range []string{first, second, first, second} {
		searches.Go(func() {
			for range 10 {
				finds(id)
			}
		})
	}
	searches.Wait()
	finds(second)
	finds(first)
	w.same("indexes once it had to be opened again", len(indexes()), 1)

	path := indexes()[0]
	w.must(os.WriteFile(path, bytes.Repeat([]byte{0xff}, int(got(os.Stat(path)).Size())), 0o600))
	finds(first)
}
