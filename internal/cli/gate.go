package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/audit/gate"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// gateFlags make a command fail a build. Nil is no gate.
type gateFlags struct {
	cmd      *cobra.Command
	baseline string
	options  report.AuditOptions
}

func bindGate(cmd *cobra.Command) *gateFlags {
	g := &gateFlags{cmd: cmd}
	bindFailOn(cmd, "a finding", "")
	cmd.Flags().StringVar(&g.baseline, "baseline", "", "Mark the findings that this earlier `CRAWL` lacks as new. Only those fail --fail-on.")
	return g
}

func bindFailOn(cmd *cobra.Command, what string, standard audit.Severity) {
	cmd.Flags().String("fail-on", string(standard), "Exit with 3 on "+what+" of this `SEVERITY` or a graver one: error, warning or notice.")
	completeFlag(cmd, "fail-on", []string{string(audit.Error), string(audit.Warning), string(audit.Notice)})
}

// failOn is empty only if the flag is not given and has no default.
func failOn(cmd *cobra.Command) (audit.Severity, error) {
	flag := cmd.Flags().Lookup("fail-on")
	if !flag.Changed {
		return audit.Severity(flag.DefValue), nil
	}
	severity, err := audit.ParseSeverity(flag.Value.String())
	if err != nil {
		return "", &setup.Problem{Setting: "fail-on", Message: err.Error()}
	}
	return severity, nil
}

// prepareGate refuses wrong flags before any work is done, and pins the baseline to its file: "latest" may
// soon mean another crawl. An empty value is wrong too, as it is a CI variable that was not set.
func (a *App) prepareGate(ctx context.Context, g *gateFlags) (err error) {
	if g.options.FailOn, err = failOn(g.cmd); err != nil || !g.cmd.Flags().Changed("baseline") {
		return err
	}
	if g.baseline == "" {
		return &setup.Problem{Setting: "baseline", Message: "it is empty; name a crawl, or leave the flag out"}
	}
	if g.baseline, err = a.workspace().Find(ctx, g.baseline); err == nil {
		_, _, err = a.workspace().Stored(ctx, g.baseline)
	}
	if err != nil {
		return cmp.Or[error](ctx.Err(), &setup.Problem{Setting: "baseline", Message: err.Error()})
	}
	return nil
}

// applyGate judges a crawl whose summary has been printed. It writes only to standard error, and its error
// has the exit code.
func (a *App) applyGate(ctx context.Context, g *gateFlags, c *workspace.Crawl) error {
	if g == nil || g.options.FailOn == "" && g.baseline == "" {
		return nil
	}
	g.options.Brief = true
	audited, err := a.auditThrough(ctx, g, c)
	if err != nil {
		return err
	}
	return a.concludeGate(audited, true)
}

func (a *App) auditThrough(ctx context.Context, g *gateFlags, c *workspace.Crawl) (*report.Audited, error) {
	if g.baseline == "" {
		return report.Audit(ctx, c.Crawl, g.options)
	}
	baseline, err := a.workspace().OpenBeside(ctx, g.baseline, c)
	if err != nil {
		return nil, fmt.Errorf("--baseline: %w", err)
	}
	options := g.options
	options.Baseline = baseline.Crawl
	audited, err := report.Audit(ctx, c.Crawl, options)
	return audited, cmp.Or(err, baseline.Close())
}

// concludeGate warns, even under --quiet, and turns the verdict into an exit code. With explain it also says
// what failed or that nothing did, for when standard output has not.
func (a *App) concludeGate(audited *report.Audited, explain bool) error {
	p, verdict := a.printer(a.Stderr), audited.Gate
	if explain && !a.quiet && (verdict != nil || audited.Baseline != nil) {
		p.Line()
		terminal.Gate(p, audited)
	}
	for _, caution := range audited.Cautions {
		p.Line(termtext.Styled(termtext.Yellow, "Warning: "+caution))
	}
	if _, err := p.WriteTo(a.Stderr); err != nil {
		return err
	}
	return a.exitBy(verdict, explain)
}

// exitBy turns a verdict, or nil, into an exit code. With explain it says that the gate passed.
func (a *App) exitBy(verdict *gate.Verdict, explain bool) error {
	switch {
	case verdict == nil:
	case verdict.Outcome == gate.Failed:
		return exitWith(exitGate, "%s", verdict.Message)
	case verdict.Outcome == gate.Undecided:
		return exitWith(exitFailed, "%s", verdict.Message)
	case explain:
		a.notice("%s", verdict.Message)
	}
	return nil
}
