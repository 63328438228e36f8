// Package ui is what the screens of the web app share: the layout, the look, and how a handler answers.
package ui

import (
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

// App is what every screen works with.
type App struct {
	*projects.Manager
	// Login says that users log in, and so can log out.
	Login bool
	// Log is told of the errors that are the server's own.
	Log func(error)
	// Warm has a crawl's reports made ready in the background.
	Warm func(crawl string)

	assets *assets
	shared *Screens
}

// NewApp returns the app over a workspace.
func NewApp(m *projects.Manager, login bool, log func(error)) *App {
	a := &App{Manager: m, Login: login, Log: log, Warm: func(string) {}, assets: loadAssets()}
	a.shared = a.Screens(templates)
	return a
}

// Mux takes routes: an http.ServeMux, or the list that pins them.
type Mux interface {
	Handle(pattern string, handler http.Handler)
}
