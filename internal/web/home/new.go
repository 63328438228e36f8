package home

import (
	"errors"
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// newView is the form of a new project.
type newView struct{ URL, Name, URLProblem, NameProblem string }

func (s screens) newProject(w http.ResponseWriter, r *http.Request) error {
	return s.showNew(w, r, http.StatusOK, newView{})
}

func (s screens) showNew(w http.ResponseWriter, r *http.Request, status int, view newView) error {
	return s.Show(w, r, ui.Page{Title: "New project", Lead: "A project keeps one site's crawls, settings and trends together.",
		Trail: ui.Trail(nil), Status: status, Template: "new", View: view})
}

func (s screens) addProject(w http.ResponseWriter, r *http.Request) error {
	view := newView{URL: r.PostFormValue("url"), Name: r.PostFormValue(projects.NameField)}
	if strings.TrimSpace(view.URL) == "" {
		view.URLProblem = "give the site's address, such as example.com"
		return s.showNew(w, r, http.StatusUnprocessableEntity, view)
	}
	var values setup.Values
	err := values.Set(setup.URLSetting, strings.TrimSpace(view.URL))
	if err == nil {
		var p *projects.Project
		if p, err = s.AddProject(r.Context(), view.Name, values); err == nil {
			return ui.GoTo(w, r, ui.ProjectPath(p.ID)+"/crawl")
		}
	}
	switch problem, bad := errors.AsType[*setup.Problem](err); {
	case bad && problem.Setting == projects.NameField:
		view.NameProblem = problem.Message
	case bad || errors.Is(err, projects.ErrConflict):
		view.URLProblem = setup.ByLabel(err.Error())
	default:
		return err
	}
	return s.showNew(w, r, http.StatusUnprocessableEntity, view)
}
