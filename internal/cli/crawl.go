package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (a *App) crawlCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "crawl [URL]",
		Short: "Crawl and audit a site, and print its summary",
		Long: "Crawl a site level by level, audit it and print its summary. The pace adapts to the site.\n" +
			"Ctrl-C stops it with everything saved. The URL may be left out with --list, or when --config has it.",
		Example: "  crawlgauge crawl https://example.com/\n" +
			"  crawlgauge crawl example.com/de/ --under-start --max-pages 500\n" +
			"  crawlgauge crawl https://staging.example.com/ --user preview --robots-file robots.txt",
		Args: arguments, ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags, output, gate := bindSettings(cmd), bindCrawlOutput(cmd), bindGate(cmd)
	a.bindChromium(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		l, err := a.readLayers(flags)
		if err != nil {
			return err
		}
		if err := l.typed.Set(setup.URLSetting, args...); err != nil {
			return err
		}
		return a.crawl(cmd.Context(), workspace.Job{Values: l.merged(), Proxies: l.proxies, Output: *output}, gate, a.workspace().Crawl)
	}
	return cmd
}

func bindCrawlOutput(cmd *cobra.Command) *string {
	return cmd.Flags().StringP("output", "o", "", "Store the crawl in this new `FILE` instead of the data folder.")
}

// runner starts or resumes a crawl.
type runner func(context.Context, workspace.Job) (workspace.Result, error)

func (a *App) crawl(ctx context.Context, job workspace.Job, gate *gateFlags, run runner) error {
	// Wrong settings are named before a password is asked for.
	if _, err := a.workspace().Build(job.Values, job.Proxies); err != nil {
		return err
	}
	if err := a.prepareGate(ctx, gate); err != nil {
		return err
	}
	if err := a.supplyPassword(ctx, &job.Values); err != nil {
		return err
	}
	return a.runJob(ctx, job, gate, run)
}
