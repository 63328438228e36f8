package render

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/chromedp/cdproto/page"
)

const (
	// quiet is how long the network and the document must both be still. It spans a few frames, for what
	// observers and animation callbacks start.
	quiet = 100 * time.Millisecond
	// look is the gap between two looks at a page.
	look = 25 * time.Millisecond
	// stillLooks is how many looks in a row must find it still. Unlike quiet, they take longer on a busy machine.
	stillLooks = 3
)

// load is one page in its tab, from its address to its result.
type load struct {
	tab     tab
	page    Page
	options Options
	cache   *cache
	// finish cuts the load short, once its result is known.
	finish context.CancelFunc
	tasks  sync.WaitGroup

	mu        sync.Mutex
	over      bool
	served    bool // the page's own document has been handed over
	refresh   bool // the navigation to come is by a meta element or a header
	traffic   traffic
	resources map[string]Resource
	result    Result
	errorIDs  []int // the browser's numbers for result.Errors
}

func newLoad(t tab, p Page, o Options, c *cache) *load {
	return &load{tab: t, page: p, options: o, cache: c, resources: map[string]Resource{}, traffic: newTraffic(o.Timeout)}
}

func (l *load) run(ctx context.Context) *Result {
	ctx, l.finish = context.WithCancel(ctx)
	defer l.tab.listen(func(method string, params []byte) { l.hear(ctx, method, params) })()
	settled, took := l.settle(ctx)
	began := time.Now()
	html := l.document(ctx, settled)

	l.mu.Lock()
	l.over = true
	r := l.result
	r.Resources = slices.SortedFunc(maps.Values(l.resources), func(a, b Resource) int { return cmp.Compare(a.URL, b.URL) })
	l.mu.Unlock()
	r.Took = took + time.Since(began)
	l.finish()
	l.tasks.Wait()

	switch {
	case r.Redirect != "":
		r.Settled = true
	case r.Failure != "":
	case html != nil:
		r.HTML, r.Truncated, r.Settled = []byte(cut(*html, l.options.MaxHTML)), len(*html) > l.options.MaxHTML, settled
	case l.tab.ended():
		r.Failure = Crashed
	default:
		r.Failure = Hung
	}
	return &r
}

// settle loads the page, and waits until it is still or its time is up.
func (l *load) settle(ctx context.Context) (settled bool, took time.Duration) {
	still := make(chan struct{})
	watching, stop := context.WithCancel(ctx)
	defer stop()
	// The page is asked from another goroutine, as it may never answer.
	l.tasks.Go(func() {
		if l.navigate(watching) && l.watch(watching) {
			close(still)
		}
	})
	ticks := time.NewTicker(look)
	defer ticks.Stop()
	for last := time.Now(); took < l.options.Timeout; {
		select {
		case <-still:
			return true, took + time.Since(last)
		case <-ctx.Done():
			return false, took + time.Since(last)
		case <-l.tab.gone:
			return false, took
		case <-ticks.C:
		}
		now := time.Now()
		l.mu.Lock()
		if !l.traffic.queued() {
			took += now.Sub(last)
		}
		l.mu.Unlock()
		last = now
	}
	return false, took
}

func (l *load) navigate(ctx context.Context) bool {
	went, err := call(ctx, l.tab.session, page.Navigate, page.NavigateParams{URL: l.page.URL})
	if went.ErrorText != "" || err != nil && ctx.Err() == nil && !l.tab.ended() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.fail(NoDocument)
		return false
	}
	return err == nil
}

// watch returns true once the page is still.
func (l *load) watch(ctx context.Context) bool {
	for still := 0; still < stillLooks; {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(look):
		}
		if still++; !l.still(ctx) {
			still = 0
		}
	}
	return true
}

func (l *load) still(ctx context.Context) bool {
	idle, calls := l.idle()
	if !idle {
		return false
	}
	stillMS := evaluate[float64](ctx, l.tab, 0, fmt.Sprintf(`window[Symbol.for("crawlgauge")](%d)`, calls))
	// A request may have begun meanwhile.
	idle, _ = l.idle()
	return idle && stillMS != nil && *stillMS >= float64(quiet.Milliseconds())
}

func (l *load) idle() (idle bool, calls int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.traffic.idle(time.Now()), l.traffic.calls
}

// fail ends the load. The caller holds mu.
func (l *load) fail(why Failure) {
	if l.result.Redirect == "" {
		l.result.Failure = cmp.Or(l.result.Failure, why)
	}
	l.finish()
}

// cut returns at most limit bytes of s, in whole characters.
func cut(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for limit > 0 && !utf8.RuneStart(s[limit]) {
		limit--
	}
	return strings.Clone(s[:limit])
}
