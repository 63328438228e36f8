package cli

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

type auditFlags struct {
	gate                  *gateFlags
	mapHosts              *[]string
	check, format, output string
}

func auditFormats() []string { return []string{"text", "json", "junit", "github"} }

func (a *App) auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit CRAWL",
		Short: "Show what is wrong in a stored crawl, or fail a build on it",
		Long: "Show what is wrong in a stored crawl, by priority, with why it matters and how to fix it. It needs no\n" +
			"network, so other thresholds and mutes apply at once.",
		Example: "  crawlgauge audit latest\n" +
			"  crawlgauge audit latest --check status-4xx\n" +
			"  crawlgauge audit latest --threshold title-long=70 --mute 'image-*' --save\n" +
			"  crawlgauge audit latest --fail-on error --baseline main.crawl --format junit -o audit.xml",
		Args: arguments, ValidArgsFunction: a.completeCrawl(),
	}
	view, f := bindView(cmd), &auditFlags{gate: bindGate(cmd), mapHosts: bindMapHosts(cmd)}
	cmd.Flags().BoolVar(&view.save, "save", false, "Store the thresholds, mutes, groups and filters given here with the crawl.")
	cmd.Flags().StringVar(&f.check, "check", "", "Show, and judge by, only the check with this `ID`, with all its findings.")
	cmd.Flags().StringVar(&f.format, "format", "", "The `FORMAT`: "+strings.Join(auditFormats(), ", ")+". Otherwise a file ending in .xml is junit, one in .json is json, or it is text.")
	bindOutput(cmd, &f.output)
	completeFlag(cmd, "format", auditFormats())
	_ = cmd.RegisterFlagCompletionFunc("check", completeCheck) // It fails only for a flag that does not exist.
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		if err := a.prepareAudit(ctx, f); err != nil {
			return err
		}
		return a.reading(ctx, args[0], view, func(c *workspace.Crawl) error {
			if view.save {
				a.notice("Saved the settings with the crawl.")
			}
			return a.audit(ctx, c, f)
		})
	}
	return cmd
}

func (a *App) prepareAudit(ctx context.Context, f *auditFlags) (err error) {
	switch f.format = strings.ToLower(f.format); {
	case f.format == "" && !a.json:
		f.format = map[string]string{".xml": "junit", ".json": "json"}[strings.ToLower(filepath.Ext(f.output))]
	case f.format != "" && !slices.Contains(auditFormats(), f.format):
		return exitWith(exitUsage, "--format: there is no format %q; choose %s", f.format, strings.Join(auditFormats(), ", "))
	case a.json && f.format != "" && f.format != "json":
		return exitWith(exitUsage, "--json and --format %s ask for different output; give one of them", f.format)
	}
	a.json = a.json || f.format == "json"
	if f.check != "" {
		check, err := audit.FindCheck(f.check)
		if err != nil {
			return usage(err)
		}
		f.gate.options.Check = check.ID
	}
	if len(*f.mapHosts) > 0 && f.gate.baseline == "" {
		return exitWith(exitUsage, "--map-host matches the crawl with a --baseline on another host; add one, or give --map-host to crawl")
	}
	if f.gate.options.MapHosts, err = setup.ParseHostMaps(*f.mapHosts); err != nil {
		return err
	}
	return a.prepareGate(ctx, f.gate)
}

func (a *App) audit(ctx context.Context, c *workspace.Crawl, f *auditFlags) error {
	f.gate.options.Brief = a.json || f.check == "" || f.format == "junit" || f.format == "github"
	audited, err := a.auditThrough(ctx, f.gate, c)
	if err != nil {
		return err
	}
	err = a.writeOutput(ctx, f.output, func(w io.Writer) error {
		switch f.format {
		case "junit":
			return audited.WriteJUnit(w)
		case "github":
			return audited.WriteGitHub(w)
		default:
			return a.printTo(w, audited.Streamed(ctx, c.Crawl), func(p *termtext.Printer) { terminal.Audit(p, audited, f.check != "") })
		}
	})
	if err != nil {
		return err
	}
	toFile := namesFile(f.output)
	if toFile {
		a.notice("Wrote %s", f.output)
	}
	return a.concludeGate(audited, toFile)
}
