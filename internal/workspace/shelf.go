package workspace

import (
	"context"
	"slices"
	"sync"
	"time"
)

// shelfSize bounds the crawls that are kept open, and so the memory of what is remembered about them.
const shelfSize = 6

// Shelf keeps the crawls that a server was last asked about open. It knows crawls by id alone, never by
// path, and is safe for concurrent use.
type Shelf struct {
	Workspace *Workspace
	// Now is the clock, unless it is nil.
	Now func() time.Time

	mu sync.Mutex
	// places are in the order of their last use.
	places []*place
}

// place is a crawl's spot on the shelf. Whoever holds turn may use held, which is nil while it is closed.
type place struct {
	id, only string
	turn     chan struct{}
	held     *Held
}

// Read calls read with a crawl, limited to the URL group named only unless that is empty. Readers of one
// crawl take turns, so what takes long, such as an export, opens the crawl for itself.
func (s *Shelf) Read(ctx context.Context, id, only string, read func(*Held) error) error {
	path, err := s.Workspace.PathOf(id)
	if err != nil {
		s.Forget(id)
		return err
	}
	p := s.place(id, only)
	select {
	case p.turn <- struct{}{}:
		defer s.release(p)
	case <-ctx.Done():
		return ctx.Err()
	}
	if p.held == nil || p.held.outdated(s.Workspace, s.now()) {
		p.close()
		if p.held, err = s.Workspace.hold(ctx, path, only); err != nil {
			return err
		}
		p.held.since = s.now()
	}
	return read(p.held)
}

func (s *Shelf) now() time.Time {
	if s.Now == nil {
		return time.Now()
	}
	return s.Now()
}

func (s *Shelf) place(id, only string) *place {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := &place{id: id, only: only, turn: make(chan struct{}, 1)}
	if i := slices.IndexFunc(s.places, func(p *place) bool { return p.id == id && p.only == only }); i >= 0 {
		p = s.places[i]
		s.places = slices.Delete(s.places, i, i+1)
	}
	s.places = append(s.places, p)
	return p
}

// release ends a turn, and closes a crawl that was taken off the shelf meanwhile. Room is made only now, so
// that what does not open pushes nothing off.
func (s *Shelf) release(p *place) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.places, p) {
		p.close()
	}
	empty := p.held == nil
	<-p.turn
	if empty {
		s.drop(func(each *place) bool { return each == p })
	}
	surplus := s.places[:max(len(s.places)-shelfSize, 0)]
	s.drop(func(each *place) bool { return slices.Contains(surplus, each) })
}

// drop takes places off the shelf. One that is in use is closed by its reader.
func (s *Shelf) drop(chosen func(*place) bool) {
	var kept []*place
	for _, p := range s.places {
		if !chosen(p) {
			kept = append(kept, p)
			continue
		}
		select {
		case p.turn <- struct{}{}:
			p.close()
			<-p.turn
		default:
		}
	}
	s.places = kept
}

// Forget closes a crawl and those that are compared with it, as is due before it is changed or deleted.
func (s *Shelf) Forget(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drop(func(p *place) bool {
		select {
		case p.turn <- struct{}{}:
			defer func() { <-p.turn }()
			return p.id == id || p.held != nil && p.held.Previous != nil && p.held.Previous.ID == id
		default:
			return p.id == id // Another in use notices at its next reading.
		}
	})
}

// Close closes all crawls. The shelf stays usable.
func (s *Shelf) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drop(func(*place) bool { return true })
}

func (p *place) close() {
	if p.held != nil {
		p.held.close()
		p.held = nil
	}
}
