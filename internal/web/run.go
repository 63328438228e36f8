package web

import (
	"context"
	"net"
	"sync"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

// Run serves the app and runs its schedules until ctx ends. Options.Log must be set.
func Run(ctx context.Context, listener net.Listener, m *projects.Manager, o Options) error {
	var background sync.WaitGroup
	defer background.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	cold := make(chan string, warmCrawls)
	o.Warm = func(crawl string) { offer(cold, crawl) }
	m.OnEnd(func(_ context.Context, run projects.Run) {
		if run.State == projects.Done {
			o.Warm(run.Crawl)
		}
	})
	background.Go(func() { m.RunSchedules(ctx, o.Log) })
	background.Go(func() { keepWarm(ctx, m, cold) })
	return Serve(ctx, listener, Handler(m, o))
}
