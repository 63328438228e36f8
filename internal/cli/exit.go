package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// The exit codes.
const (
	exitDone     = 0
	exitFailed   = 1
	exitUsage    = 2
	exitGate     = 3
	exitSignaled = 130
)

// exitError is an error with an exit code of its own. With an empty message nothing is printed.
type exitError struct {
	code int
	error
}

func (e *exitError) Unwrap() error { return e.error }

func exitWith(code int, format string, args ...any) error {
	return &exitError{code, fmt.Errorf(format, args...)}
}

// usage marks an error as wrong usage.
func usage(err error) error {
	if err == nil {
		return nil
	}
	return &exitError{exitUsage, err}
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.code
	}
	_, badSetting := errors.AsType[*setup.Problem](err)
	_, badQuery := errors.AsType[*store.QueryError](err)
	if badSetting || badQuery {
		return exitUsage
	}
	return exitFailed
}

// printError writes each line of an error to standard error.
func (a *App) printError(err error) {
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(a.Stderr, "crawlgauge:", termtext.Clean(strings.TrimSuffix(line, "\n")))
	}
}
