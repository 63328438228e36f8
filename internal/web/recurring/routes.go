// Package recurring is the screens of schedules.
package recurring

import (
	"embed"
	"fmt"
	"net/http"
	"strconv"
	"sync"

	"github.com/crawlgauge/crawlgauge/internal/web/form"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

//go:embed templates
var templates embed.FS

const script = "recurring.js"

type screens struct {
	*ui.Screens
	app *ui.App
	kit *form.Kit
	// tests holds each schedule's last projects.ScheduleTest by id, for the page that the test leads to.
	tests sync.Map
}

// Routes adds the screens.
func Routes(mux ui.Mux, app *ui.App) {
	s := &screens{Screens: app.Screens(templates), app: app, kit: form.NewKit()}
	mux.Handle("GET /schedules", app.Handle(s.list))
	mux.Handle("GET /schedules/preview", app.Handle(s.preview))
	mux.Handle("GET /schedules/new", app.Handle(s.add))
	mux.Handle("POST /schedules/new", ui.Upload(form.MaxPostBytes, app.Handle(s.add)))
	mux.Handle("GET /schedules/{schedule}", s.one(s.history))
	mux.Handle("GET /schedules/{schedule}/edit", s.one(s.edit))
	mux.Handle("POST /schedules/{schedule}/edit", ui.Upload(form.MaxPostBytes, s.one(s.edit)))
	mux.Handle("POST /schedules/{schedule}/pause", s.one(s.pause(true)))
	mux.Handle("POST /schedules/{schedule}/resume", s.one(s.pause(false)))
	mux.Handle("POST /schedules/{schedule}/run", s.one(s.run))
	mux.Handle("POST /schedules/{schedule}/test", s.one(s.test))
	mux.Handle("POST /schedules/{schedule}/delete", s.one(s.delete))
}

// one handles a route with a schedule's id in it.
func (s *screens) one(handle func(http.ResponseWriter, *http.Request, int64) error) http.Handler {
	return s.app.Handle(func(w http.ResponseWriter, r *http.Request) error {
		id, err := strconv.ParseInt(r.PathValue("schedule"), 10, 64)
		if err != nil {
			return ui.Refuse(http.StatusNotFound, "there is no such schedule")
		}
		return handle(w, r, id)
	})
}

func pathOf(id int64) string { return fmt.Sprint("/schedules/", id) }
