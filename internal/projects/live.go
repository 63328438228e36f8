package projects

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/crawl"
)

// The phases of a running crawl.
const (
	Connecting = "connecting"
	Crawling   = "crawling"
	Analysing  = "analysing"
	// Saving is a worker's upload of the crawl that it has ended or leaves.
	Saving = "saving"
)

const (
	// A chart gets the last ten minutes or so.
	sampleGap   = 900 * time.Millisecond
	keptSamples = 600
	keptNotices = 50
)

// live is a run that this process works on.
type live struct {
	cancel context.CancelFunc
	done   chan struct{}
	tally  *tally

	mu       sync.Mutex
	progress Progress
}

// enliven makes a run this process's until forget. Its context ends with ctx, a pause or a stop. The caller holds mu.
func (m *Manager) enliven(ctx context.Context, id int64) (context.Context, *live) {
	ctx, cancel := context.WithCancel(ctx)
	l := &live{cancel: cancel, done: make(chan struct{}), tally: &m.tally, progress: Progress{Phase: Connecting}}
	m.live[id] = l
	m.working.Go(func() { m.listen(ctx, id, cancel) })
	return ctx, l
}

func (m *Manager) forget(id int64, l *live) {
	l.cancel()
	m.mu.Lock()
	defer m.mu.Unlock()
	// It may have been resumed already.
	if m.live[id] == l {
		delete(m.live, id)
	}
	close(l.done)
}

func (m *Manager) liveRun(id int64) *live {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.live[id]
}

func (l *live) change(change func(*Progress)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change(&l.progress)
}

func (l *live) snapshot() *Progress {
	l.mu.Lock()
	defer l.mu.Unlock()
	p := l.progress
	p.Samples, p.Notices = append([]Sample{}, p.Samples...), append([]string{}, p.Notices...)
	return &p
}

func (l *live) measure(now crawl.Progress) {
	l.change(func(p *Progress) {
		l.tally.pages.Add(int64(max(now.Pages-p.Pages, 0)))
		p.ElapsedSeconds, p.Level, p.URLsPerSecond, p.Pace = now.Elapsed.Seconds(), now.Level, now.Rate, now.Pace.State
		p.Pages, p.Checked, p.Errors, p.Waiting = now.Pages, now.Checked, now.Errors, now.Waiting
		if n := len(p.Samples); n == 0 || p.ElapsedSeconds-p.Samples[n-1].ElapsedSeconds >= sampleGap.Seconds() {
			p.Samples = appendRecent(p.Samples, keptSamples, Sample{
				ElapsedSeconds: p.ElapsedSeconds, Parallel: now.Pace.Parallel, URLsPerSecond: now.Rate,
				ResponseMS: float64(now.Pace.ResponseTime) / float64(time.Millisecond),
			})
		}
	})
}

func (l *live) notice(text string) {
	l.change(func(p *Progress) { p.Notices = appendRecent(p.Notices, keptNotices, text) })
}

func (l *live) noticeOnce(text string) {
	if !slices.Contains(l.snapshot().Notices, text) {
		l.notice(text)
	}
}

func appendRecent[T any](list []T, kept int, item T) []T {
	return append(slices.Delete(list, 0, max(len(list)+1-kept, 0)), item)
}
