package cli

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/api"
	"github.com/crawlgauge/crawlgauge/internal/monitor"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web"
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
	listener, err := listen(ctx, f.listen)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	log := a.serverLog()
	m, end, err := a.openForServer(ctx, log, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, end()) }()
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
