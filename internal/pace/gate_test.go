package pace

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func join(t *testing.T, h *Hosts, name string, l Limits) *Gate {
	g := h.Join(name, l)
	t.Cleanup(g.Leave)
	return g
}

// acquireAfter takes a permit, which must come after exactly want.
func acquireAfter(t *testing.T, g *Gate, want time.Duration) *Permit {
	t.Helper()
	start := time.Now()
	p, err := g.Acquire(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got := time.Since(start); got != want {
		t.Errorf("waited %v for a permit, want %v", got, want)
	}
	return p
}

func TestWaitersAreServedInOrderAcrossCrawls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := NewHosts()
		gates := []*Gate{join(t, h, "a", Limits{}), join(t, h, "a", Limits{})}
		first := acquireAfter(t, gates[0], 0)
		var order []int
		var wg sync.WaitGroup
		for i, g := range []int{1, 1, 0, 1, 0} {
			wg.Go(func() {
				p := acquireAfter(t, gates[g], 0)
				order = append(order, i)
				p.Done(Outcome{})
			})
			synctest.Wait()
		}
		first.Done(Outcome{})
		wg.Wait()
		if !slices.Equal(order, []int{0, 1, 2, 3, 4}) {
			t.Errorf("served in the order %v", order)
		}
	})
}

func TestRetryAfterHoldsEveryCrawlOfThatHostOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := NewHosts()
		a, same, other := join(t, h, "a", Limits{}), join(t, h, "a", Limits{}), join(t, h, "b", Limits{})
		acquireAfter(t, a, 0).Done(Outcome{Kind: Overload, RetryAfter: 9 * second})
		acquireAfter(t, other, 0)
		acquireAfter(t, same, 9*second)
	})
}

func TestCappedCrawlDoesNotHoldUpAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := NewHosts()
		capped, free := join(t, h, "a", Limits{MaxRate: 0.5}), join(t, h, "a", Limits{})
		acquireAfter(t, capped, 0).Done(Outcome{})
		var wg sync.WaitGroup
		wg.Go(func() { acquireAfter(t, capped, 2*second) })
		synctest.Wait()
		acquireAfter(t, free, 0).Done(Outcome{})
		wg.Wait()
	})
}

func TestChangeOfDelayReachesAWaiter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := join(t, NewHosts(), "a", Limits{})
		acquireAfter(t, g, 0).Done(Outcome{})
		g.SetDelay(time.Hour)
		time.AfterFunc(second, func() { g.SetDelay(3 * second) })
		acquireAfter(t, g, 3*second)
	})
}

func TestCancelledWaiterLosesNoPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := join(t, NewHosts(), "a", Limits{})
		for i := range 200 {
			held := acquireAfter(t, g, 0)
			ctx, cancel := context.WithCancel(t.Context())
			var wg sync.WaitGroup
			wg.Go(func() {
				if p, err := g.Acquire(ctx); err == nil {
					p.Done(Outcome{})
				} else if !errors.Is(err, context.Canceled) {
					t.Errorf("got %v, want the context's error", err)
				}
			})
			synctest.Wait()
			cancel()
			if i%2 == 0 { // Otherwise the permit races with the cancellation.
				wg.Wait()
			}
			held.Done(Outcome{})
			wg.Wait()
		}
		atMost(t, "permits in flight", g.Status().InFlight, 0)
	})
}

func TestSecondDoneDoesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := join(t, NewHosts(), "a", Limits{})
		p := acquireAfter(t, g, 0)
		p.Done(Outcome{})
		p.Done(Outcome{Kind: Overload, RetryAfter: minute})
		acquireAfter(t, g, 0)
		if got := g.Status().InFlight; got != 1 {
			t.Errorf("%d permits in flight, want 1", got)
		}
	})
}

func TestLeaveReleasesWaitersAndForgetsTheHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := NewHosts()
		g := join(t, h, "a", Limits{})
		held := acquireAfter(t, g, 0)
		time.AfterFunc(second, g.Leave)
		for range 2 {
			if _, err := g.Acquire(t.Context()); !errors.Is(err, ErrLeft) {
				t.Errorf("got %v, want ErrLeft", err)
			}
		}
		held.Done(Outcome{})
		atMost(t, "hosts remembered", len(h.hosts), 0)
	})
}

func TestGatesPaceGoroutinesToAPoolOfWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, workers := NewHosts(), make(chan struct{}, 8)
		gates := []*Gate{join(t, h, "a", Limits{MaxParallel: 16}), join(t, h, "a", Limits{MaxParallel: 16})}
		ctx, cancel := context.WithCancel(t.Context())
		var wg sync.WaitGroup
		for i := range 32 {
			wg.Go(func() {
				for {
					p, err := gates[i%2].Acquire(ctx)
					if err != nil {
						return
					}
					start := time.Now()
					workers <- struct{}{}
					time.Sleep(100 * ms)
					<-workers
					p.Done(Outcome{Kind: Page, FirstByte: time.Since(start)})
				}
			})
		}
		time.Sleep(7 * second)
		synctest.Wait()
		if got := gates[0].Status().InFlight + gates[1].Status().InFlight; got != 6 {
			t.Errorf("%d requests in flight, want 6", got)
		}
		cancel()
		wg.Wait()
	})
}

func BenchmarkPermit(b *testing.B) {
	g := NewHosts().Join("a", Limits{MaxParallel: 16})
	defer g.Leave()
	for b.Loop() {
		p, err := g.Acquire(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		p.Done(Outcome{Kind: Page, FirstByte: ms})
	}
}
