package recurring

import (
	"net/http"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/calendar"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// runsShown bounds the history, unless all of it is asked for.
const runsShown = 50

// scheduleView is a schedule with its times in its own zone, in which it was planned.
type scheduleView struct {
	projects.Schedule
	Next []string
	Last *runView
}

type runView struct {
	projects.ScheduleRun
	When, Tone, Cause string
	PreviousDeleted   bool
}

// Open reports whether the run has not ended.
func (r runView) Open() bool {
	return r.Outcome == projects.ScheduleRunning || r.Outcome == projects.SchedulePaused
}

func newScheduleView(s projects.Schedule) scheduleView {
	v := scheduleView{Schedule: s, Next: spell(s.NextRuns)}
	if s.LastRun != nil {
		v.Last = new(newRunView(*s.LastRun))
	}
	return v
}

func newRunView(r projects.ScheduleRun) runView {
	tone := map[string]string{
		projects.ScheduleDone: "good", projects.ScheduleRunning: "recurring-live", projects.ScheduleFailed: "bad", projects.ScheduleRefused: "bad",
		projects.ScheduleStopped: "fair", projects.SchedulePaused: "fair",
	}[r.Outcome]
	return runView{ScheduleRun: r, When: r.Started.Format(calendar.RunLayout), Tone: tone, Cause: setup.ByLabel(r.Reason)}
}

func spell(runs []time.Time) []string {
	texts := make([]string, len(runs))
	for i, run := range runs {
		texts[i] = run.Format(calendar.RunLayout)
	}
	return texts
}

func (s *screens) list(w http.ResponseWriter, r *http.Request) error {
	list, err := s.app.Schedules(r.Context(), "")
	if err != nil {
		return err
	}
	var views []scheduleView
	for _, schedule := range list.Items {
		views = append(views, newScheduleView(schedule))
	}
	page := ui.Page{Title: "Schedules", Template: "schedules", View: views}
	if len(views) > 0 {
		page.Actions = []ui.Link{{Text: "New schedule", Href: "/schedules/new"}}
	}
	return s.Show(w, r, page)
}

type historyView struct {
	scheduleView
	Runs  []runView
	Total int
	Test  projects.ScheduleTest
}

func (s *screens) history(w http.ResponseWriter, r *http.Request, id int64) error {
	limit := runsShown
	if r.URL.Query().Has("all") {
		limit = 0
	}
	h, err := s.app.ScheduleHistory(r.Context(), id, limit)
	if err != nil {
		return err
	}
	view := historyView{scheduleView: newScheduleView(h.Schedule), Total: h.Runs.Total}
	for _, run := range h.Runs.Items {
		shown := newRunView(run)
		shown.PreviousDeleted = !s.app.HasCrawl(run.Previous)
		view.Runs = append(view.Runs, shown)
	}
	if test, _ := s.tests.Load(id); r.URL.Query().Has("tested") {
		view.Test, _ = test.(projects.ScheduleTest)
	}
	return s.Show(w, r, ui.Page{
		Title: h.Schedule.Name, Lead: h.Schedule.Description, Trail: trail(h.Schedule.Project, h.Schedule.ProjectName),
		Scripts: []string{script}, Template: "schedule", View: view,
	})
}

func trail(project, name string) []ui.Link {
	return []ui.Link{{Text: "Schedules", Href: "/schedules"}, {Text: name, Href: ui.ProjectPath(project)}}
}
