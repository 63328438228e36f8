package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

const projectNameHelp = "The project's `NAME`. Without one it is named by its host."

func (a *App) projectCommand() *cobra.Command {
	return commandGroup("project", "Keep sites with their settings, crawls and trends",
		"  crawlgauge project add https://example.com/ --max-pages 5000\n  crawlgauge project crawl example.com --previous latest\n  crawlgauge project show example.com",
		a.projectListCommand(), a.projectAddCommand(), a.projectShowCommand(), a.projectSetCommand(), a.projectDeleteCommand(), a.projectCrawlCommand())
}

// withProjects is managing for a command that names a project.
func (a *App) withProjects(ctx context.Context, use func(*projects.Manager) error) error {
	return listProjectsHint(blameName(a.managing(ctx, use), projects.NameField))
}

// listProjectsHint puts the shell's next step in place of the general one.
func listProjectsHint(err error) error {
	if errors.Is(err, projects.ErrNotFound) {
		cause, _, _ := strings.Cut(err.Error(), "; ")
		return fmt.Errorf("%s; crawlgauge project list shows the ids", cause)
	}
	return err
}

func (a *App) projectListCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the projects, with the figures of each one's latest crawl",
		Args: arguments, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.managing(cmd.Context(), func(m *projects.Manager) error {
				list, err := m.Projects(cmd.Context())
				if err != nil {
					return err
				}
				return a.print(list, func(p *termtext.Printer) {
					if list.Total == 0 {
						a.notice("There is no project yet. Make one with crawlgauge project add URL.")
						return
					}
					printProjects(p, list.Items)
				})
			})
		},
	}
}

func (a *App) projectShowCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show PROJECT", Short: "Show a project's settings and crawls",
		Args: arguments, ValidArgsFunction: a.completeProject,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withProjects(cmd.Context(), func(m *projects.Manager) error { return a.showProject(m.Project(cmd.Context(), args[0])) })
		},
	}
}

func (a *App) showProject(project *projects.Project, err error) error {
	if err != nil {
		return err
	}
	return a.print(project, func(p *termtext.Printer) { printProject(p, project) })
}

func (a *App) projectAddCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "add [URL]", Short: "Make a project for a site",
		Long: "Make a project for a site, with the settings that its crawls start from. Secrets among them are stored encrypted.",
		Args: arguments, ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags, name := bindNamed(cmd, projectNameHelp)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		values, err := a.givenSettings(cmd.Context(), flags)
		if err == nil && len(args) > 0 {
			err = values.Set(setup.URLSetting, args...)
		}
		if err != nil {
			return err
		}
		return a.withProjects(cmd.Context(), func(m *projects.Manager) error { return a.showProject(m.AddProject(cmd.Context(), *name, values)) })
	}
	return cmd
}

func (a *App) projectDeleteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "delete PROJECT", Short: "Delete a project with its crawls and schedules",
		Args: arguments, ValidArgsFunction: a.completeProject,
	}
	withCrawls := cmd.Flags().Bool("with-crawls", false, "Delete the project though it has crawls, and them with it.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.withProjects(cmd.Context(), func(m *projects.Manager) error {
			project, err := m.Project(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			crawls := termtext.Count(len(project.Crawls), "crawl")
			if len(project.Crawls) > 0 && !*withCrawls {
				return exitWith(exitUsage, "the project has %s, which would be deleted with it; if that is meant, add --with-crawls", crawls)
			}
			if err := m.DeleteProject(cmd.Context(), project.ID); err != nil {
				return err
			}
			return a.print(deletion{project.ID}, func(p *termtext.Printer) {
				p.Line(termtext.Text("Deleted the project " + project.ID + " and " + crawls))
			})
		})
	}
	return cmd
}
