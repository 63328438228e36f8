package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// maxWidth keeps paragraphs readable in a wide window, and is the width of output that is no terminal.
const maxWidth = 100

// terminalWidth returns the columns of the terminal behind a stream, or 0 when there is none.
func terminalWidth(stream any) int {
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return maxWidth
}

func (a *App) printer(w io.Writer) *termtext.Printer {
	width := terminalWidth(w)
	if width == 0 {
		return &termtext.Printer{Width: maxWidth}
	}
	return &termtext.Printer{Width: min(width, maxWidth), Colour: a.Getenv("NO_COLOR") == "" && a.Getenv("TERM") != "dumb"}
}

// print prints a command's result: the value as JSON, or what text lays out.
func (a *App) print(value any, text func(*termtext.Printer)) error {
	return a.printTo(a.Stdout, value, text)
}

func (a *App) printTo(w io.Writer, value any, text func(*termtext.Printer)) error {
	if !a.json {
		p := a.printer(w)
		text(p)
		_, err := p.WriteTo(w)
		return err
	}
	// Unlike encoding/json, this writes as it goes, so a list of a million URLs is not held a second time.
	err := json.MarshalWrite(inertJSON{w}, value, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), jsontext.WithIndent("  "))
	if err == nil {
		_, err = io.WriteString(w, "\n")
	}
	return err
}

// listLimit reads a --limit for which 0 is all. Unless it is given, only text is cut.
func listLimit(cmd *cobra.Command, text bool) (int, error) {
	limit, err := cmd.Flags().GetInt("limit")
	switch {
	case limit < 0:
		return 0, exitWith(exitUsage, "--limit is a number from 1, or 0 for all")
	case text && !cmd.Flags().Changed("limit"):
		return summaryListed, nil
	default:
		return limit, err
	}
}

// inertJSON makes JSON safe for a terminal. Each write must end between two tokens.
type inertJSON struct{ to io.Writer }

func (w inertJSON) Write(encoded []byte) (int, error) {
	if _, err := w.to.Write(termtext.JSON(encoded)); err != nil {
		return 0, err
	}
	return len(encoded), nil
}

// notice tells the user something that is no result.
func (a *App) notice(format string, args ...any) {
	if !a.quiet {
		fmt.Fprintln(a.Stderr, termtext.Clean(fmt.Sprintf(format, args...)))
	}
}

// writeOutput writes a product to standard output, or to a file that is replaced only once it is whole.
func (a *App) writeOutput(ctx context.Context, path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return write(a.Stdout)
	}
	if crawl, err := store.Open(ctx, path); err == nil {
		_ = crawl.Close()
		return fmt.Errorf("%s is a crawl file, which is never overwritten; give -o another name", path)
	}
	err := replaceFile(path, write)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w; give -o another place", path, failure.Err)
	}
	return err
}

func replaceFile(path string, write func(io.Writer) error) error {
	draft, mode := "", fs.FileMode(0o666)
	stat, err := os.Stat(path)
	if err == nil {
		mode = stat.Mode().Perm()
	}
	// A device or a pipe is written as it is.
	target := path
	if err != nil || stat.Mode().IsRegular() {
		if linked, err := filepath.EvalSymlinks(path); err == nil {
			path = linked
		}
		draft = fmt.Sprintf("%s.%d.part", path, os.Getpid())
		target = draft
		defer func() { _ = os.Remove(draft) }()
	}
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	if err := write(file); err != nil {
		_ = file.Close()
		return err
	}
	if err := file.Close(); err != nil || draft == "" {
		return err
	}
	return os.Rename(draft, path)
}
