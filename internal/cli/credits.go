package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

// recentEntries is how much of the ledger is shown unless more is asked for.
const recentEntries = 10

func (a *App) creditsCommand() *cobra.Command {
	limit := recentEntries
	var note string
	// Each changes something or nothing, and shows how the credits then stand.
	member := func(use, short string, change func(context.Context, *projects.Manager, []string) error) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: arguments, ValidArgsFunction: cobra.NoFileCompletions, RunE: func(cmd *cobra.Command, args []string) error {
			return a.managing(cmd.Context(), func(m *projects.Manager) error {
				if err := change(cmd.Context(), m, args); err != nil {
					return err
				}
				credits, err := m.Credits(cmd.Context(), limit, 0)
				if err != nil {
					return err
				}
				return a.print(credits, func(p *tt.Printer) { printCredits(p, credits) })
			})
		}}
	}
	turn := func(on bool) func(context.Context, *projects.Manager, []string) error {
		return func(ctx context.Context, m *projects.Manager, _ []string) error { return m.SetCredits(ctx, on) }
	}
	show := member("show", "Show the balance and the ledger", func(context.Context, *projects.Manager, []string) error { return checkLimit(limit) })
	show.Flags().IntVar(&limit, "limit", recentEntries, "Show the latest `N` lines of the ledger; 0 is all.")
	grant := member("grant PAGES", "Add credits", func(ctx context.Context, m *projects.Manager, args []string) error {
		// What is no number is refused as 0 is.
		pages, _ := strconv.ParseInt(args[0], 10, 64)
		err := m.Grant(ctx, pages, note)
		if problem, ok := errors.AsType[*setup.Problem](err); ok && problem.Setting == projects.CreditsField {
			return usage(fmt.Errorf("%s, in digits only", problem.Message))
		}
		return err
	})
	grant.Flags().StringVar(&note, "note", "", "Say in the ledger what they are for, in this `TEXT`.")
	return commandGroup("credits", "Share a budget of pages among the crawls of projects",
		"  crawlgauge credits grant 100000 --note 'March'\n  crawlgauge credits on\n  crawlgauge credits show",
		show, grant, member("on", "Have crawls of projects cost credits", turn(true)), member("off", "Make crawls free again; the balance is kept", turn(false)))
}

func printCredits(p *tt.Printer, c *projects.Credits) {
	state := "Page credits are off, so crawls cost nothing. crawlgauge credits on turns them on."
	if c.On {
		state = "Page credits are on."
	}
	p.Line(tt.Text(state))
	figure := func(n int64) tt.Cell { return tt.Figure(int(n)) }
	p.Table(2, [][]tt.Cell{
		{tt.Text("Available"), figure(c.Available)}, {tt.Text("Reserved"), figure(c.Reserved)},
		{tt.Text("Charged"), figure(c.Charged)}, {tt.Text("Granted"), figure(c.Granted)},
	})
	if c.Ledger.Total == 0 {
		return
	}
	var remark string
	if len(c.Ledger.Items) < c.Ledger.Total {
		remark = fmt.Sprintf("the latest %d of %s; credits show --limit 0 has all", len(c.Ledger.Items), tt.Number(c.Ledger.Total))
	}
	p.Heading("Ledger", remark)
	rows := heads("TIME", "KIND", " CHANGE", " CHARGED", " AVAILABLE", "FOR")
	for _, e := range c.Ledger.Items {
		change, charged, purpose := figure(e.Change), tt.Text(""), cmp.Or(e.Note, "-")
		if e.Change > 0 {
			change.Text = "+" + change.Text
		}
		if e.Charged > 0 {
			charged = figure(e.Charged)
		}
		if e.Run != 0 {
			purpose = strings.TrimSuffix(fmt.Sprintf("%s, run %d, %s", e.Project, e.Run, e.Note), ", ")
		}
		rows = append(rows, []tt.Cell{minuteCell(e.At), tt.Text(e.Kind), change, charged, figure(e.Available), tt.Text(purpose)})
	}
	p.Table(2, rows)
}
