package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const (
	defaultTimeout = 15 * time.Second
	// defaultHTML is as much of a file as Googlebot fetches.
	defaultHTML = 15 << 20
	largestHTML = 32 << 20
	// pagesPerProcess is when the browser is replaced, so that what it leaks stays bounded.
	pagesPerProcess = 1000
)

// ErrClosed is the answer of a browser after Close.
var ErrClosed = errors.New("the browser is closed")

// Options are the settings of a browser. A zero value means the default.
type Options struct {
	// Path is the program, as Find returned it.
	Path string
	// Tabs is how many pages are rendered at once.
	Tabs int
	// UserAgent is what scripts see. One that says "Mobile" gets a phone's screen.
	UserAgent string
	// Language is an Accept-Language value, for navigator.languages.
	Language string
	// Timeout is how long a page may take to settle.
	Timeout time.Duration
	// MaxHTML bounds Result.HTML, in bytes. It is itself at most 32 MiB.
	MaxHTML int
}

// Browser is a Chromium process with a bounded number of tabs. It is safe for concurrent use.
type Browser struct {
	options Options
	tabs    chan struct{}
	cache   *cache
	life    context.Context
	end     context.CancelFunc
	closing sync.Once

	mu      sync.Mutex
	current *process
}

// Start starts the browser. ctx bounds only the start: the browser runs until Close.
func Start(ctx context.Context, o Options) (*Browser, error) {
	var err error
	if o.Path, err = Find(o.Path); err != nil {
		return nil, err
	}
	// A tab spends about half its time waiting, and takes some 100 MB.
	o.Tabs = cmp.Or(max(o.Tabs, 0), min(2*runtime.GOMAXPROCS(0), 8))
	o.Timeout = cmp.Or(max(o.Timeout, 0), defaultTimeout)
	o.MaxHTML = min(cmp.Or(max(o.MaxHTML, 0), defaultHTML), largestHTML)
	b := &Browser{options: o, tabs: make(chan struct{}, o.Tabs), cache: newCache(cacheBytes)}
	if b.current, err = launch(ctx, o); err != nil {
		return nil, err
	}
	b.life, b.end = context.WithCancel(context.WithoutCancel(ctx))
	return b, nil
}

// Render waits for a free tab and renders p. A page that hangs or crashes is a Result. An error comes only
// when ctx ends, the browser is closed or it cannot be started again. No call of p.Fetch outlasts Render.
func (b *Browser) Render(ctx context.Context, p Page) (*Result, error) {
	if _, err := weburl.Parse(p.URL); err != nil {
		return &Result{Failure: NoDocument}, nil
	}
	within, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(b.life, cancel)()
	var result *Result
	var err error
	select {
	case b.tabs <- struct{}{}:
		result, err = b.render(within, p)
		<-b.tabs
	case <-within.Done():
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case b.life.Err() != nil:
		return nil, ErrClosed
	}
	return result, err
}

// render gives a page a second try if the whole browser died, which may have been another page's doing.
func (b *Browser) render(ctx context.Context, p Page) (*Result, error) {
	for again := false; ; again = true {
		proc, err := b.take(ctx)
		if err != nil {
			return nil, err
		}
		result, err := b.visit(ctx, proc, p)
		if err != nil && ctx.Err() == nil {
			// A browser that cannot open a tab is as good as dead.
			proc.stop()
		}
		died := proc.ended()
		b.release(proc)
		switch {
		case err != nil && (ctx.Err() != nil || again && !errors.Is(err, errGone)):
			return nil, fmt.Errorf("the browser cannot open a tab (%w); update it, or name another with --chromium", err)
		case err != nil && again:
			return &Result{Failure: Crashed}, nil
		case err == nil && (again || !died || result.Failure == ""):
			return result, nil
		}
	}
}

// take returns a live process to open a tab in.
func (b *Browser) take(ctx context.Context) (*process, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := cmp.Or(b.life.Err(), ctx.Err()); err != nil {
		return nil, err
	}
	if old := b.current; old.ended() || old.pages >= pagesPerProcess {
		fresh, err := launch(ctx, b.options)
		if err != nil {
			return nil, err
		}
		if b.current = fresh; old.open == 0 {
			old.stop()
		}
	}
	b.current.pages++
	b.current.open++
	return b.current, nil
}

func (b *Browser) release(p *process) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if p.open--; p.open == 0 && p != b.current {
		p.stop()
	}
}

// Close ends the calls of Render and the browser's processes, and removes its files.
func (b *Browser) Close() {
	b.closing.Do(func() {
		b.end()
		for range cap(b.tabs) {
			b.tabs <- struct{}{}
		}
		b.current.stop()
	})
}
