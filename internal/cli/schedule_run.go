package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

func (a *App) scheduleRunCommand() *cobra.Command {
	cmd := scheduleCommandOn("run", "Run a schedule now, out of turn", func(ctx context.Context, id int64) error {
		err := a.followRun(ctx, func(m *projects.Manager) (*projects.Run, error) {
			turn, err := m.RunScheduleNow(ctx, id)
			if err != nil {
				return nil, err
			} else if turn.Outcome == projects.ScheduleRefused {
				return nil, errors.New(turn.Reason)
			}
			return m.Run(ctx, turn.Run)
		})
		if err == nil {
			a.notice("The server does what follows the crawl, now or when it next starts; crawlgauge schedule show %d has the outcome.", id)
		}
		return err
	})
	cmd.Long = "Run a schedule now, out of turn, and print the crawl's summary. Its coming runs stay as they are.\n" +
		"crawlgauge serve then compares, publishes the sitemap and notifies, as after any other run."
	return cmd
}
