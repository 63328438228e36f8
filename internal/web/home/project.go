package home

import (
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// shownCrawls are listed until all are asked for.
const shownCrawls = 20

type projectView struct {
	summary
	Runs      []projects.Run
	Listed    []projects.Crawl
	Schedules []projects.Schedule
}

func (s screens) showProject(w http.ResponseWriter, r *http.Request) error {
	p, err := s.Project(r.Context(), r.PathValue("project"))
	if err != nil {
		return err
	}
	open, err := s.Runs(r.Context(), projects.RunFilter{Project: p.ID, Open: true})
	if err != nil {
		return err
	}
	schedules, err := s.Schedules(r.Context(), p.ID)
	if err != nil {
		return err
	}
	view := projectView{summary: summarise(p), Runs: open.Items, Listed: p.Crawls, Schedules: schedules.Items}
	if p.Run != nil && p.Run.State == projects.Failed {
		view.Runs = append(view.Runs, *p.Run)
	}
	if !r.URL.Query().Has("all") {
		view.Listed = p.Crawls[:min(len(p.Crawls), shownCrawls)]
	}
	if view.Latest != nil {
		s.Warm(view.Latest.ID)
	}
	return s.Show(w, r, ui.Page{
		Title: p.Name, Lead: p.Site.Display(), Trail: ui.Trail(nil), Scripts: []string{"home.js"}, Template: "project", View: view,
		Actions: []ui.Link{{Text: "New crawl", Href: ui.ProjectPath(p.ID) + "/crawl"}, {Text: "Settings", Href: ui.ProjectPath(p.ID) + "/settings"}},
	})
}

func (s screens) deleteProject(w http.ResponseWriter, r *http.Request) error {
	if err := s.DeleteProject(r.Context(), r.PathValue("project")); err != nil {
		return err
	}
	return ui.GoTo(w, r, "/")
}

func (s screens) goToProject(w http.ResponseWriter, r *http.Request) error {
	c, err := s.Crawl(r.Context(), r.PathValue("crawl"))
	if err != nil {
		return err
	}
	return ui.GoTo(w, r, ui.ProjectPath(c.Project))
}

func (s screens) deleteCrawl(w http.ResponseWriter, r *http.Request) error {
	c, err := s.Crawl(r.Context(), r.PathValue("crawl"))
	if err != nil {
		return err
	}
	if err := s.DeleteCrawl(r.Context(), c.ID); err != nil {
		return err
	}
	return ui.GoTo(w, r, ui.ProjectPath(c.Project))
}
