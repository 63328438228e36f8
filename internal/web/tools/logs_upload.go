package tools

import (
	"errors"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"net/url"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// formatBytes is far more than any log_format directive.
const formatBytes = 16 << 10

func (s screens) showLogs(w http.ResponseWriter, r *http.Request) error {
	return s.showStored(w, r, &entered{}, http.StatusOK)
}

func (s screens) showStored(w http.ResponseWriter, r *http.Request, e *entered, status int) error {
	logs, err := s.Logs(r.PathValue("crawl"))
	if err != nil {
		return err
	}
	return s.showBots(w, r, ui.Page{Template: "logs", View: newBotsView(r, logs, "/logs", e), Status: status})
}

func (s screens) uploadLogs(w http.ResponseWriter, r *http.Request) error {
	e := &entered{values: url.Values{}}
	err := s.receiveLogs(r, e)
	if errors.Is(err, projects.ErrLogsTooLarge) {
		e.problems = map[string]string{"logs": err.Error()}
		return s.showStored(w, r, e, http.StatusRequestEntityTooLarge)
	} else if err == nil {
		return ui.GoTo(w, r, ui.PathsOf(r).To("/bots"))
	} else if err := e.take(err); err != nil {
		return err
	}
	return s.showStored(w, r, e, e.status())
}

func (s screens) receiveLogs(r *http.Request, e *entered) error {
	upload, err := s.BeginLogs(r.PathValue("crawl"))
	if err != nil {
		return err
	}
	defer upload.Discard()
	if r.ContentLength > upload.Room()+formBytes {
		return projects.ErrLogsTooLarge
	}
	parts, err := r.MultipartReader()
	if err != nil {
		return &setup.Problem{Setting: "logs", Message: "no file came; choose one or more access logs"}
	}
	for {
		part, err := parts.NextPart()
		switch {
		case err == io.EOF: //nolint:errorlint // A wrapped one says that the upload broke off.
			_, err := upload.Commit(r.Context(), e.values.Get("log-format"))
			return err
		case err != nil:
		case part.FormName() == "log-format":
			var format []byte
			format, err = io.ReadAll(io.LimitReader(part, formatBytes))
			e.values.Set("log-format", string(format))
		case part.FileName() != "":
			err = upload.Add(part.FileName(), part)
		}
		if err != nil {
			return brokenUpload(err)
		}
	}
}

// brokenUpload blames the sender, unless a limit or the disk ended the upload.
func brokenUpload(err error) error {
	_, long := errors.AsType[*http.MaxBytesError](err)
	if _, disk := errors.AsType[*fs.PathError](err); long || disk || errors.Is(err, projects.ErrLogsTooLarge) {
		return err
	}
	if errors.Is(err, multipart.ErrMessageTooLarge) {
		return ui.Refuse(http.StatusRequestEntityTooLarge, "that is too much to paste; upload it as a file")
	}
	return ui.Refuse(http.StatusBadRequest, "the upload broke off, and nothing was stored; go back and send it again")
}

func (s screens) deleteLog(w http.ResponseWriter, r *http.Request) error {
	// One that is gone already is as the user wants it.
	if err := s.DeleteLog(r.PathValue("crawl"), r.PathValue("log")); err != nil && !errors.Is(err, projects.ErrNoLog) {
		return err
	}
	return ui.GoTo(w, r, ui.PathsOf(r).To("/bots/logs"))
}
