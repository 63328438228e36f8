package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/cluster"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

func (a *App) clusterStatusCommand() *cobra.Command {
	return &cobra.Command{
		Use: "status", Short: "Show the servers, the workers and the queue", Args: arguments, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.needsCluster(); err != nil {
				return err
			}
			return a.managing(cmd.Context(), func(m *projects.Manager) error {
				status, err := m.Status(cmd.Context())
				if err != nil {
					return err
				}
				return a.print(status, func(p *tt.Printer) {
					printMachines(p, status.Machines)
					printQueue(p, status.Runs)
				})
			})
		},
	}
}

func printMachines(p *tt.Printer, machines []projects.Machine) {
	p.Line(tt.Styled(tt.Bold, "Machines"))
	if len(machines) == 0 {
		p.Paragraph(2, tt.Plain, "None is running. Start crawlgauge serve and crawlgauge worker with the same database and storage.")
		return
	}
	rows := heads("NAME", "ROLE", "CRAWLS", "LABELS", "SINCE", "VERSION")
	for _, m := range machines {
		crawls := "-"
		if m.Role == cluster.Worker {
			crawls = fmt.Sprint(m.Running, " of ", m.Crawls)
		}
		rows = append(rows, []tt.Cell{
			tt.Text(m.Name), tt.Text(m.Role), tt.Text(crawls), tt.Text(cmp.Or(strings.Join(m.Labels, ", "), "-")), minuteCell(m.Joined), tt.Text(m.Version),
		})
	}
	p.Table(2, rows)
}

func printQueue(p *tt.Printer, runs []projects.Run) {
	p.Heading("Runs", "")
	if len(runs) == 0 {
		p.Paragraph(2, tt.Plain, "None is queued or running.")
		return
	}
	rows := heads(" RUN", "PROJECT", " PAGES", "STATE")
	for _, r := range runs {
		rows = append(rows, []tt.Cell{{Text: fmt.Sprint(r.ID), Right: true}, tt.Text(r.Project), tt.Figure(r.Pages), tt.Text(runState(&r))})
	}
	p.Table(2, rows)
}
