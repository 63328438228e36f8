package projects

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// indexState knows where each crawl's search index is, so that a search need not open the crawl. The zero value
// is ready.
type indexState struct {
	mu     sync.Mutex
	builds map[string]*indexBuild
	open   *openIndex
}

// indexBuild is the making of an index. It outlasts the request that began it, so that a screen can come back for it.
type indexBuild struct {
	// stamp is that of the crawl when the build began.
	stamp       string
	began       time.Time
	cancel      context.CancelFunc
	done, total atomic.Int64
	// ended is closed once the fields below it are set.
	ended    chan struct{}
	path     string
	hadLogin bool
	err      error
}

// Indexing is the state of a crawl's search index.
type Indexing struct {
	Ready bool
	// Done and Total count pages while it is being built. Total is 0 until it is known.
	Done, Total int
	// HadLogin says of a ready one that the crawl may hold text which the public cannot read.
	HadLogin bool
}

// PrepareSearch has a crawl's index built unless it is current, and waits for that no longer than patience.
// It waits only briefly for a build that has proved slow.
func (m *Manager) PrepareSearch(ctx context.Context, id string, patience time.Duration) (Indexing, error) {
	waiting, cancel := context.WithTimeout(ctx, max(patience-m.tools.indexes.building(id), patience/4))
	defer cancel()
	b, err := m.awaitIndex(waiting, id)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return Indexing{Done: int(b.done.Load()), Total: int(b.total.Load())}, ctx.Err()
	case err != nil:
		return Indexing{}, err
	}
	return Indexing{Ready: true, HadLogin: b.hadLogin}, nil
}

// awaitIndex returns the build for a crawl as it is now, once that is done or ctx ends. A failure is told once, and
// the next request tries again.
func (m *Manager) awaitIndex(ctx context.Context, id string) (*indexBuild, error) {
	for {
		path, err := m.pathOf(id)
		if err != nil {
			return nil, err
		}
		b, err := m.indexBuild(id, path)
		if err != nil {
			return nil, err
		}
		select {
		case <-b.ended:
		case <-ctx.Done():
			return b, ctx.Err()
		}
		if b.err != nil {
			m.tools.indexes.drop(id, b)
			return b, b.err
		}
		// An output filter that was saved meanwhile must hold.
		if b.stamp == m.Workspace.Stamp(path) {
			return b, nil
		}
	}
}

// indexBuild returns a crawl's build that is current or under way, and begins one if there is none.
func (m *Manager) indexBuild(id, path string) (*indexBuild, error) {
	s, stamp := &m.tools.indexes, m.Workspace.Stamp(path)
	s.mu.Lock()
	defer s.mu.Unlock()
	if b := s.builds[id]; b != nil && (b.stamp == stamp || !b.over()) {
		return b, nil
	}
	// An index of a running crawl would be stale before it is built.
	if m.Workspace.InUse(path) {
		return nil, inUse(id)
	}
	ctx, cancel := context.WithCancel(m.life)
	b := &indexBuild{stamp: stamp, began: time.Now(), cancel: cancel, ended: make(chan struct{})}
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m.working.Go(func() {
		defer close(b.ended)
		defer cancel()
		b.err = m.readApart(ctx, id, "", func(c *workspace.Crawl) error { return b.run(ctx, m.Workspace, c) })
	})
	if s.builds == nil {
		s.builds = map[string]*indexBuild{}
	}
	s.letGoOf(s.builds[id])
	s.builds[id] = b
	return b, nil
}

func (b *indexBuild) run(ctx context.Context, w *workspace.Workspace, c *workspace.Crawl) error {
	x, err := w.OpenIndex(ctx, c, func(done, total int) {
		b.total.Store(int64(total))
		b.done.Store(int64(done))
	})
	if err != nil {
		return err
	}
	b.path, b.hadLogin = x.Path, c.HadLogin()
	return x.Close()
}

func (b *indexBuild) over() bool {
	select {
	case <-b.ended:
		return true
	default:
		return false
	}
}

// building returns how long a crawl's index has been in the making, or 0.
func (s *indexState) building(id string) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if b := s.builds[id]; b != nil && !b.over() {
		return time.Since(b.began)
	}
	return 0
}

func (s *indexState) drop(id string, b *indexBuild) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.letGoOf(b); s.builds[id] == b {
		delete(s.builds, id)
	}
}

// forget ends the work on a crawl that has been deleted.
func (s *indexState) forget(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if b := s.builds[id]; b != nil {
		b.cancel()
		s.letGoOf(b)
		delete(s.builds, id)
	}
}
