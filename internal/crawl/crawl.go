// Package crawl runs a crawl: it asks the walk what is next, has it requested and read, and saves the
// result. It owns all of a crawl's goroutines; run.go wires them.
package crawl

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/extract"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// defaultPatience rides out a restart or a short deployment. A longer outage costs only a resume.
const defaultPatience = 30 * time.Second

// Options are what a crawl is given besides its setup.
type Options struct {
	// Hosts holds the pace of each host, shared with other crawls.
	Hosts   *pace.Hosts
	Network fetch.Network
	// Chromium is the program that renders pages, or "" to look for one. It is run, so it must come from
	// whoever runs this process.
	Chromium string
	// Patience is how long a site that has stopped answering is waited for; 0 is the default.
	Patience time.Duration
	// Previous is the analysed crawl that conditional requests ask against, or nil.
	Previous *Previous
	// Progress and Notice may be nil. They must return quickly, and Notice may be called from any goroutine.
	Progress func(Progress)
	Notice   func(string)
}

// Crawler crawls one site into one file.
type Crawler struct {
	Options
	setup  *setup.Setup
	client *fetch.Client
	robots *robotsCache
	agents []string
	reads  extract.Options
	// extractors bounds the pages being read at once to the processors, and so the memory for it.
	extractors chan *extract.Extractor
	// incomplete counts the pages on which a custom column lacks something.
	incomplete atomic.Int64
	// renderer is nil without --render, and until the crawl begins.
	renderer *renderer

	// scope and writer change only while no request is under way. writer is nil before the first run.
	scope  *scope.Scope
	writer *store.Writer
	// entered holds the outcomes of Enter until they are saved.
	entered []*outcome
	// outages counts, for each URL, the outages in which it failed.
	outages map[weburl.URL]int
	// deadline is that of --max-time, or zero. since is the start of the time that no run has counted yet.
	deadline, since time.Time
}

// New returns a crawler that has sent no request yet.
func New(s *setup.Setup, o Options) *Crawler {
	if o.Patience == 0 {
		o.Patience = defaultPatience
	}
	if o.Progress == nil {
		o.Progress = func(Progress) {}
	}
	if o.Notice == nil {
		o.Notice = func(string) {}
	}
	c := &Crawler{
		Options: o, setup: s, client: fetch.New(s, o.Hosts, o.Network),
		agents: walk.DirectiveAgents(s), reads: extractOptions(s),
		extractors: make(chan *extract.Extractor, runtime.GOMAXPROCS(0)),
		scope:      scope.New(s, s.Start), outages: map[weburl.URL]int{},
	}
	c.robots, c.since = newRobotsCache(c), time.Now()
	if s.MaxTime > 0 {
		c.deadline = c.since.Add(s.MaxTime)
	}
	for range cap(c.extractors) {
		c.extractors <- extract.New(c.reads)
	}
	return c
}

func extractOptions(s *setup.Setup) extract.Options {
	return extract.Options{JS: s.Scan.JS, JSON: s.Scan.JSON, CSS: s.Scan.CSS}
}

// Close ends the crawler's connections and its browser.
func (c *Crawler) Close() {
	if c.renderer != nil {
		c.renderer.browser.Close()
	}
	c.client.Close()
}

// stop is the cause with which a run ends before its walk does.
type stop struct {
	ending store.Ending
	note   string
}

func (s *stop) Error() string { return string(s.ending) }

// errRecovered ends a run whose site is back after an outage, so that a new one requests what failed.
var errRecovered = errors.New("the site is back")

// timed returns a context that --max-time ends with a cause.
func (c *Crawler) timed(ctx context.Context, cause error) (context.Context, context.CancelFunc) {
	if c.deadline.IsZero() {
		return ctx, func() {}
	}
	return context.WithDeadlineCause(ctx, c.deadline, cause)
}

// Run crawls until nothing is left, a limit is reached or ctx ends, and records the ending in the file.
// Whatever the file holds is not requested again. After an error the file can still be resumed.
func (c *Crawler) Run(ctx context.Context, file *store.File) error {
	saving := context.WithoutCancel(ctx)
	ctx, cancel := c.timed(ctx, &stop{ending: store.MaxTime})
	defer cancel()
	for {
		err := c.runOnce(ctx, file)
		if stopped, ok := errors.AsType[*stop](err); ok {
			return file.End(saving, stopped.ending, stopped.note)
		}
		switch {
		case errors.Is(err, errRecovered):
		case ctx.Err() != nil && errors.Is(err, context.Cause(ctx)):
			return file.End(saving, store.Interrupted, "")
		default:
			return err
		}
	}
}
