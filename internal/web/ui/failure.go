package ui

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// Refusal is an error that is the user's to mend. Its text names the cause and the next step.
type Refusal struct {
	Status int
	error
}

// Refuse returns a Refusal.
func Refuse(status int, format string, args ...any) error {
	return &Refusal{status, fmt.Errorf(format, args...)}
}

// Fail shows an error as a page.
func (a *App) Fail(w http.ResponseWriter, r *http.Request, err error) {
	status, text := judge(err)
	p := Page{Title: "That did not work", Status: status, Template: "failure", View: setup.ByLabel(a.withoutPaths(text))}
	switch _, known := errors.AsType[*Refusal](err); {
	case status == http.StatusNotFound:
		p.Title = "Not found"
	case status == http.StatusInternalServerError && !known:
		a.Log(fmt.Errorf("%s %s: %w", r.Method, r.URL.Path, err))
	}
	// The page must not be saved as the download that failed.
	w.Header().Del("Content-Disposition")
	if err := a.shared.Show(w, r, p); err != nil {
		a.Log(err)
	}
}

// judge returns the status and the words for an error.
func judge(err error) (int, string) {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Status, err.Error()
	}
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge, "this form takes at most " + termtext.Bytes(large.Limit) + "; go back and send less"
	}
	if problem, ok := errors.AsType[*setup.Problem](err); ok {
		return http.StatusUnprocessableEntity, problem.Message
	}
	switch _, badQuery := errors.AsType[*store.QueryError](err); {
	case badQuery:
		return http.StatusBadRequest, err.Error()
	case errors.Is(err, workspace.ErrNoCrawl), errors.Is(err, projects.ErrNotFound):
		return http.StatusNotFound, err.Error()
	case errors.Is(err, projects.ErrRefused):
		return http.StatusUnprocessableEntity, err.Error()
	case errors.Is(err, store.ErrBusy), errors.Is(err, projects.ErrConflict):
		return http.StatusConflict, err.Error()
	case errors.Is(err, projects.ErrUnreachable):
		return http.StatusServiceUnavailable, err.Error()
	default:
		return http.StatusInternalServerError, err.Error()
	}
}

// withoutPaths leaves only the names of the data folder's files in a message.
func (a *App) withoutPaths(text string) string {
	dir, err := filepath.Abs(a.Workspace.Dir)
	if err != nil {
		return text
	}
	return strings.ReplaceAll(text, dir+string(filepath.Separator), "")
}
