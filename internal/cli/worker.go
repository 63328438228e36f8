package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/monitor"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web"
)

const (
	maxWorkerCrawls = 1000
	minSaveEvery    = 100 * time.Millisecond
)

// working is the result of worker, printed once it has joined.
type working struct {
	Labels []string `json:"labels"`
	Crawls int      `json:"crawls"`
	// URL is where its health and metrics are, or "".
	URL string `json:"url"`
}

type workerFlags struct {
	projects.Worker
	crawls int
	listen string
}

func (a *App) workerCommand() *cobra.Command {
	var f workerFlags
	cmd := &cobra.Command{
		Use: "worker", Short: "Run the crawls that a cluster's servers have queued",
		Long: "Run the crawls that a cluster's servers have queued. It crawls in the data folder and uploads to the storage.\n" +
			"Ctrl-C saves the running crawls and leaves them to the other workers.",
		Example: "  crawlgauge worker --database postgres://crawlgauge@db/crawlgauge --storage /mnt/crawls\n  crawlgauge worker --label de --crawls 8",
		Args:    arguments, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cmp.Or(a.needsCluster(), f.check()); err != nil {
				return err
			}
			return a.work(cmd.Context(), f)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.Labels, "label", nil, "Also take the crawls whose --worker-label is this `LABEL`. It may repeat. A worker that finds Chromium takes rendered crawls by itself.")
	flags.IntVar(&f.crawls, "crawls", projects.DefaultParallel, "Run at most `N` crawls at once.")
	flags.DurationVar(&f.SaveEvery, "save-every", projects.DefaultSaveEvery, "Upload a running crawl after each `DURATION`, or less often if that takes over a tenth of the time.")
	flags.StringVar(&f.listen, "listen", "", "Answer /healthz and /metrics on this `ADDRESS`, without a login.")
	a.bindChromium(cmd)
	return a.asMachine(cmd)
}

func (f *workerFlags) check() (err error) {
	for i := 0; i < len(f.Labels) && err == nil; i++ {
		f.Labels[i], err = setup.ParseLabel(f.Labels[i])
	}
	switch {
	case err != nil:
		return exitWith(exitUsage, "--label: %w", err)
	case f.crawls < 1 || f.crawls > maxWorkerCrawls:
		return exitWith(exitUsage, "--crawls: give a number from 1 to %s", termtext.Number(maxWorkerCrawls))
	case f.SaveEvery < minSaveEvery:
		return exitWith(exitUsage, "--save-every: give at least %s", minSaveEvery)
	}
	return nil
}

// work runs a worker until ctx ends.
func (a *App) work(ctx context.Context, f workerFlags) (err error) {
	ready := working{Crawls: f.crawls}
	var listener net.Listener
	if f.listen != "" {
		if listener, err = listen(ctx, f.listen); err != nil {
			return err
		}
		defer func() { _ = listener.Close() }()
		ready.URL = browsable(listener.Addr())
	}
	log := a.serverLog()
	m, end, err := a.openForServer(ctx, log, f.crawls)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, end()) }()
	if listener != nil {
		defer watchWorker(ctx, listener, monitor.New(m, version(), log), log)()
	}
	if !a.quiet {
		f.Tell = func(line string) { log(errors.New(line)) }
	}
	f.Ready = func(labels []string) error {
		ready.Labels = append([]string{}, labels...)
		return a.print(ready, ready.print)
	}
	return m.Work(ctx, f.Worker)
}

// watchWorker serves a worker's health and metrics, also while it saves its crawls at the end, until stop is called.
func watchWorker(ctx context.Context, listener net.Listener, watch *monitor.Monitor, log func(error)) (stop func()) {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+web.HealthPath, watch.ServeHealth)
	mux.Handle("GET "+web.MetricsPath, watch.Metrics(false))
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := web.Serve(ctx, listener, mux); err != nil {
			log(err)
		}
	})
	return func() {
		cancel()
		serving.Wait()
	}
}

func (w working) print(p *termtext.Printer) {
	line := "The worker is ready for " + termtext.Count(w.Crawls, "crawl") + " at once"
	if len(w.Labels) > 0 {
		line += fmt.Sprintf(" (labels: %s)", strings.Join(w.Labels, ", "))
	}
	if p.Line(termtext.Text(line + ".")); w.URL != "" {
		p.Line(termtext.Text("Its health is at " + w.URL + web.HealthPath))
	}
}
