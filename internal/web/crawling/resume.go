package crawling

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/form"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// resumable are the settings that the form of a resumed crawl has, besides the secrets it used.
func resumable() []string {
	return []string{"max-pages", "max-level", "max-time", "timeout", "max-parallel", "max-rate"}
}

func (s *screens) showResume(w http.ResponseWriter, r *http.Request) error {
	c, f, err := s.resumeForm(r)
	if err != nil {
		return err
	}
	open, err := s.app.Runs(r.Context(), projects.RunFilter{Crawl: c.ID, Open: true, Limit: 1})
	if err != nil {
		return err
	} else if len(open.Items) > 0 && open.Items[0].State != projects.Paused {
		return ui.GoTo(w, r, runPath(open.Items[0].ID))
	}
	return s.showResumeForm(w, r, c, f, http.StatusOK)
}

func (s *screens) resume(w http.ResponseWriter, r *http.Request) error {
	c, f, err := s.resumeForm(r)
	if err != nil {
		return err
	}
	changes, err := f.Read(r)
	// An emptied field means the default, as it says, and not the crawl's old value.
	for _, setting := range setup.Settings() {
		if err == nil && slices.Contains(resumable(), setting.Name) && changes.Get(setting.Name) == nil && f.Had(setting.Name) {
			err = changes.Set(setting.Name, setting.Default)
		}
	}
	if err == nil {
		var run *projects.Run
		if run, err = s.app.ResumeCrawl(r.Context(), c.ID, changes); err == nil {
			return ui.GoTo(w, r, runPath(run.ID))
		}
	}
	if status := refuse(f, err); status != 0 {
		return s.showResumeForm(w, r, c, f, status)
	}
	return err
}

func (s *screens) resumeForm(r *http.Request) (*projects.Crawl, *form.Form, error) {
	c, err := s.app.Crawl(r.Context(), r.PathValue("crawl"))
	if err != nil {
		return nil, nil, err
	}
	settings, err := s.app.CrawlSettings(r.Context(), c.ID)
	if err != nil {
		return nil, nil, err
	}
	var leftOut []string
	for _, setting := range setup.Settings() {
		if !slices.Contains(resumable(), setting.Name) && !settings.IsSet(setting.Name) {
			leftOut = append(leftOut, setting.Name)
		}
	}
	return c, s.kit.New(settings, leftOut...), nil
}

func (s *screens) showResumeForm(w http.ResponseWriter, r *http.Request, c *projects.Crawl, f *form.Form, status int) error {
	p, err := s.app.Project(r.Context(), c.Project)
	if err != nil {
		return err
	}
	lead := fmt.Sprintf("It has %s, which will not be requested again.", termtext.Count(c.PagesRequested, "page"))
	// The endings at a limit are named as their settings.
	if slices.Contains(resumable(), c.Ending) {
		lead += setup.ByLabel(" It stopped at its --" + c.Ending + ", so raise that or empty it.")
	}
	return s.showForm(w, r, p, ui.Page{Title: "Resume the crawl", Lead: lead, Status: status},
		setupView{Form: f, Submit: "Resume", Crawled: c.PagesRequested})
}
