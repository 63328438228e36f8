package pace

import (
	"container/list"
	"context"
	"errors"
	"slices"
	"time"
)

// ErrLeft is what Acquire returns once the gate has been left.
var ErrLeft = errors.New("the crawl has left this host; join it again before sending a request")

// Gate is one crawl's way to one host. It is safe for concurrent use.
type Gate struct {
	hosts *Hosts
	host  *host
	share *share
	queue list.List // of *waiter
	left  bool
}

// waiter is one blocked call of Acquire.
type waiter struct {
	arrival uint64
	ready   chan struct{}
	permit  *Permit // set before ready closes; nil if the gate was left
}

// Permit allows one request.
type Permit struct {
	gate   *Gate
	ticket ticket
	done   bool
}

// Acquire waits until the host may get another request. Callers are served in the order they came.
// It returns the context's error as soon as the context ends.
func (g *Gate) Acquire(ctx context.Context) (*Permit, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	h := g.host
	h.mu.Lock()
	if g.left {
		h.mu.Unlock()
		return nil, ErrLeft
	}
	h.arrivals++
	w := &waiter{arrival: h.arrivals, ready: make(chan struct{})}
	place := g.queue.PushBack(w)
	h.dispatch(time.Now())
	h.mu.Unlock()

	select {
	case <-w.ready:
		if w.permit == nil {
			return nil, ErrLeft
		}
		return w.permit, nil
	case <-ctx.Done():
		g.withdraw(w, place)
		return nil, ctx.Err()
	}
}

// withdraw takes a waiter out of the queue, and hands back a permit that reached it too late.
func (g *Gate) withdraw(w *waiter, place *list.Element) {
	g.host.mu.Lock()
	g.queue.Remove(place)
	late := w.permit
	g.host.mu.Unlock()
	if late != nil {
		late.Done(Outcome{Kind: Abandoned})
	}
}

func (g *Gate) head() *waiter { return g.queue.Front().Value.(*waiter) }

func (g *Gate) grant(now time.Time) *Permit {
	return &Permit{gate: g, ticket: g.host.schedule.start(g.share, now)}
}

// Done reports how the request ended and frees its place. Call it once; later calls do nothing.
func (p *Permit) Done(o Outcome) {
	h := p.gate.host
	h.mu.Lock()
	defer h.mu.Unlock()
	if p.done {
		return
	}
	p.done = true
	now := time.Now()
	h.schedule.finish(p.gate.share, p.ticket, o, now)
	h.dispatch(now)
}

// SetDelay sets the Crawl-delay: a floor on the gap between request starts. All crawls of the host
// that have a delay share it, so that the site sees one request in each. 0 removes it.
func (g *Gate) SetDelay(d time.Duration) {
	g.host.mu.Lock()
	defer g.host.mu.Unlock()
	g.host.schedule.setDelay(g.share, d)
	g.host.dispatch(time.Now())
}

// Ease closes the gap that failures have opened. It is for a caller that has found them to be the fault of
// their URLs, on a host that works.
func (g *Gate) Ease() {
	g.host.mu.Lock()
	defer g.host.mu.Unlock()
	g.host.schedule.brake.gap = 0
	g.host.dispatch(time.Now())
}

// Status reports the pace as this crawl sees it.
func (g *Gate) Status() Status {
	g.host.mu.Lock()
	defer g.host.mu.Unlock()
	return g.host.schedule.status(g.share, time.Now())
}

// Leave ends this crawl's use of the host. Waiting and later calls of Acquire return ErrLeft, while
// permits already given can still be done. A host that nobody has joined is forgotten.
func (g *Gate) Leave() {
	g.hosts.mu.Lock()
	defer g.hosts.mu.Unlock()
	h := g.host
	h.mu.Lock()
	defer h.mu.Unlock()
	if g.left {
		return
	}
	g.left = true
	for g.queue.Len() > 0 {
		close(g.queue.Remove(g.queue.Front()).(*waiter).ready)
	}
	h.gates = slices.DeleteFunc(h.gates, func(other *Gate) bool { return other == g })
	h.schedule.leave(g.share)
	if len(h.gates) > 0 {
		h.dispatch(time.Now())
		return
	}
	delete(g.hosts.hosts, h.name)
	if h.timer != nil {
		h.timer.Stop()
	}
}
