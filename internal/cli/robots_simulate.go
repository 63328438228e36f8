package cli

import (
	"cmp"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/audit/gate"
	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

type simulateFlags struct {
	question               advise.Question
	view                   *viewFlags
	logs                   *logFlags
	agent, against, output string
	failOnLoss             bool
}

func (a *App) robotsSimulateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "simulate CRAWL FILE",
		Short: "Show what another robots.txt would do to a crawled site",
		Long: "Replay another robots.txt on a stored crawl, offline: the URLs that it blocks or allows, and the indexable\n" +
			"pages that links would no longer lead to. With --logs, also the load that it would have saved.\n" +
			"FILE is - for standard input.",
		Example: "  crawlgauge robots simulate latest new-robots.txt\n" +
			"  crawlgauge robots simulate latest new-robots.txt --logs access.log\n" +
			"  crawlgauge robots simulate shop.crawl public/robots.txt --agent bingbot --fail-on-loss",
		Args: arguments, ValidArgsFunction: a.completeCrawl(),
	}
	f, flags := &simulateFlags{view: bindView(cmd), logs: bindLogs(cmd)}, cmd.Flags()
	flags.StringVar(&f.agent, "agent", "", "Judge for the crawler with this `NAME`; * is any without a group. Otherwise googlebot, or the robot that the crawl posed as.")
	flags.StringVar(&f.question.Host, "host", "", "The file is for this `HOST` of the crawl. Otherwise it is for that of the entry page.")
	flags.StringVar(&f.against, "against", "", "Compare with this `FILE` instead of the robots.txt that the crawl found.")
	flags.Int("limit", 0, "List at most `N` URLs of each sort; 0 is all. Otherwise text has 10 and JSON has all.")
	flags.BoolVar(&f.failOnLoss, "fail-on-loss", false, "Exit with 3 when an indexable page is blocked or cut off.")
	bindOutput(cmd, &f.output)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.simulate(cmd, args[0], args[1], f) }
	return cmd
}

func (a *App) simulate(cmd *cobra.Command, ref, path string, f *simulateFlags) error {
	limit, err := listLimit(cmd, !a.json)
	switch {
	case err != nil:
		return err
	case path == "-" && f.against == "-":
		return exitWith(exitUsage, "only one of FILE and --against can be standard input")
	case (path == "-" || f.against == "-") && slices.Contains(f.logs.files, "-"):
		return exitWith(exitUsage, "only one of the robots.txt and --logs can be standard input")
	}
	if cmd.Flags().Changed("agent") {
		q, err := projects.QuestionFor(f.agent)
		if err != nil {
			return err
		}
		f.question.Agents = q.Agents
	}
	file, err := a.readRules(path)
	if err == nil && f.against != "" {
		f.question.Against, err = a.readRules(f.against)
	}
	if err != nil {
		return err
	}
	var s *advise.Simulation
	ctx := cmd.Context()
	err = a.reading(ctx, ref, f.view, func(c *workspace.Crawl) (err error) {
		var logs *botload.Result
		if f.logs.given() {
			if logs, err = a.readLogs(ctx, f.logs, logJob{Crawl: c, Listed: 1, Spool: true}); err != nil {
				return err
			}
			defer func() { err = cmp.Or(err, logs.Spool.Close()) }()
			a.replayNotes(logs)
		}
		s, err = advise.Simulate(ctx, c.Crawl, file, f.question, limit, logs)
		return err
	})
	if err != nil {
		return err
	}
	err = a.writeOutput(ctx, f.output, func(w io.Writer) error {
		return a.printTo(w, s, func(p *termtext.Printer) { terminal.Simulation(p, s) })
	})
	if err != nil || !f.failOnLoss {
		return err
	}
	return a.concludeLoss(s)
}

func (a *App) readRules(path string) (*advise.File, error) {
	if namesSite(path) {
		return nil, exitWith(exitUsage, "%s is no file, and a simulation requests nothing; save the robots.txt and name that file", path)
	}
	r, name, err := a.openFile(path)
	if err != nil {
		return nil, err
	}
	file, err := advise.ReadFile(name, r)
	return file, cmp.Or(err, r.Close())
}

// concludeLoss turns the gate's verdict into an exit code. An unproven pass is told even under --quiet.
func (a *App) concludeLoss(s *advise.Simulation) error {
	outcome, message := s.Gate()
	if err := a.exitBy(&gate.Verdict{Outcome: outcome, Message: message}, s.Proven); err != nil || s.Proven {
		return err
	}
	_, err := io.WriteString(a.Stderr, termtext.Clean(message)+"\n")
	return err
}
