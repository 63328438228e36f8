package crawling

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

func runPath(id int64) string { return fmt.Sprint("/runs/", id) }

func runID(r *http.Request) (int64, error) {
	id, err := strconv.ParseInt(r.PathValue("run"), 10, 64)
	if err != nil {
		return 0, ui.Refuse(http.StatusNotFound, "there is no page at this address")
	}
	return id, nil
}

func (s *screens) live(r *http.Request) (*liveView, error) {
	id, err := runID(r)
	if err != nil {
		return nil, err
	}
	run, err := s.app.Run(r.Context(), id)
	if err != nil {
		return nil, err
	}
	return newLiveView(run), nil
}

func (s *screens) showRun(w http.ResponseWriter, r *http.Request) error {
	view, err := s.live(r)
	if err != nil {
		return err
	} else if view.Report != "" {
		return ui.GoTo(w, r, view.Report)
	}
	p, err := s.app.Project(r.Context(), view.Project)
	if err != nil {
		return err
	}
	return s.Show(w, r, ui.Page{
		Title: "Crawl of " + p.Site.Host(), Trail: ui.Trail(p), Scripts: []string{"crawling-live.js"}, Template: "run", View: view,
	})
}

// showLive answers the script that keeps the screen current.
func (s *screens) showLive(w http.ResponseWriter, r *http.Request) error {
	view, err := s.live(r)
	if err != nil {
		return err
	}
	return s.Part(w, "live", view)
}

// steer makes the handler of a button.
func (s *screens) steer(do func(context.Context, int64) (*projects.Run, error)) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		id, err := runID(r)
		if err != nil {
			return err
		}
		run, err := do(r.Context(), id)
		if err == nil {
			return ui.GoTo(w, r, runPath(run.ID))
		}
		// A run that has moved on since the button was drawn says on its screen where it stands. One that is
		// still paused was held back by something else, which the error names.
		if now, readErr := s.app.Run(r.Context(), id); readErr == nil && errors.Is(err, projects.ErrConflict) && now.State != projects.Paused {
			return ui.GoTo(w, r, runPath(id))
		}
		return err
	}
}
