package cli

import (
	"bytes"
	"context"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/demosite"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (a *App) resumeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resume CRAWL",
		Short: "Continue a stopped or killed crawl",
		Long: "Continue a stopped or killed crawl. What it has stored is not requested again. Limits may be raised,\n" +
			"and passwords, cookies and secret headers must be given again, because crawl files never hold them.",
		Example: "  crawlgauge resume latest\n  crawlgauge resume shop.crawl --max-pages none",
		Args:    arguments, ValidArgsFunction: a.completeCrawl(),
	}
	flags, gate := bindSettings(cmd, setup.Resumable()...), bindGate(cmd)
	a.bindChromium(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		l, err := a.readLayers(flags)
		if err != nil {
			return err
		}
		if err := a.prepareGate(cmd.Context(), gate); err != nil {
			return err
		}
		return a.resume(cmd.Context(), args[0], l, gate)
	}
	return cmd
}

func (a *App) resume(ctx context.Context, ref string, l layers, gate *gateFlags) error {
	w := a.workspace()
	path, err := w.Find(ctx, ref)
	if err != nil {
		return err
	}
	stored, info, err := w.Stored(ctx, path)
	if err != nil {
		return err
	}
	// The user's defaults were applied when the crawl began, so they only give back its secrets.
	values := l.typed.Over(l.config.Only(setup.Resumable()...).Over(l.user.Only(stored.MissingSecrets()...).Over(stored)))
	retryable, err := w.Retryable(ctx, path)
	if err != nil {
		return err
	}
	if info.Ending == store.Complete && !retryable && bytes.Equal(values.Stored(), stored.Stored()) {
		a.notice("The crawl is complete, so there is nothing to resume.")
		return a.conclude(ctx, workspace.Result{Path: path}, gate)
	}
	if err := a.supplyPassword(ctx, &values); err != nil {
		return err
	}
	if missing := values.MissingSecrets(); len(missing) > 0 {
		return exitWith(exitUsage, "the crawl used a secret --%s, which crawl files never hold; give it again, or go on without it by --%[1]s none", missing[0])
	}
	if info.Entry.Host() == demosite.Hostname {
		stop, err := a.startDemo(&values, info.Name == earlierDemoName)
		if err != nil {
			return err
		}
		defer stop()
	}
	return a.runJob(ctx, workspace.Job{Values: values, Proxies: l.proxies}, gate, func(ctx context.Context, job workspace.Job) (workspace.Result, error) {
		return w.Resume(ctx, path, job)
	})
}
