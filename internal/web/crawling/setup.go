package crawling

import (
	"errors"
	"maps"
	"net/http"
	"strconv"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/form"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// setupView is the form that starts or resumes a crawl.
type setupView struct {
	Form           *form.Form
	Submit, Cancel string
	// Busy is a run of the project that must end first, or nil.
	Busy    *projects.Run
	Credits *projects.Credits
	// Crawled counts the pages that a crawl to resume has paid for already.
	Crawled int
}

func (s *screens) showSetup(w http.ResponseWriter, r *http.Request) error {
	p, f, err := s.setupForm(r)
	if err != nil {
		return err
	}
	return s.showForm(w, r, p, setupPage(), setupView{Form: f, Submit: "Start the crawl"})
}

func (s *screens) start(w http.ResponseWriter, r *http.Request) error {
	p, f, err := s.setupForm(r)
	if err != nil {
		return err
	}
	values, err := f.Read(r)
	if err == nil {
		var run *projects.Run
		if run, err = s.app.Start(r.Context(), projects.Request{Project: p.ID, Values: values, Save: true}); err == nil {
			return ui.GoTo(w, r, runPath(run.ID))
		}
	} else if f.Refuse(err) {
		// All mistakes are shown at once.
		f.Refuse(s.app.Check(r.Context(), p.ID, values))
	}
	page := setupPage()
	if page.Status = refuse(f, err); page.Status == 0 {
		return err
	}
	return s.showForm(w, r, p, page, setupView{Form: f, Submit: "Start the crawl"})
}

func setupPage() ui.Page { return ui.Page{Title: "New crawl"} }

// setupForm returns the project of a request, and a form with its last setup.
func (s *screens) setupForm(r *http.Request) (*projects.Project, *form.Form, error) {
	p, err := s.app.Project(r.Context(), r.PathValue("project"))
	if err != nil {
		return nil, nil, err
	}
	// A name and a comparison belong to one crawl, so they are empty unless that is tried again.
	single := map[string][]string{"previous": r.URL.Query()["previous"]}
	if id, err := strconv.ParseInt(r.URL.Query().Get("again"), 10, 64); err == nil {
		if run, err := s.app.Catalog.Run(r.Context(), id); err == nil && run.Project == p.ID {
			single = projects.Sealed(run.Settings).Settings().Values
		}
	}
	saved := projects.Settings{Values: map[string][]string{}, Secrets: p.Settings.Secrets}
	maps.Copy(saved.Values, p.Settings.Values)
	for _, name := range []string{"name", "previous", "conditional"} {
		saved.Values[name] = single[name]
	}
	if ui.IsOn(r.URL.Query().Get("render")) {
		saved.Values["render"] = []string{"true"}
	}
	f := s.kit.New(saved)
	for _, c := range p.Crawls {
		if c.Figures != nil {
			f.Crawls = append(f.Crawls, form.Choice{Value: c.ID, Text: ui.CrawlLabel(c)})
		}
	}
	return p, f, nil
}

// refuse puts an error on the form and returns the status for it, or 0 if it is not the user's to mend.
func refuse(f *form.Form, err error) int {
	if short, ok := errors.AsType[*projects.CreditError](err); ok {
		err = &setup.Problem{Setting: "max-pages", Message: short.Error()}
	}
	if errors.Is(err, projects.ErrConflict) || errors.Is(err, projects.ErrRefused) {
		f.General = append(f.General, ui.Sentence(err.Error()))
	} else if !f.Refuse(err) {
		return 0
	}
	return http.StatusUnprocessableEntity
}

func (s *screens) showForm(w http.ResponseWriter, r *http.Request, p *projects.Project, page ui.Page, view setupView) (err error) {
	if view.Credits, err = s.app.Credits(r.Context(), 1, 0); err != nil {
		return err
	}
	if p.Run != nil && (p.Run.State == projects.Queued || p.Run.State == projects.Running) {
		view.Busy = p.Run
	}
	view.Cancel = ui.ProjectPath(p.ID)
	page.Trail, page.Scripts, page.Template, page.View = ui.Trail(p), []string{form.Script}, "setup", view
	return s.Show(w, r, page)
}

// Available writes the credits that are free.
func (v setupView) Available() string { return termtext.Number(int(v.Credits.Available)) }
