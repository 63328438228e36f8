package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// In text a withheld rule names adviseListed lost pages, and the costliest adviseVerdicts are drawn on.
const adviseListed, adviseVerdicts = 3, 200

type adviseFlags struct {
	request advise.Request
	view    *viewFlags
	logs    *logFlags
	from    string
	save    terminal.AdviceFiles
	diff    bool
	listed  int
}

func (a *App) robotsAdviseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "advise CRAWL",
		Short: "Write robots.txt rules that cut bot load and lose no page",
		Long: "Find the parameters and directories on which crawlers waste requests, write rules for them into the site's\n" +
			"robots.txt, and replay those on the crawl to prove that no page is lost. With access logs it shows what real\n" +
			"bots would save, and writes nginx and Apache snippets for those that ignore robots.txt. The site is not changed.",
		Example: "  crawlgauge robots advise latest\n" +
			"  crawlgauge robots advise latest --logs 'access.log*' -o robots.txt --snippets server\n" +
			"  crawlgauge robots advise latest --from public/robots.txt -o public/robots.txt --keep color",
		Args: arguments, ValidArgsFunction: a.completeCrawl(),
	}
	f, flags := &adviseFlags{view: &viewFlags{settings: bindSettings(cmd, "hide")}, logs: bindLogs(cmd)}, cmd.Flags()
	flags.StringVarP(&f.save.Robots, "output", "o", "", "Write the new robots.txt to this `FILE`; - prints it in place of the advice.")
	flags.StringVar(&f.save.SnippetDir, "snippets", "", "Write the nginx and Apache snippets to files in this `DIR`.")
	flags.StringVar(&f.from, "from", "", "Add the rules to this `FILE` instead of the robots.txt that the crawl found.")
	flags.StringVar(&f.request.Host, "host", "", "Advise on this `HOST` of the crawl. Otherwise on that of the entry page.")
	flags.StringArrayVar(&f.request.Keep, "keep", nil, "Write no rule for the parameter with this `NAME`, or for a /directory/. It may repeat.")
	flags.BoolVar(&f.diff, "diff", false, "Print only the unified diff, which patch applies to robots.txt.")
	flags.Int("limit", 0, "List at most `N` URLs of each sort; 0 is all. Otherwise text has 3 and JSON has all.")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if f.request.Limit, err = listLimit(cmd, false); err != nil {
			return err
		}
		if f.listed = f.request.Limit; !a.json && !flags.Changed("limit") {
			f.listed, f.request.Limit = adviseListed, adviseVerdicts
		}
		return a.advise(cmd.Context(), args[0], f)
	}
	return cmd
}

func (a *App) advise(ctx context.Context, ref string, f *adviseFlags) (err error) {
	piped := f.save.Robots == "-"
	switch {
	case f.from == "-" && slices.Contains(f.logs.files, "-"):
		return exitWith(exitUsage, "only one of --from and --logs can be standard input")
	case a.json && (piped || f.diff) || piped && f.diff:
		return exitWith(exitUsage, "only one of --json, --diff and -o - can have standard output")
	}
	if f.from != "" {
		if f.request.Against, err = a.readRules(f.from); err != nil {
			return err
		}
	}
	var w *advise.Written
	err = a.reading(ctx, ref, f.view, func(c *workspace.Crawl) (err error) {
		if f.logs.given() {
			if f.request.Logs, err = a.readLogs(ctx, f.logs, logJob{Crawl: c, Spool: true}); err != nil {
				return err
			}
			defer func() { _ = f.request.Logs.Spool.Close() }()
			a.replayNotes(f.request.Logs)
		}
		advice, err := advise.Advise(ctx, c.Crawl, f.request)
		if err == nil {
			w = advise.Write(advice)
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := a.saveAdvice(ctx, w, f.save); err != nil {
		return err
	}
	if !piped && !f.diff {
		return a.print(w, func(p *termtext.Printer) { terminal.Advice(p, w, f.save, f.listed) })
	}
	for _, note := range w.Notes {
		a.notice("%s", note.Message)
	}
	if piped {
		return a.printExactly(w.After)
	}
	return a.printExactly(w.Diff)
}

// printExactly prints a site's text byte for byte, but not so that it could steer a terminal.
func (a *App) printExactly(text string) error {
	if terminalWidth(a.Stdout) == 0 {
		_, err := io.WriteString(a.Stdout, text)
		return err
	}
	return a.print(nil, func(p *termtext.Printer) {
		for line := range strings.Lines(text) {
			p.Line(termtext.Text(strings.TrimRight(line, "\r\n")))
		}
	})
}

func (a *App) saveAdvice(ctx context.Context, w *advise.Written, to terminal.AdviceFiles) error {
	save := func(path, text string) error {
		return a.writeOutput(ctx, path, func(file io.Writer) error {
			_, err := io.WriteString(file, text)
			return err
		})
	}
	if namesFile(to.Robots) {
		if err := save(to.Robots, w.After); err != nil {
			return err
		}
		a.notice("Wrote %s", to.Robots)
	}
	if to.SnippetDir == "" {
		return nil
	}
	parts := slices.Concat(w.Snippets.Nginx, w.Snippets.Apache)
	if len(parts) == 0 {
		a.notice("No snippets were written: they are for heavy bots in the --logs that robots.txt does not hold back.")
		return nil
	}
	if err := os.MkdirAll(to.SnippetDir, 0o777); err != nil {
		return fmt.Errorf("cannot write the snippets: %w; give --snippets another folder", err)
	}
	for _, part := range parts {
		if err := save(filepath.Join(to.SnippetDir, part.File), part.Text); err != nil {
			return err
		}
	}
	return nil
}
