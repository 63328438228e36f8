package projects

import (
	"cmp"
	"context"
	"os"
	"slices"
	"sync"

	"github.com/crawlgauge/crawlgauge/internal/mapgen"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// keptResults bounds the results of one sort that are kept, and so their memory.
const keptResults = 4

// toolState is what the tools keep between requests. The zero value is ready.
type toolState struct {
	sitemaps kept[*mapgen.Generated]
	sites    kept[*replayable]
	bots     kept[*Bots]
	indexes  indexState
	// errands holds an *errand by its errandKey.
	errands sync.Map
	// storing is held while a crawl's list of logs changes.
	storing sync.Mutex
}

// kept holds the results of the last few long passes over crawls.
type kept[T any] struct {
	mu sync.Mutex
	// results are in the order of their last use.
	results []*keptResult[T]
}

// keptResult belongs to whoever holds turn. file is the crawl as it was read, or nil without a value.
type keptResult[T any] struct {
	id, key string
	turn    chan struct{}
	file    os.FileInfo
	value   T
}

// get returns what compute gave for a key when the crawl was as it is now. The caller must not change it.
func (k *kept[T]) get(ctx context.Context, w *workspace.Workspace, id, key string, compute func() (T, error)) (none T, _ error) {
	path, err := w.PathOf(id)
	if err != nil {
		return none, err
	}
	r := k.place(id, key)
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return none, ctx.Err()
	}
	now, err := os.Stat(path)
	if err == nil && r.file != nil && now.ModTime().Equal(r.file.ModTime()) && now.Size() == r.file.Size() {
		return r.value, nil
	}
	value, err := compute()
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return none, err
	}
	// The look from before the pass counts, so that a change during it is noticed.
	r.value, r.file = value, now
	return value, nil
}

func (k *kept[T]) place(id, key string) *keptResult[T] {
	k.mu.Lock()
	defer k.mu.Unlock()
	r := &keptResult[T]{id: id, key: key, turn: make(chan struct{}, 1)}
	if i := slices.IndexFunc(k.results, func(r *keptResult[T]) bool { return r.id == id && r.key == key }); i >= 0 {
		r = k.results[i]
		k.results = slices.Delete(k.results, i, i+1)
	}
	if k.results = append(k.results, r); len(k.results) > keptResults {
		k.results = slices.Delete(k.results, 0, 1)
	}
	return r
}

func (k *kept[T]) forget(id string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.results = slices.DeleteFunc(k.results, func(r *keptResult[T]) bool { return r.id == id })
}

// readApart opens a crawl for one long pass, so that its screens do not have to wait for that.
func (m *Manager) readApart(ctx context.Context, id, only string, read func(*workspace.Crawl) error) error {
	path, err := m.Workspace.PathOf(id)
	if err != nil {
		return err
	}
	c, err := m.Workspace.OpenSettled(ctx, path, workspace.View{Only: only})
	if err != nil {
		return err
	}
	return cmp.Or(read(c), c.Close())
}
