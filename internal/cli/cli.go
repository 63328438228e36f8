// Package cli is the command line: a file per command, each taking flags, making one call and printing.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/bots"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

const repeatedSignal = 500 * time.Millisecond

// App is one run of the program, with all that it takes from its surroundings.
type App struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	// DataHome, ConfigHome and CacheHome are the user's folders, in which ours is named crawlgauge.
	DataHome, ConfigHome, CacheHome string
	Network                         fetch.Network
	// Resolver verifies bots, and is used only under --verify.
	Resolver bots.Resolver

	dataDir      string
	chromiumFlag string
	cluster      clusterFlags
	quiet, json  bool
	// auditDefaults are those of the user's config, once a command has read it.
	auditDefaults setup.Values
}

// Main runs the program as the process and returns its exit code.
func Main() int {
	prepareConsole()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	defer runtime.KeepAlive(paceCollector(os.Getenv))
	// net/http logs what a server does wrong, in that server's words. The crawl records it as a reason instead.
	log.SetOutput(io.Discard)
	// A later signal ends the process at once, which a crawl file survives too. One that follows immediately
	// is the same request: timeout(1) signals both a process and its group.
	context.AfterFunc(ctx, func() { time.AfterFunc(repeatedSignal, stop) })
	app := &App{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, DataHome: xdg.DataHome, ConfigHome: xdg.ConfigHome}
	app.CacheHome, app.Resolver = xdg.CacheHome, net.DefaultResolver
	return app.Run(ctx, os.Args[1:])
}

// Run runs one command line and returns its exit code. A crawl stops, saved, when ctx ends.
func (a *App) Run(ctx context.Context, args []string) int {
	root := a.root()
	root.SetArgs(shieldWords(root, args))
	ran := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		ran = true
		return a.expandLists(cmd)
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	code := exitCode(err)
	switch {
	case !ran:
		code, err = exitUsage, fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	case store.NoRoom(err):
		err = fmt.Errorf("%w; free some space and run the command again", err)
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		return exitSignaled
	}
	a.printError(err)
	return code
}

// Commands returns the tree of commands, to describe them in the man page and the completion scripts.
func Commands() *cobra.Command { return new(App).root() }

func (a *App) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "crawlgauge",
		Short: "Crawl a website and see what is wrong with it",
		Long: "Crawl a website level by level, as fast as it can bear, and see what is wrong with it.\n\n" +
			"A CRAWL is a crawl file's path, an id from crawlgauge list, latest, or latest:HOST.",
		Example:       "  crawlgauge demo\n  crawlgauge crawl https://example.com/\n  crawlgauge export latest pages -o pages.csv",
		Version:       version(),
		SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
		Args: knownCommand,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.SetHelpCommand(helpCommand(root))
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	root.SetVersionTemplate("crawlgauge {{.Version}}\n")
	root.SetUsageFunc(a.printUsage)
	root.SetFlagErrorFunc(suggestFlag)
	flags := root.PersistentFlags()
	flags.StringVar(&a.dataDir, "data-dir", "", "Keep crawls in this `DIR`. Otherwise CRAWLGAUGE_DATA_DIR or the user's data folder applies.")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "Show no progress or notices.")
	flags.BoolVar(&a.json, "json", false, "Print the result as one JSON object.")
	root.AddCommand(a.crawlCommand(), a.demoCommand(), a.resumeCommand(), a.listCommand(), a.summaryCommand(),
		a.explainCommand(), a.auditCommand(), a.checksCommand(), a.reportCommand(), a.compareCommand(), a.migrationCommand(),
		a.exportCommand(), a.sqlCommand(), a.deleteCommand(), a.sitemapCommand(), a.robotsCommand(),
		a.withCluster(a.projectCommand()), a.withCluster(a.creditsCommand()), a.asMachine(a.serveCommand()), a.withCluster(a.scheduleCommand()),
		a.withCluster(a.mcpCommand()), a.logsCommand(), a.searchCommand(), a.workerCommand(), a.clusterCommand())
	return root
}

func (a *App) workspace() *workspace.Workspace {
	dir := cmp.Or(a.dataDir, a.Getenv("CRAWLGAUGE_DATA_DIR"), filepath.Join(a.DataHome, "crawlgauge"))
	w := &workspace.Workspace{Dir: dir, Defaults: a.auditDefaults}
	if a.CacheHome != "" {
		w.CacheDir = filepath.Join(a.CacheHome, "crawlgauge")
	}
	return w
}

// version is the module's version as the Go toolchain stamps it from the repository.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "v0.0.0-dev"
}
