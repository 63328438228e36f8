package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (a *App) crawlCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "crawl [URL]",
		Short: "Crawl a site and print its summary",
		Long: "Crawl a site level by level, store it and print its summary. The pace adapts to the site.\n" +
			"Ctrl-C stops it with everything saved. The URL may be left out with --list, or when --config has it.",
		Example: "  crawlgauge crawl https://example.com/\n" +
			"  crawlgauge crawl example.com/de/ --under-start --max-pages 500\n" +
			"  crawlgauge crawl https://staging.example.com/ --user preview --robots-file robots.txt",
		Args: arguments, ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags, output := bindSettings(cmd), bindCrawlOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		l, err := a.readLayers(flags)
		if err != nil {
			return err
		}
		if err := l.typed.Set(setup.URLSetting, args...); err != nil {
			return err
		}
		return a.crawl(cmd.Context(), workspace.Job{Values: l.merged(), Proxies: l.proxies, Output: *output})
	}
	return cmd
}

func bindCrawlOutput(cmd *cobra.Command) *string {
	return cmd.Flags().StringP("output", "o", "", "Store the crawl in this new `FILE` instead of the data folder.")
}

func (a *App) crawl(ctx context.Context, job workspace.Job) error {
	// Wrong settings are named before a password is asked for.
	if _, err := a.workspace().Build(job.Values, job.Proxies); err != nil {
		return err
	}
	if err := a.supplyPassword(ctx, &job.Values); err != nil {
		return err
	}
	return a.runJob(ctx, job, a.workspace().Crawl)
}

// runJob runs a crawl under the progress display, and prints its summary however it ends.
func (a *App) runJob(ctx context.Context, job workspace.Job, run func(context.Context, workspace.Job) (workspace.Result, error)) error {
	d := a.display()
	job.Options = crawl.Options{Hosts: pace.NewHosts(), Network: a.Network, Progress: d.progress, Notice: d.notice}
	job.Began = func(path, scope string) { d.notice("Crawling " + scope); d.notice("Saving to " + path) }
	job.Analysing = func() { d.status("Analysing…") }
	d.status("Connecting…")
	result, err := run(ctx, job)
	d.status()
	resume := "crawlgauge resume " + terminal.Word(result.Path)
	switch {
	case err != nil && result.Path != "":
		return fmt.Errorf("%w, then go on with: %s", err, resume)
	case err != nil:
		return err
	case !result.Analysed:
		return exitWith(exitSignaled, "stopped with everything saved; crawlgauge summary shows it, and to go on: %s", resume)
	}
	if err := a.printSummary(context.WithoutCancel(ctx), result.Path, nil); err != nil {
		return err
	}
	switch result.Ending {
	case store.Interrupted:
		return exitWith(exitSignaled, "")
	case store.Blocked, store.Unreachable:
		return fmt.Errorf("%s, then go on with: %s", result.Note, resume)
	default:
		return nil
	}
}
