package crawl

import (
	"context"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const (
	// tick is how often progress is shown and what has been learnt is committed.
	tick = 250 * time.Millisecond
	// minTasks bounds the goroutines of a crawl over many hosts, unless --max-parallel needs more.
	minTasks = 64
	// earlyJobs is how many pages of the next level may stand in line before the rest of this one.
	earlyJobs = 8
	// A wave of longWave URLs or more is requested in the order of their IDs, which is that of the file's
	// tables. In any other, each commit would rewrite pages all over them.
	longWave = 1000
)

// run is one stretch of crawling. Its state belongs to the goroutine in loop. That starts tasks, which
// request, read or commit, and then send back a function for it to run.
type run struct {
	*Crawler
	ctx    context.Context
	cancel context.CancelCauseFunc
	info   store.Info

	walk  *walk.Walk
	ids   *urlIndex
	queue queue
	// known holds what each stored URL was requested for, by ID.
	known []page.Use
	// handed holds what redirects and earlier tries hand to URLs that are yet to be requested.
	handed map[page.ID]job
	// budget is how many more pages may be requested, and cut says that one was not.
	budget int
	cut    bool
	// unasked lists the origins whose robots.txt the next wave needs, and asking counts those awaited.
	unasked []weburl.URL
	asked   map[string]bool
	asking  int
	// targets is room for the IDs of one page's targets.
	targets []page.ID

	// idle takes a task if a goroutine is waiting for one.
	idle chan func() func()
	done chan func()
	// tasks counts all that are running. Of them, jobs request a URL and resting ones wait to retry one.
	tasks, jobs, resting int

	saver
	atlas
	watch
	meter
}

func (c *Crawler) runOnce(ctx context.Context, file *store.File) error {
	if err := c.startBrowser(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	r := &run{
		Crawler: c, ctx: ctx, cancel: cancel, queue: queue{hosts: map[string]*line{}},
		handed: map[page.ID]job{}, budget: math.MaxInt, asked: map[string]bool{}, done: make(chan func(), minTasks),
		idle: make(chan func() func()), watch: watch{watched: map[string]*watched{}},
	}
	defer close(r.idle)
	if err := r.load(file); err != nil {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return err
	}
	r.loop(r.advance)
	r.probe(file)
	r.examineRest()
	cause := context.Cause(ctx)
	if err := r.finishSaving(); err != nil {
		return err
	}
	switch {
	case cause != nil:
		return cause
	case r.cut:
		return &stop{ending: store.MaxPages}
	case r.walk.CutByLevel():
		return &stop{ending: store.MaxLevel}
	default:
		return &stop{ending: store.Complete}
	}
}

// loop calls advance and handles what tasks send back, until none is running and advance starts none.
func (r *run) loop(advance func()) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		if r.ctx.Err() == nil {
			advance()
		}
		if r.tasks == 0 {
			return
		}
		select {
		case then := <-r.done:
			r.receiveAll(then)
		case <-ticker.C:
			r.measure(false)
			r.examineOverdue()
			r.commit()
		}
	}
}

// receiveAll runs what a task has sent back, and with it what all that can go on now will send. Go would otherwise
// take each page through all stages in turn, and none would find its code in the processor's cache.
func (r *run) receiveAll(first func()) {
	r.tasks--
	first()
	runtime.Gosched()
	for range len(r.done) {
		r.tasks--
		(<-r.done)()
	}
}

// start runs a task, and then what it returns on the loop's goroutine.
func (r *run) start(task func() (then func())) {
	r.tasks++
	select {
	case r.idle <- task:
	default:
		go r.work(task)
	}
}

// work runs tasks until the run is over. A goroutine for each would have to grow its stack each time.
func (r *run) work(task func() func()) {
	for ; task != nil; task = <-r.idle {
		r.done <- task()
	}
}

func (r *run) hasRoom() bool {
	return r.tasks-r.resting < max(minTasks, 2*r.setup.MaxParallel) && !r.backlogged()
}

// advance starts all the work there is room for.
func (r *run) advance() {
	if r.jobs+r.resting+r.queue.queued == 0 {
		r.endDetours()
	}
	for !r.walk.Busy() && r.asking == 0 && len(r.unasked) == 0 && !r.awaitsSitemaps() {
		wave, more := r.walk.Next()
		if !more {
			break
		}
		r.admit(wave)
	}
	for ; len(r.unasked) > 0 && r.hasRoom(); r.unasked = r.unasked[1:] {
		r.askRobots(r.unasked[0])
	}
	for r.hasRoom() {
		if id, ok := r.queue.pop(); ok {
			r.startJob(id)
		} else if !r.queueEarly() {
			break
		}
	}
}

// admit queues the URLs whose turn has come. Waves come in a fixed order, so the page limit always cuts alike.
func (r *run) admit(wave []page.ID) {
	admitted := wave[:0]
	for _, id := range wave {
		if r.walk.Use(id) == page.AsPage {
			if r.budget <= 0 {
				r.cut = true
				r.walk.Drop(id)
				continue
			}
			r.budget--
		}
		admitted = append(admitted, id)
	}
	if len(admitted) >= longWave {
		slices.Sort(admitted)
	}
	for _, id := range admitted {
		r.queue.push(r.walk.URL(id).Host(), id)
	}
}

func (r *run) queueEarly() bool {
	if r.setup.MaxPages > 0 || r.queue.queued >= earlyJobs {
		return false
	}
	id, ok := r.walk.Early()
	if ok {
		r.queue.push(r.walk.URL(id).Host(), id)
	}
	return ok
}

// robotsVerdict is the walk's view of robots.txt. For a page the file must be there before its wave, since
// a disallowed one must not count toward any limit. For other URLs the job asks.
func (r *run) robotsVerdict(u weburl.URL, use page.Use) scope.Verdict {
	if policy := r.robots.known(u); policy != nil {
		return policy.Verdict(u)
	}
	if use == page.AsPage && !r.asked[u.Origin()] {
		r.asked[u.Origin()] = true
		r.unasked = append(r.unasked, u)
	}
	return scope.Verdict{}
}

func (r *run) askRobots(u weburl.URL) {
	r.asking++
	r.start(func() func() {
		_, _ = r.robots.load(r.ctx, u, nil) // It fails only when the run is over.
		return func() { r.asking-- }
	})
}
