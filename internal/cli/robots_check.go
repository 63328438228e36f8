package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (a *App) robotsCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE|URL",
		Short: "Find the mistakes in a robots.txt",
		Long: "Find the mistakes in a robots.txt, each with its line and its fix. A site's URL means its /robots.txt,\n" +
			"and - is standard input. The exit code is 3 if the file has an error.",
		Example: "  crawlgauge robots check example.com\n  crawlgauge robots check robots.txt --crawl latest --fail-on warning",
		Args:    arguments,
	}
	access := bindAccess(cmd)
	bindFailOn(cmd, "a problem", audit.Error)
	ref := cmd.Flags().String("crawl", "", "Name the scripts and styles of this `CRAWL` that the file blocks.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		severity, err := failOn(cmd)
		if err != nil {
			return err
		}
		if *ref == "" && cmd.Flags().Changed("crawl") {
			return &setup.Problem{Setting: "crawl", Message: "it is empty; name a crawl, or leave the flag out"}
		}
		source, _, err := a.robotsSource(ctx, args[0], access)
		if err != nil {
			return err
		}
		check, err := a.checkRobots(ctx, source, *ref)
		if err != nil {
			return err
		}
		if err := a.print(check, func(p *termtext.Printer) { terminal.RobotsCheck(p, check) }); err != nil {
			return err
		}
		if n := check.AtLeast(robots.Severity(severity)); n > 0 {
			return exitWith(exitGate, "%s fails the check with %s (--fail-on %s)", source.Name, termtext.Count(n, "problem"), severity)
		}
		return nil
	}
	return cmd
}

func (a *App) checkRobots(ctx context.Context, source report.RobotsSource, ref string) (check *report.RobotsCheck, err error) {
	if ref == "" {
		return report.CheckRobots(ctx, source, nil)
	}
	err = a.reading(ctx, ref, nil, func(c *workspace.Crawl) error {
		check, err = report.CheckRobots(ctx, source, c.Crawl)
		return err
	})
	return check, err
}

// robotsSource reads a FILE|URL argument. typed is the URL as given, if that is a page's.
func (a *App) robotsSource(ctx context.Context, arg string, access *settingFlags) (source report.RobotsSource, typed weburl.URL, err error) {
	if arg == "" {
		return source, "", usage(errors.New("FILE|URL is empty; name a robots.txt or a site"))
	}
	if !namesSite(arg) {
		file, name, err := a.openFile(arg)
		if err != nil {
			return source, "", err
		}
		defer file.Close()
		source, err = projects.ReadRobots(name, file)
		return source, "", err
	}
	err = a.visit(ctx, arg, access, func(c *crawl.Crawler, u weburl.URL) (err error) {
		source, typed, err = projects.RobotsOf(ctx, c, u)
		return err
	})
	return source, typed, err
}
