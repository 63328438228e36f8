package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (a *App) projectCrawlCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "crawl PROJECT", Short: "Crawl a project with its saved settings, and print the summary",
		Long: "Crawl a project with its saved settings, and print the summary. Flags apply to this crawl only, and\n" +
			"--previous takes an id, or latest for the project's newest crawl. It costs page credits if they are on.\n" +
			"Ctrl-C stops it with everything saved.",
		Example: "  crawlgauge project crawl example.com --previous latest\n  crawlgauge project crawl example.com --resume example.com-20260301-090000 --max-pages 20000",
		Args:    arguments, ValidArgsFunction: a.completeProject,
	}
	flags := bindSettings(cmd)
	resume := cmd.Flags().String("resume", "", "Continue the project's crawl with this `ID`, with its stored secrets, in place of starting one.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		changes, err := a.givenSettings(ctx, flags)
		if err != nil {
			return err
		}
		return a.followRun(ctx, func(m *projects.Manager) (*projects.Run, error) {
			project, err := m.Project(ctx, args[0])
			switch {
			case err != nil:
				return nil, listProjectsHint(err)
			case *resume == "":
				return m.Start(ctx, projects.Request{Project: project.ID, Changes: changes})
			case slices.ContainsFunc(project.Crawls, func(c projects.Crawl) bool { return c.ID == *resume }):
				return m.ResumeCrawl(ctx, *resume, changes)
			}
			return nil, fmt.Errorf("the project has no crawl %q; crawlgauge project show %s lists them", *resume, project.ID)
		})
	}
	return cmd
}

// followRun shows the progress of the run that start gives, and then how it came out.
func (a *App) followRun(ctx context.Context, start func(*projects.Manager) (*projects.Run, error)) error {
	d := a.display()
	m, err := a.openManager(ctx, func(o *projects.Options) { o.Progress, o.Notice = d.progress, d.notice })
	if err != nil {
		return err
	}
	defer func() { _ = m.Close() }()
	started, err := start(m)
	if err != nil {
		return err
	}
	d.status("Connecting…")
	run, err := m.Wait(ctx, started.ID)
	if d.status(); ctx.Err() != nil {
		// A run of this process ends with it. A worker has to be told.
		if m.InCluster() {
			if _, err := m.Stop(context.WithoutCancel(ctx), started.ID); err != nil {
				return fmt.Errorf("the crawl goes on, and can be stopped in the web app later: %w", err)
			}
		}
		return exitWith(exitSignaled, "stopped with everything saved; crawlgauge project show %s lists the crawl, and project crawl --resume goes on with it", started.Project)
	} else if err != nil {
		return err
	}
	return a.concludeRun(ctx, m, run)
}

// concludeRun prints how a run came out, and fails if it did.
func (a *App) concludeRun(ctx context.Context, m *projects.Manager, run *projects.Run) (err error) {
	if a.json || run.Crawl == "" || run.State == projects.Paused {
		err = a.print(run, func(*termtext.Printer) {})
	} else {
		err = m.ReadCrawl(ctx, run.Crawl, func(c *workspace.Crawl) error {
			var f summaryFlags
			if m.InCluster() {
				f.clusterProject = run.Project
				// This puts the previous crawl beside it. The summary says so if that is not there.
				_, _ = m.Workspace.PathOf(c.Setup.Previous)
			}
			return a.printSummary(ctx, c, f)
		})
	}
	switch {
	case run.State == projects.Failed:
		return errors.New(run.Message)
	case run.State != projects.Done:
		return fmt.Errorf("the crawl was %s from elsewhere, such as the web app", run.State)
	}
	return err
}
