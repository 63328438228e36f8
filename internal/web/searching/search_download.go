package searching

import (
	"errors"
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search/static"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

func exportOptions(r *http.Request) static.Options {
	return static.Options{Base: strings.TrimSpace(r.URL.Query().Get("base-url")), Offline: ui.IsOn(r.URL.Query().Get("offline"))}
}

func (s screens) download(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("crawl")
	err := s.Download(w, r, func(begin ui.Begin) error { return s.WriteSearch(r.Context(), id, exportOptions(r), begin) })
	// The screen finds the same fault, and shows it at its field.
	if _, refused := errors.AsType[*setup.Problem](err); refused {
		return ui.GoTo(w, r, ui.Paths{CrawlID: id}.To("/search")+"?"+r.URL.Query().Encode())
	}
	return err
}
