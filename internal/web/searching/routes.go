// Package searching is the screen that searches a crawl's text and offers that search for the site.
package searching

import (
	"embed"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search/static"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

//go:embed templates
var templates embed.FS

type screens struct {
	*ui.App
	*ui.Screens
}

// Routes adds the screens.
func Routes(mux *http.ServeMux, app *ui.App) {
	s := screens{app, app.Screens(templates)}
	mux.Handle("GET /crawls/{crawl}/search", app.Handle(s.show))
	mux.Handle("GET /crawls/{crawl}/search/download", app.Handle(s.download))
}

func exportOptions(r *http.Request) static.Options {
	return static.Options{Base: strings.TrimSpace(r.URL.Query().Get("base")), Offline: r.URL.Query().Has("offline")}
}

func (s screens) download(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("crawl")
	err := s.WriteSearch(r.Context(), id, exportOptions(r), func(name string) io.Writer {
		w.Header().Set("Content-Type", "application/zip")
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		return w
	})
	// The screen finds the same fault, and shows it at its field.
	if _, refused := errors.AsType[*setup.Problem](err); refused {
		return ui.GoTo(w, r, ui.Paths{CrawlID: id}.To("/search")+"?"+r.URL.Query().Encode())
	}
	return err
}
