package workspace

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// ViewSettings names the settings that can change after a crawl.
func ViewSettings() []string { return []string{"hide", "group", "group-by", "threshold", "mute"} }

// LensSettings names the settings that SaveLens replaces. Of what is stored only the read models depend on
// them, which the next Open renews.
func LensSettings() []string { return []string{"group", "group-by", "hide"} }

// Build is setup.Build over the defaults, with the checks that need to know the audit and the tables.
func (w *Workspace) Build(values setup.Values, proxies map[string]string) (*setup.Setup, error) {
	s, err := setup.Build(values.Over(w.Defaults), proxies)
	if err != nil {
		return nil, err
	}
	columns := store.Tables()[0].Columns
	for _, e := range s.Extractions {
		for _, added := range store.ExtractedColumns(e.Name) {
			if slices.ContainsFunc(columns, func(c store.Column) bool { return strings.EqualFold(c.Name, added.Name) }) {
				return nil, &setup.Problem{Setting: "extract", Message: fmt.Sprintf("pages has a column %s already; choose another name, such as my_%s", added.Name, e.Name)}
			}
			columns = append(columns, added)
		}
	}
	return s, audit.Validate(s)
}

// SaveLens replaces the URL groups and the output filter of the crawl with an id, without analysing it again.
func (w *Workspace) SaveLens(ctx context.Context, id string, values setup.Values) error {
	path, err := w.PathOf(id)
	if err != nil {
		return err
	}
	return w.changeSettings(ctx, path, func(stored setup.Values) (setup.Values, error) {
		values = values.Only(LensSettings()...).Over(stored.Without(LensSettings()...))
		_, err := w.Build(values, nil)
		return values, err
	})
}

// changeSettings stores what change makes of a crawl's settings. It fails with store.ErrBusy while the crawl is written.
func (w *Workspace) changeSettings(ctx context.Context, path string, change func(setup.Values) (setup.Values, error)) error {
	revise := func(save func(context.Context, []byte) error) error {
		values, _, err := w.Stored(ctx, path)
		if err == nil {
			values, err = change(values)
		}
		if err != nil {
			return err
		}
		return save(ctx, values.Stored())
	}
	if w.Origin == nil {
		return write(ctx, path, func(file *store.File) error { return revise(file.SaveSettings) })
	}
	id := w.id(path)
	if err := revise(func(ctx context.Context, settings []byte) error { return w.Origin.SaveSettings(ctx, id, settings) }); err != nil {
		return err
	}
	return w.Origin.Fetch(id)
}
