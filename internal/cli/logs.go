package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/textfile"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

type logsFlags struct {
	*logFlags
	view          *viewFlags
	crawl, robots string
	out           *logOutput
}

func (a *App) logsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "logs FILE...",
		Short: "Show what bots cost the server, from its access logs",
		Long: "Show what bots cost the server in requests, data and time: who they are and what they ask for.\n" +
			"A FILE is an access log (plain, gzip or zstd), a folder of them, a pattern, or - for standard input.",
		Example: "  crawlgauge logs /var/log/nginx/access.log*\n" +
			"  crawlgauge logs access.log --crawl latest -o bots.html\n" +
			"  crawlgauge logs access.log --table parameters -o parameters.xlsx",
		Args: arguments,
	}
	f := &logsFlags{logFlags: bindLogReading(cmd), view: &viewFlags{settings: bindSettings(cmd, workspace.LensSettings()...)}, out: bindLogOutput(cmd)}
	cmd.Flags().StringVar(&f.crawl, "crawl", "", "Set the logs against this `CRAWL`: its indexable pages, its robots.txt and, where the logs have none, its response times.")
	cmd.Flags().StringVar(&f.robots, "robots-file", "", "Judge bots by the robots.txt in this `FILE`. Otherwise that of --crawl applies.")
	_ = cmd.RegisterFlagCompletionFunc("crawl", func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return a.completeCrawl()(cmd, nil, typed)
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if f.out.layout.Limit, err = listLimit(cmd, false); err != nil {
			return err
		}
		if f.crawl == "" && cmd.Flags().Changed("hide") {
			return exitWith(exitUsage, "--hide leaves out pages of a crawl; add --crawl CRAWL")
		}
		f.files, f.out.layout.Asked = args, cmd.Flags().Changed("limit")
		if err := a.settleLogOutput(f); err != nil {
			return err
		}
		r, err := a.measureLogs(cmd.Context(), f)
		if err != nil {
			return err
		}
		return a.writeLogs(cmd.Context(), r, f)
	}
	return cmd
}

func (a *App) measureLogs(ctx context.Context, f *logsFlags) (r *botload.Result, err error) {
	job := logJob{Listed: f.out.listed}
	if f.robots == "-" && slices.Contains(f.files, "-") {
		return nil, exitWith(exitUsage, "only one of FILE and --robots-file can be standard input")
	} else if f.robots != "" {
		if job.Rules, err = a.readLogRules(f.robots); err != nil {
			return nil, err
		}
	}
	if f.crawl != "" {
		err = a.reading(ctx, f.crawl, f.view, func(c *workspace.Crawl) (err error) {
			job.Crawl = c
			r, err = a.readLogs(ctx, f.logFlags, job)
			return err
		})
		return r, err
	}
	view, err := a.view(f.view)
	// Settings are built for a site, though groups do not depend on it.
	if err = cmp.Or(err, view.Values.Set(setup.URLSetting, "https://site.invalid/")); err != nil {
		return nil, err
	}
	if job.Groups, err = setup.Build(view.Values, nil); err != nil {
		return nil, err
	}
	return a.readLogs(ctx, f.logFlags, job)
}

func (a *App) readLogRules(path string) (*botload.Rules, error) {
	if namesSite(path) {
		return nil, exitWith(exitUsage, "%s is no file, and logs requests nothing; save the robots.txt and name that file", path)
	}
	r, name, err := a.openFile(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	saved, err := textfile.LoadFrom(name, r, robots.MaxSavedBytes)
	if err != nil {
		return nil, err
	}
	given, err := robots.ReadGiven(name, saved)
	a.warn(given.Warnings)
	return &botload.Rules{Name: name, File: robots.Parse([]byte(given.Text))}, err
}
