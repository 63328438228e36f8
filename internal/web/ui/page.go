package ui

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
)

//go:embed templates
var templates embed.FS

// Link is an entry of a menu or trail.
type Link struct {
	Text, Href string
	Current    bool
}

// Menu is a titled group of links beside a screen.
type Menu struct {
	Title string
	Links []Link
}

// Page is a screen.
type Page struct {
	// Title is its heading. Lead, unless empty, is a sentence below that.
	Title, Lead string
	// Trail leads from the start to its parent.
	Trail []Link
	// Actions are buttons beside the heading, of which the first is the main one.
	Actions []Link
	// Report, unless empty, is the address of an HTML report, which a menu beside the actions offers with a title and an author.
	Report string
	Menus  []Menu
	// Crawl is nil except on the screens of one crawl.
	Crawl *CrawlBar
	// Scripts name files of the assets folder.
	Scripts []string
	// Bare makes it a narrow page without the main menu, for those who have not logged in.
	Bare bool
	// Status is 200 unless set.
	Status int
	// Template names the definition that shows View.
	Template string
	View     any
}

// Screens are the templates of one package, together with the shared ones.
type Screens struct {
	app *App
	set *template.Template
}

// Screens parses the files templates/*.html of a package.
func (a *App) Screens(own fs.FS) *Screens {
	set := template.Must(template.New("").Funcs(a.funcs()).ParseFS(htmlreport.Templates(), "templates/figures.html"))
	return &Screens{a, template.Must(template.Must(set.ParseFS(templates, "templates/*.html")).ParseFS(own, "templates/*.html"))}
}

// frame is what the layout shows.
type frame struct {
	Page
	Sections []Link
	Login    bool
	Content  template.HTML
}

// Show answers with a page. Nothing is written if it fails.
func (s *Screens) Show(w http.ResponseWriter, r *http.Request, p Page) error {
	var content bytes.Buffer
	if err := s.set.ExecuteTemplate(&content, p.Template, p.View); err != nil {
		return err
	}
	return s.send(w, max(p.Status, http.StatusOK), "layout",
		frame{Page: p, Sections: s.app.sections(r), Login: s.app.Login, Content: template.HTML(content.String())})
}

// Part answers with one definition and no layout, for a script to put into a page.
func (s *Screens) Part(w http.ResponseWriter, name string, view any) error {
	return s.send(w, http.StatusOK, name, view)
}

func (s *Screens) send(w http.ResponseWriter, status int, name string, view any) error {
	var body bytes.Buffer
	if err := s.set.ExecuteTemplate(&body, name, view); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = body.WriteTo(w) // It fails only when the browser has gone.
	return nil
}
