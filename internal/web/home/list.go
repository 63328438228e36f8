package home

import (
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

type listView struct {
	Projects  []summary
	CreditsOn bool
}

func (s screens) listProjects(w http.ResponseWriter, r *http.Request) error {
	list, err := s.Projects(r.Context())
	if err != nil {
		return err
	}
	if list.Total == 0 {
		return s.Show(w, r, ui.Page{Title: "See your site as a search engine does", Template: "welcome", View: newView{},
			Lead: "Give crawlgauge an address. It follows every link, as fast as the site can bear, and tells you what to fix first."})
	}
	view := listView{CreditsOn: s.CreditsOn(r.Context())}
	for i := range list.Items {
		view.Projects = append(view.Projects, summarise(&list.Items[i]))
	}
	return s.Show(w, r, ui.Page{
		Title: "Projects", Actions: []ui.Link{{Text: "New project", Href: "/projects/new"}},
		Scripts: []string{"home.js"}, Template: "projects", View: view,
	})
}
