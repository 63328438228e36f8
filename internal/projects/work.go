package projects

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// outcome is how the work on a run ended. The zero value is work that was cut short.
type outcome struct {
	ending store.Ending
	// failure says why it cannot go on, or is "".
	failure string
}

func (o outcome) cutShort() bool {
	return o.failure == "" && (o.ending == store.Unended || o.ending == store.Interrupted)
}

// launch sets to work on a queued or running run of this process.
func (m *Manager) launch(id int64, owner string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.life.Err() != nil {
		return
	}
	ctx, l := m.enliven(m.life, id)
	m.working.Go(func() {
		defer m.forget(id, l)
		m.work(ctx, id, owner, l)
	})
}

// listen calls halt when another process asks for a pause or a stop.
func (m *Manager) listen(ctx context.Context, id int64, halt func()) {
	for ctx.Err() == nil {
		if r, err := m.Catalog.Run(ctx, id); err == nil && r.Asked != "" {
			halt()
		}
		select {
		case <-ctx.Done():
		case <-time.After(lookEvery):
		}
	}
}

// work takes a run from the queue to its rest. ctx ends with a pause, a stop or Close.
func (m *Manager) work(ctx context.Context, id int64, owner string, l *live) {
	saving := context.WithoutCancel(ctx)
	var o outcome
	select {
	case m.slots <- struct{}{}:
		defer func() { <-m.slots }()
		o = m.crawl(ctx, id, l)
	case <-ctx.Done():
	}
	if r, err := m.Catalog.Run(saving, id); err == nil && (!o.cutShort() || State(r.Asked) == Done) {
		l.change(func(p *Progress) { p.Phase = Analysing })
		switch err := m.analyse(m.life, r.Crawl); {
		case err != nil && m.life.Err() == nil:
			o.failure = cmp.Or(o.failure, m.placeless(err))
		case err != nil && owner == theServer:
			// The next server finishes it.
			return
		}
	}
	// The run holds its project and its credits until this is stored, as it will be when a full disk has room.
	for {
		err := m.rest(saving, id, owner, o)
		if m.report(err); err == nil || errors.Is(err, ErrNotFound) {
			return
		}
		select {
		case <-m.life.Done():
			return
		case <-time.After(10 * lookEvery):
		}
	}
}

// analyse makes a crawl ready for its reports and for lists, if it exists.
func (m *Manager) analyse(ctx context.Context, id string) error {
	if err := analyseIn(ctx, m.Workspace, id); err != nil || m.existing(id) == "" {
		return err
	}
	_, err := m.Crawl(ctx, id)
	return err
}

func analyseIn(ctx context.Context, w *workspace.Workspace, id string) error {
	path, err := w.PathOf(id)
	if errors.Is(err, workspace.ErrNoCrawl) {
		return nil
	} else if err != nil {
		return err
	}
	c, err := w.Open(ctx, path, workspace.View{})
	if err != nil {
		return err
	}
	return c.Close()
}

// rest records how the work of an owner ended and settles its credits, unless that is done already.
func (m *Manager) rest(ctx context.Context, id int64, owner string, o outcome) error {
	defer m.wake()
	return m.changeRun(ctx, id, func(tx *catalog.Tx, r *catalog.Run) error {
		if !active(*r) || r.Owner != owner || o.cutShort() && r.Asked == "" && owner == theServer {
			return nil
		}
		pages := r.Pages
		if path, err := m.Workspace.PathOf(r.Crawl); err != nil {
			r.Crawl = ""
		} else if _, info, err := m.Workspace.Stored(ctx, path); err == nil {
			pages, o.ending = info.Pages, cmp.Or(o.ending, store.Interrupted)
		}
		return m.conclude(ctx, tx, r, o, pages)
	})
}

// conclude ends or pauses a run whose crawl, if it has one, has so many pages. The caller stores the run.
func (m *Manager) conclude(ctx context.Context, tx *catalog.Tx, r *catalog.Run, o outcome, pages int) error {
	state := stopped(r.Crawl)
	if o.failure != "" {
		state = Failed
	} else if o.cutShort() && State(r.Asked) == Paused {
		state = Paused
	}
	r.State, r.Asked, r.Ending, r.Message = string(state), "", string(o.ending), o.failure
	if state.Ended() {
		r.Ended = m.Now().UnixMilli()
	}
	return m.settle(ctx, tx, r, pages)
}
