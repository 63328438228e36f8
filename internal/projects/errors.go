package projects

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// The kinds of error, for errors.Is. Bad input is a *setup.Problem, or several joined.
var (
	ErrNotFound = errors.New("not found")
	// ErrConflict says that the thing is in a state that does not allow this now.
	ErrConflict = errors.New("conflict")
	// ErrRefused says that credits, or a secret that cannot be read, stand in the way.
	ErrRefused = errors.New("refused")
	// ErrUnreachable says that a cluster's database or storage is away, so that trying later may help.
	ErrUnreachable = catalog.ErrUnreachable
)

// kindError has a kind, and a message that does not mention it.
type kindError struct {
	kind    error
	message string
}

func (e *kindError) Error() string { return e.message }
func (e *kindError) Unwrap() error { return e.kind }

func failure(kind error, format string, args ...any) error {
	return &kindError{kind, fmt.Sprintf(format, args...)}
}

// CreditError refuses a crawl that there are too few credits for. It is an ErrRefused.
type CreditError struct{ Needed, Available int64 }

func (e *CreditError) Error() string {
	return fmt.Sprintf("too few page credits: the crawl needs %s and %s are available; lower its page limit or grant more",
		termtext.Number(int(e.Needed)), termtext.Number(int(e.Available)))
}

func (e *CreditError) Unwrap() error { return ErrRefused }

// placeless returns an error's message without the data folder, which those who read it may not know.
func (m *Manager) placeless(err error) string { return placeless(m.Workspace, err) }

func placeless(w *workspace.Workspace, err error) string {
	message := err.Error()
	if dir, err := filepath.Abs(w.Dir); err == nil {
		message = strings.ReplaceAll(message, dir+string(filepath.Separator), "")
	}
	return message
}
