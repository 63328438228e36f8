package render

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

//go:embed serialize.js
var serializeScript string

const (
	// lastCall is how long a page gets, after its time-out, to hand over its document.
	lastCall = 5 * time.Second
	// On a busy machine it gets longer: until it has had fairShare of a processor, or lastChance has passed.
	fairShare  = time.Second
	lastChance = 30 * time.Second
)

// document returns the page's HTML, or nil if the page does not give it. It is read in a world of our own,
// where the page's changes to built-in objects do not show.
func (l *load) document(ctx context.Context, settled bool) *string {
	limit := min(l.options.Timeout, lastCall)
	if settled {
		limit = max(l.options.Timeout, lastCall)
	}
	ctx, cancel := context.WithTimeout(ctx, max(limit, lastChance))
	defer cancel()
	l.tasks.Go(func() {
		l.tab.awaitWork(ctx, limit)
		cancel()
	})
	world, err := call(ctx, l.tab.session, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: l.tab.frame})
	if err != nil {
		return nil
	}
	return evaluate[string](ctx, l.tab, world.ExecutionContextID, fmt.Sprintf("(%s)(%d)", strings.TrimRight(serializeScript, ";\r\n"), l.options.MaxHTML))
}

// awaitWork returns when ctx ends, or once the tab has had both the time and its share of a processor.
func (t tab) awaitWork(ctx context.Context, least time.Duration) {
	var first, latest time.Duration
	for began := time.Now(); time.Since(began) < least || latest-first < fairShare; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(fairShare / 4):
		}
		if latest = max(latest, t.worked(ctx)); first == 0 {
			first = latest
		}
	}
}

// worked returns the processor time of the page's thread, or 0. A tab tells it even in an endless loop.
func (t tab) worked(ctx context.Context) time.Duration {
	type metrics struct {
		Metrics []struct {
			Name  string  `json:"name"`
			Value float64 `json:"value"`
		} `json:"metrics"`
	}
	got, _ := call(ctx, t.session, cdp.Command[cdp.Empty, metrics]{Method: "Performance.getMetrics"}, cdp.Empty{})
	for _, m := range got.Metrics {
		if m.Name == "ThreadTime" {
			return time.Duration(m.Value * float64(time.Second))
		}
	}
	return 0
}
