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
	typed  func() (setup.Values, error)
	config string
}

// bindSettings adds flags for the named settings, or all, and --config.
func bindSettings(cmd *cobra.Command, names ...string) *settingFlags {
	f := &settingFlags{typed: setup.BindFlags(cmd.Flags(), names...)}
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
	if l.typed, err = f.typed(); err != nil {
		return l, usage(err)
	}
	user, err := setup.ReadConfig(filepath.Join(a.ConfigHome, "crawlgauge", "config.toml"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return l, usage(err)
	}
	a.auditDefaults = user.Values.Only("threshold", "mute")
	l.user, l.proxies = user.Values.Without("threshold", "mute"), user.Proxies
	if f.config == "" {
		return l, nil
	}
	config, err := setup.ReadConfig(f.config)
	l.config = config.Values
	maps.Copy(l.proxies, config.Proxies)
	return l, usage(err)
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
		fmt.Fprintf(a.Stderr, "Password for %s: ", termtext.Clean(user))
		typed, err := readPassword(ctx, int(stdin.Fd()))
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
func readPassword(ctx context.Context, fd int) (string, error) {
	state, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	var password []byte
	done := make(chan error, 1)
	go func() {
		var err error
		password, err = term.ReadPassword(fd)
		done <- err
	}()
	select {
	case err := <-done:
		return string(password), err
	case <-ctx.Done():
		return "", errors.Join(ctx.Err(), term.Restore(fd, state))
	}
}
