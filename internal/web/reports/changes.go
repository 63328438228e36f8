package reports

import (
	"errors"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// chooser is the form for the crawl to compare with.
type chooser struct {
	// Action takes the form, and Crawl sets up another crawl.
	Action, Crawl string
	Choices       []choice
	// Chosen says that the crawl names one, and Lost why that is of no use.
	Chosen        bool
	Lost, Problem string
}

type choice struct {
	ID, Label string
	Selected  bool
}

// newChooser offers the project's other crawls. Unless one is chosen, the one before is selected.
func (s screens) newChooser(r *http.Request, c *ui.Crawl) (*chooser, error) {
	own, err := s.app.Crawl(r.Context(), c.CrawlID)
	if err != nil {
		return nil, err
	}
	project, err := s.app.Project(r.Context(), own.Project)
	if err != nil {
		return nil, err
	}
	form := &chooser{Action: c.To("/changes"), Crawl: ui.ProjectPath(project.ID) + "/crawl", Chosen: c.Setup.Previous != ""}
	if c.PreviousError != nil {
		form.Lost = c.PreviousError.Error()
	}
	others, selected := project.Crawls, ""
	if c.Previous != nil {
		selected = c.Previous.ID
		if previous, err := s.app.Crawl(r.Context(), selected); err == nil && previous.Project != project.ID {
			others = append(others, *previous)
		}
	}
	earlier := false
	for _, other := range others {
		if other.ID == own.ID {
			earlier = true
			continue
		}
		if selected == "" && earlier {
			selected = other.ID
		}
		form.Choices = append(form.Choices, choice{other.ID, label(other, earlier), other.ID == selected})
	}
	return form, nil
}

func label(c projects.Crawl, earlier bool) string {
	if !earlier {
		return ui.CrawlLabel(c) + " (later than this one)"
	}
	return ui.CrawlLabel(c)
}

func (s screens) showChanges(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
	return s.changes(w, r, c, "")
}

// changes shows the comparison, or one of its lists. problem is why the form was refused, or empty.
func (s screens) changes(w http.ResponseWriter, r *http.Request, c *ui.Crawl, problem string) error {
	o, err := open(r, c)
	if err != nil {
		return err
	}
	o.Uncompared = nil
	list := r.URL.Query().Get("list")
	screen, found := o.Changes(list)
	if list != "" {
		if !found {
			return ui.GoTo(w, r, c.To("/changes"))
		}
		p := o.page(screen)
		p.Trail = append(p.Trail, ui.Link{Text: "Changes", Href: c.To("/changes")})
		return s.Show(w, r, p)
	}
	if !found {
		screen = htmlreport.Screen{Title: "Changes", Lead: "Compare with another crawl to see what changed. Trends then stand beside the figures on every report."}
	}
	if o.Chooser, err = s.newChooser(r, c); err != nil {
		return err
	}
	o.Chooser.Problem = problem
	p := o.page(screen)
	if problem != "" {
		p.Status = http.StatusUnprocessableEntity
	}
	return s.Show(w, r, p)
}

// choosePrevious does not hold the crawl while that is changed.
func (s screens) choosePrevious(w http.ResponseWriter, r *http.Request) error {
	paths, previous := ui.PathsOf(r), r.PostFormValue("previous")
	if r.PostFormValue("clear") != "" {
		previous = ""
	}
	err := s.app.SetPrevious(r.Context(), paths.CrawlID, previous)
	problem, refused := errors.AsType[*setup.Problem](err)
	switch {
	case err == nil:
		return ui.GoTo(w, r, paths.To("/changes"))
	case errors.Is(err, projects.ErrNotFound):
		problem = &setup.Problem{Message: "that crawl is no longer there; choose another"}
	case !refused:
		return err
	}
	return s.app.WithCrawl(w, r, func(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
		return s.changes(w, r, c, problem.Message)
	})
}
