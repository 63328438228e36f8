package web

import (
	"embed"
	"net/http"
	"strings"
	"unicode"

	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

//go:embed templates
var templates embed.FS

// maxLoginBytes is all that a stranger can make the server read.
const maxLoginBytes = 64_000

type loginView struct{ Next, Problem string }

// routes adds logging in and out.
func (d *door) routes(mux ui.Mux, app *ui.App) {
	screens := app.Screens(templates)
	show := func(w http.ResponseWriter, r *http.Request, status int, problem string) error {
		view := loginView{ownAddress(r.FormValue("next")), problem}
		return screens.Show(w, r, ui.Page{Title: "Log in", Bare: true, Status: status, Template: "login", View: view})
	}
	mux.Handle("GET /login", app.Handle(func(w http.ResponseWriter, r *http.Request) error {
		if d.loggedIn(r) {
			return ui.GoTo(w, r, ownAddress(r.FormValue("next")))
		}
		return show(w, r, http.StatusOK, "")
	}))
	mux.Handle("POST /login", ui.Upload(maxLoginBytes, app.Handle(func(w http.ResponseWriter, r *http.Request) error {
		if status, problem := d.try(w, r, "password", r.PostFormValue("password"), d.password); problem != "" {
			return show(w, r, status, problem)
		}
		setSession(w, r, d.sessions.begin(d.now()), int(sessionTime.Seconds()))
		return ui.GoTo(w, r, ownAddress(r.FormValue("next")))
	})))
	mux.Handle("POST /logout", app.Handle(func(w http.ResponseWriter, r *http.Request) error {
		if cookie, err := r.Cookie(cookieName); err == nil {
			d.sessions.end(cookie.Value)
		}
		setSession(w, r, "", -1)
		return ui.GoTo(w, r, "/login")
	}))
}

// setSession sets the cookie. It is Lax, not Strict, so that a link in a notification needs no new login.
func setSession(w http.ResponseWriter, r *http.Request, id string, seconds int) {
	secure := r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(r.Header.Get("Origin"), "https://")
	http.SetCookie(w, &http.Cookie{Name: cookieName, Value: id, Path: "/", MaxAge: seconds, HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode})
}

// ownAddress returns an address if it is within the app, and else the start. Browsers read a backslash as a
// slash and drop tabs and line ends, so those could spell another host.
func ownAddress(address string) string {
	if !strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") || strings.Contains(address, `\`) || strings.ContainsFunc(address, unicode.IsControl) {
		return "/"
	}
	return address
}
