package ui

import (
	"errors"
	"net/http"
)

// Handle turns a function that may fail into a handler that shows the failure as a page.
func (a *App) Handle(handle func(http.ResponseWriter, *http.Request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := limitBody(w, r)
		if err == nil {
			err = handle(w, r)
		}
		if state, ok := errors.AsType[*working](err); ok {
			err = a.showWorking(w, r, state)
		}
		if err != nil && r.Context().Err() == nil {
			a.Fail(w, r, err)
		}
	})
}

// GoTo ends a form's request by sending the browser to a page.
func GoTo(w http.ResponseWriter, r *http.Request, path string) error {
	http.Redirect(w, r, path, http.StatusSeeOther)
	return nil
}
