package recurring

import (
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

func (s *screens) pause(paused bool) func(http.ResponseWriter, *http.Request, int64) error {
	return func(w http.ResponseWriter, r *http.Request, id int64) error {
		if _, err := s.app.PauseSchedule(r.Context(), id, paused); err != nil {
			return err
		}
		return ui.GoTo(w, r, pathOf(id))
	}
}

func (s *screens) run(w http.ResponseWriter, r *http.Request, id int64) error {
	if _, err := s.app.RunScheduleNow(r.Context(), id); err != nil {
		return err
	}
	return ui.GoTo(w, r, pathOf(id))
}

func (s *screens) test(w http.ResponseWriter, r *http.Request, id int64) error {
	test, err := s.app.TestSchedule(r.Context(), id)
	if err != nil {
		return err
	}
	s.tests.Store(id, test)
	return ui.GoTo(w, r, pathOf(id)+"?tested")
}

func (s *screens) delete(w http.ResponseWriter, r *http.Request, id int64) error {
	if err := s.app.DeleteSchedule(r.Context(), id); err != nil {
		return err
	}
	return ui.GoTo(w, r, "/schedules")
}
