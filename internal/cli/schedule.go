package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func (a *App) scheduleCommand() *cobra.Command {
	pause := func(paused bool) scheduleAction {
		return func(ctx context.Context, m *projects.Manager, id int64) error {
			s, err := m.PauseSchedule(ctx, id, paused)
			if err != nil {
				return err
			}
			return a.print(s, func(p *termtext.Printer) { printSchedule(p, s) })
		}
	}
	var limit int
	show := a.onSchedule("show", "Show a schedule with its next and last runs", func(ctx context.Context, m *projects.Manager, id int64) error {
		if err := checkLimit(limit); err != nil {
			return err
		}
		h, err := m.ScheduleHistory(ctx, id, limit)
		if err != nil {
			return err
		}
		return a.print(h, func(p *termtext.Printer) { printScheduleHistory(p, h) })
	})
	show.Flags().IntVar(&limit, "limit", 10, "List at most `N` past runs; 0 is all.")
	cmd := commandGroup("schedule", "Plan recurring crawls",
		"  crawlgauge schedule add example.com --repeat weekly\n  crawlgauge schedule show 1",
		a.scheduleListCommand(), a.scheduleAddCommand(), show, a.scheduleRunCommand(),
		a.onSchedule("pause", "Start no runs until the schedule is resumed", pause(true)),
		a.onSchedule("resume", "Go on with a paused schedule's next run", pause(false)),
		a.onSchedule("delete", "Delete a schedule, and keep its crawls", func(ctx context.Context, m *projects.Manager, id int64) error {
			if err := m.DeleteSchedule(ctx, id); err != nil {
				return err
			}
			gone := deletion{strconv.FormatInt(id, 10)}
			return a.print(gone, func(p *termtext.Printer) {
				p.Line(termtext.Text("Deleted schedule " + gone.Deleted + ". Its crawls stay."))
			})
		}))
	cmd.Long = "Plan recurring crawls, each compared with the one before. They run while crawlgauge serve does."
	return cmd
}

type scheduleAction func(ctx context.Context, m *projects.Manager, id int64) error

// onSchedule is scheduleCommandOn with the projects open.
func (a *App) onSchedule(name, short string, act scheduleAction) *cobra.Command {
	return scheduleCommandOn(name, short, func(ctx context.Context, id int64) error {
		return a.managing(ctx, func(m *projects.Manager) error { return act(ctx, m, id) })
	})
}

// scheduleCommandOn returns a command that takes a schedule's id.
func scheduleCommandOn(name, short string, act func(ctx context.Context, id int64) error) *cobra.Command {
	return &cobra.Command{
		Use: name + " ID", Short: short, Args: arguments, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil {
				return exitWith(exitUsage, "%q is no schedule's number; crawlgauge schedule list shows them", args[0])
			}
			return act(cmd.Context(), id)
		},
	}
}

func (a *App) scheduleListCommand() *cobra.Command {
	var project string
	cmd := &cobra.Command{
		Use: "list", Short: "List the schedules, the next to run first", Args: arguments, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withProjects(cmd.Context(), func(m *projects.Manager) error {
				if project != "" {
					if _, err := m.Project(cmd.Context(), project); err != nil {
						return err
					}
				}
				list, err := m.Schedules(cmd.Context(), project)
				if err != nil {
					return err
				}
				return a.print(list, func(p *termtext.Printer) {
					if list.Total == 0 {
						a.notice("There is no schedule yet. Try crawlgauge schedule add PROJECT --repeat weekly.")
						return
					}
					printSchedules(p, list.Items)
				})
			})
		},
	}
	cmd.Flags().StringVar(&project, "project", "", "List only those of the project with this `ID`.")
	return cmd
}
