package home

import (
	"errors"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/web/form"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

type settingsView struct {
	Project           *projects.Project
	Name, NameProblem string
	Form              *form.Form
	Saved             bool
}

func (s screens) loadSettings(r *http.Request) (*settingsView, error) {
	p, err := s.Project(r.Context(), r.PathValue("project"))
	if err != nil {
		return nil, err
	}
	return &settingsView{Project: p, Name: p.Name, Form: s.kit.New(p.Settings, "previous", "conditional", "name")}, nil
}

func (s screens) showSettings(w http.ResponseWriter, r *http.Request) error {
	view, err := s.loadSettings(r)
	if err != nil {
		return err
	}
	view.Saved = r.URL.Query().Has("saved")
	return s.settings(w, r, http.StatusOK, view)
}

func (s screens) settings(w http.ResponseWriter, r *http.Request, status int, view *settingsView) error {
	return s.Show(w, r, ui.Page{Title: "Settings", Lead: "Each new crawl of the project starts from these.",
		Trail: ui.Trail(view.Project), Scripts: []string{form.Script}, Status: status, Template: "project-settings", View: view})
}

func (s screens) saveSettings(w http.ResponseWriter, r *http.Request) error {
	view, err := s.loadSettings(r)
	if err != nil {
		return err
	}
	values, err := view.Form.Read(r)
	view.Name = r.PostForm.Get(projects.NameField)
	if err == nil {
		_, err = s.SaveSettings(r.Context(), view.Project.ID, values)
	}
	if err == nil {
		_, err = s.RenameProject(r.Context(), view.Project.ID, view.Name)
	}
	if err == nil {
		return ui.GoTo(w, r, ui.ProjectPath(view.Project.ID)+"/settings?saved")
	}
	if problem, bad := errors.AsType[*setup.Problem](err); bad && problem.Setting == projects.NameField {
		view.NameProblem = problem.Message
	} else if !view.Form.Refuse(err) {
		return err
	}
	return s.settings(w, r, http.StatusUnprocessableEntity, view)
}
