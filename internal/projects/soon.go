package projects

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"
)

// resultLife is how long the result of an errand waits for the screen that asked to come back.
const resultLife = time.Minute

// ErrWorking says that what was asked for is still being worked out. Asking again joins that work.
var ErrWorking = errors.New("it is still being worked out; ask again in a moment")

var errPanicked = errors.New("crawlgauge has run into a fault of its own; the server's log has the details to report")

// errand is work that outlasts the request that began it.
type errand struct {
	// stamp is that of the crawl when it began.
	stamp string
	began time.Time
	// ended is closed once value and err are set.
	ended chan struct{}
	value any
	err   error
}

type errandKey struct{ path, what string }

// Soon returns what work on the crawl in a file gives, or ErrWorking if that takes longer than patience. The work then
// goes on, for the next call that asks for the same. That call waits only briefly for work that has proved slow.
func Soon[T any](ctx context.Context, m *Manager, path, what string, patience time.Duration, work func(context.Context) (T, error)) (none T, _ error) {
	key, asked := errandKey{path, what}, time.Now()
	for {
		fresh := &errand{stamp: m.Workspace.Stamp(path), began: asked, ended: make(chan struct{})}
		known, joined := m.tools.errands.LoadOrStore(key, fresh)
		e := known.(*errand)
		if !joined {
			m.runErrand(key, e, func() (any, error) { return work(m.life) })
		}
		select {
		case <-e.ended:
		case <-time.After(max(patience-asked.Sub(e.began), patience/4) - time.Since(asked)):
			return none, ErrWorking
		case <-ctx.Done():
			return none, ctx.Err()
		}
		if m.tools.errands.CompareAndDelete(key, e); e.err != nil {
			return none, e.err
		}
		if e.stamp == fresh.stamp {
			return e.value.(T), nil
		}
	}
}

func (m *Manager) runErrand(key errandKey, e *errand, work func() (any, error)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if e.err = m.life.Err(); e.err != nil {
		close(e.ended)
		return
	}
	m.working.Go(func() {
		defer func() {
			// As in a request's own goroutine, one crawl's fault must not end the server.
			if cause := recover(); cause != nil {
				m.report(fmt.Errorf("%s of %s: %v\n%s", key.what, key.path, cause, debug.Stack()))
				e.err = errPanicked
			}
			close(e.ended)
			time.AfterFunc(resultLife, func() { m.tools.errands.CompareAndDelete(key, e) })
		}()
		e.value, e.err = work()
	})
}
