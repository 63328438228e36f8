package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/api"
	"github.com/crawlgauge/crawlgauge/internal/monitor"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// startPatience bounds how long a start goes on indexing crawls.
const startPatience = 3 * time.Second

// serving is the result of serve, printed once it is ready.
type serving struct {
	URL string `json:"url"`
}

func (a *App) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve", Short: "Serve the web app and the API, and run recurring crawls",
		Long: "Serve the web app and the API, and run recurring crawls. Ctrl-C saves the running crawls, and the next\n" +
			"start continues them. Only this machine can reach the app until it has a password or a token.\n" +
			"With --database and --storage it is a server of a cluster, whose workers run the crawls.",
		Example: "  crawlgauge serve\n  crawlgauge serve --host seo.example.com --password-file password.txt",
		Args:    arguments, ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := a.bindServe(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return a.serve(cmd.Context(), flags, func(context.Context, *projects.Manager) (string, error) { return "/", nil })
	}
	return cmd
}

// serve runs the server until ctx ends. Before that, prepare returns the path of the screen to begin at.
func (a *App) serve(ctx context.Context, f *serveFlags, prepare func(context.Context, *projects.Manager) (string, error)) (err error) {
	scheduling, err := f.scheduling()
	if err != nil {
		return err
	}
	access, err := a.access(f, scheduling.PublicURL)
	if err != nil {
		return usage(err)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.listen)
	if err != nil {
		return listenError(f.listen, err)
	}
	defer func() { _ = listener.Close() }()
	log, shop := a.serverLog(), new(demoShop)
	defer shop.close()
	m, err := a.openManager(ctx, func(o *projects.Options) {
		o.Log, o.NetworkFor, o.Workspace.HeavyFrom = log, shop.networkFor, workspace.HeavyBytes
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.Close()) }()
	m.Scheduling = scheduling
	if err := m.Serve(ctx); err != nil {
		return err
	}
	path, err := prepare(ctx, m)
	if err != nil {
		return err
	}
	web.Prepare(ctx, m, startPatience, func(c report.About) { a.notice("Indexing the crawl %s, this once…", c.ID) })
	ready := serving{browsable(listener.Addr()) + path}
	if err := a.print(ready, func(p *termtext.Printer) { p.Line(termtext.Text("crawlgauge is at " + ready.URL)) }); err != nil {
		return err
	}
	if m.InCluster() {
		a.notice("Ctrl-C stops it. The workers run the crawls: start some with crawlgauge worker.")
	} else {
		a.notice("Ctrl-C stops it. Running crawls are saved, and go on at the next start.")
	}
	watch := monitor.New(m, version(), log)
	return web.Run(ctx, listener, m, web.Options{
		Access: access, Log: log, API: api.Handler(m, api.Options{Version: version(), Log: log}),
		Health: http.HandlerFunc(watch.ServeHealth), Metrics: watch.Metrics(true),
	})
}

// serverLog writes errors that come from many requests at once.
func (a *App) serverLog() func(error) {
	var mu sync.Mutex
	return func(err error) {
		mu.Lock()
		defer mu.Unlock()
		for line := range strings.Lines(err.Error()) {
			fmt.Fprintln(a.Stderr, "crawlgauge:", termtext.Clean(strings.TrimSuffix(line, "\n")))
		}
	}
}

func listenError(address string, err error) error {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		err = op.Err
	}
	return fmt.Errorf("cannot listen on %s (%w); if crawlgauge serves there already, open that, or else choose another address with --listen", address, err)
}

// browsable returns the origin at which this machine reaches a listener.
func browsable(addr net.Addr) string {
	if tcp, ok := addr.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", tcp.Port)
	}
	return "http://" + addr.String()
}
