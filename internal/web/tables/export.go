package tables

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// download is a format as the screen offers it.
type download struct {
	format, title, ending string
	// fixed says that it has columns of its own.
	fixed bool
}

func downloads() []download {
	return []download{
		{"csv", "CSV", ".csv", false},
		{"xlsx", "Excel", ".xlsx", false},
		{"jsonl", "JSON Lines", ".jsonl", false},
		{"parquet", "Parquet", ".parquet", false},
		{"screaming-frog", "CSV with Screaming Frog's columns", "-screaming-frog.csv", true},
	}
}

// export streams all rows of a view. It opens the crawl for itself, so that the screens need not wait.
func (s screens) export(w http.ResponseWriter, r *http.Request) error {
	values, all := r.URL.Query(), downloads()
	name := cmp.Or(values.Get("format"), all[0].format)
	at := slices.IndexFunc(all, func(d download) bool { return d.format == name })
	format, err := export.Choose(name, "")
	if err != nil || at < 0 {
		return ui.Refuse(http.StatusBadRequest, "there is no format %q; choose one of %s", name, strings.Join(export.FormatNames(), ", "))
	}
	q, err := store.ParseQuery(r.PathValue("table"), values)
	if err != nil {
		return err
	}
	if _, known := tabOf(q.Table); !known || format.Check(store.From(q.Table)) != nil {
		return ui.Refuse(http.StatusNotFound, "there is no table %q in the format %s", q.Table, name)
	}
	path, err := s.app.Workspace.PathOf(r.PathValue("crawl"))
	if err != nil {
		return err
	}
	c, err := s.app.Workspace.Open(r.Context(), path, workspace.View{Only: values.Get("only")})
	if err != nil {
		return err
	}
	defer func() { _ = c.Close() }() // It was only read.
	t, err := store.TableNamed(q.Table, c.Lens.Extracted...)
	if err != nil {
		return err
	}
	if q.Columns = shownColumns(t, q); all[at].fixed {
		q.Columns = nil
	}
	return s.app.Download(w, r, func(begin ui.Begin) error {
		_, err := format.Table(r.Context(), begin(c.ID+"-"+q.Table+all[at].ending), c.Crawl, q)
		return err
	})
}
