package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

const passwordVariable = "CRAWLGAUGE_PASSWORD"

// settingFlags are a command's crawl settings.
type settingFlags struct {
	typed  *setup.Flags
	config string
	// crawls says that the command goes by --robots-file. Others may read the same config file.
	crawls bool
}

// bindSettings adds flags for the named settings, or all, and --config.
func bindSettings(cmd *cobra.Command, names ...string) *settingFlags {
	f := &settingFlags{typed: setup.Bind(cmd.Flags(), names...)}
	f.crawls = cmd.Flags().Lookup("robots-file") != nil
	cmd.Flags().StringVar(&f.config, "config", "", "Read settings from this TOML `FILE`, whose keys are the names of the flags. Flags win over it.")
	for _, s := range setup.Settings() {
		if len(s.Choices) > 0 {
			completeFlag(cmd, s.Name, s.Choices)
		}
	}
	return f
}

// layers are the sources of settings. Each wins over those before it.
type layers struct {
	user, config, typed setup.Values
	proxies             map[string]string
}

func (l layers) merged() setup.Values { return l.typed.Over(l.config.Over(l.user)) }

func (a *App) readLayers(f *settingFlags) (l layers, err error) {
	if l.typed, err = f.typed.Values(a.Stdin); err != nil {
		return l, usage(err)
	}
	user, err := setup.ReadConfig(filepath.Join(a.ConfigHome, "crawlgauge", "config.toml"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return l, usage(err)
	}
	a.auditDefaults = user.Values.Only("threshold", "mute")
	l.user, l.proxies = user.Values.Without("threshold", "mute"), user.Proxies
	if f.config != "" {
		config, err := setup.ReadConfig(f.config)
		if err != nil {
			return l, usage(err)
		}
		l.config = config.Values
		maps.Copy(l.proxies, config.Proxies)
	}
	if f.crawls {
		a.warn(l.merged().Warnings())
	}
	return l, nil
}

func (a *App) warn(warnings []string) {
	for _, warning := range warnings {
		a.notice("%s", warning)
	}
}

// supplyPassword completes a --user that has only a name.
func (a *App) supplyPassword(ctx context.Context, values *setup.Values) error {
	user, needed := values.NeedsPassword()
	if !needed {
		return nil
	}
	password := a.Getenv(passwordVariable)
	if password == "" {
		stdin, isFile := a.Stdin.(*os.File)
		if !isFile || terminalWidth(stdin) == 0 {
			return exitWith(exitUsage, "the password of user %q is needed, and crawl files never hold it; set %s, or give --user NAME:PASSWORD", user, passwordVariable)
		}
		// A read that began now would turn the echo off after readPassword had turned it on.
		if err := ctx.Err(); err != nil {
			return err
		}
		fmt.Fprintf(a.Stderr, "Password for %s: ", termtext.Clean(user))
		typed, err := readPassword(ctx, stdin)
		fmt.Fprintln(a.Stderr)
		if err != nil {
			return err
		}
		password = typed
	}
	return values.Set("user", user+":"+password)
}

// readPassword reads a line without echo. If ctx ends first it turns the echo back on, and leaves the read
// to end with the process.
func readPassword(ctx context.Context, terminal *os.File) (string, error) {
	fd := int(terminal.Fd())
	state, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	raw, err := terminal.SyscallConn()
	if err != nil {
		return "", err
	}
	var password []byte
	done := make(chan error, 1)
	go func() {
		var err error
		// The read ends by restoring whatever has its descriptor, so Control keeps other files from getting that.
		closed := raw.Control(func(uintptr) { password, err = term.ReadPassword(fd) })
		done <- errors.Join(closed, err)
	}()
	select {
	case err := <-done:
		return string(password), err
	case <-ctx.Done():
		return "", errors.Join(ctx.Err(), term.Restore(fd, state))
	}
}

// bindNamed adds the crawl settings to a command whose --name is that of what keeps them, not of a crawl.
func bindNamed(cmd *cobra.Command, help string) (*settingFlags, *string) {
	var names []string
	for _, s := range setup.Settings() {
		if s.Name != "name" {
			names = append(names, s.Name)
		}
	}
	return bindSettings(cmd, names...), cmd.Flags().String("name", "", help)
}

// blameName makes a problem with a field one with the --name of bindNamed.
func blameName(err error, field string) error {
	for _, problem := range setup.Problems(err) {
		if problem.Setting == field {
			problem.Setting = "name"
		}
	}
	return err
}

// givenSettings returns what a command's flags and --config say. The user's config is the Manager's to add.
func (a *App) givenSettings(ctx context.Context, flags *settingFlags) (setup.Values, error) {
	l, err := a.readLayers(flags)
	if err != nil {
		return setup.Values{}, err
	}
	values := l.typed.Over(l.config)
	if user, _ := values.NeedsPassword(); user != "none" {
		err = a.supplyPassword(ctx, &values)
	}
	return values, err
}
