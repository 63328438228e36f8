package cli

import (
	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// catalogue is the result of checks.
type catalogue struct {
	Checks []audit.Check `json:"checks"`
}

func (a *App) checksCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "checks [ID]",
		Short:   "List the checks of the audit, or explain one",
		Example: "  crawlgauge checks\n  crawlgauge checks title-long",
		Args:    arguments, ValidArgsFunction: completeCheck,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				checks := audit.Checks()
				return a.print(catalogue{checks}, func(p *termtext.Printer) { terminal.Checks(p, checks) })
			}
			check, err := audit.FindCheck(args[0])
			if err != nil {
				return usage(err)
			}
			return a.print(check, func(p *termtext.Printer) { terminal.Check(p, check) })
		},
	}
}
