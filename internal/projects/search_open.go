package projects

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// indexIdle is how long an index stays open, and holds its memory, after the last search.
const indexIdle = 5 * time.Minute

// openIndex is shared by the searches of one crawl, so that they read its vocabulary for "did you mean" only once.
type openIndex struct {
	workspace.Index
	build *indexBuild
	idle  *time.Timer
	// holders counts the searches under way, and the indexState while that keeps it.
	holders atomic.Int32
}

func (x *openIndex) release() {
	if x.holders.Add(-1) == 0 {
		_ = x.Close() // It was only read.
	}
}

// useIndex calls use with a crawl's index, once that is built. One that is damaged or gone is made again, once.
func (m *Manager) useIndex(ctx context.Context, id string, use func(*search.Index) error) error {
	for again := true; ; again = false {
		b, err := m.awaitIndex(ctx, id)
		if err != nil {
			return err
		}
		x, err := m.tools.indexes.hold(ctx, id, b)
		if err == nil {
			err = use(x.Index.Index)
			x.release()
			switch {
			case errors.Is(err, search.ErrDamaged):
				x.Discard()
			case !errors.Is(err, search.ErrClosed): // Else another search has discarded it.
				return err
			}
		} else if ctx.Err() != nil {
			return err
		}
		if m.tools.indexes.drop(id, b); !again {
			return err
		}
	}
}

// hold returns the index of a build, which the caller must release. The one that was opened last stays open.
func (s *indexState) hold(ctx context.Context, id string, b *indexBuild) (*openIndex, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if x := s.open; x != nil && x.build == b {
		x.holders.Add(1)
		x.idle.Reset(indexIdle)
		return x, nil
	}
	index, err := search.Open(ctx, b.path)
	if err != nil {
		return nil, err
	}
	x := &openIndex{Index: workspace.Index{Index: index, Path: b.path}, build: b}
	x.holders.Add(1)
	if s.builds[id] == b {
		s.letGo()
		x.holders.Add(1)
		s.open, x.idle = x, time.AfterFunc(indexIdle, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.letGoOf(b)
		})
	}
	return x, nil
}

// letGo has the open index closed once its searches end. The caller holds mu.
func (s *indexState) letGo() {
	if x := s.open; x != nil {
		s.open = nil
		x.idle.Stop()
		x.release()
	}
}

// letGoOf is letGo if the open index is that of a build.
func (s *indexState) letGoOf(b *indexBuild) {
	if s.open != nil && s.open.build == b {
		s.letGo()
	}
}

func (s *indexState) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.letGo()
}
