package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"golang.org/x/term"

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
