package workspace

import (
	"cmp"
	"context"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// LensSettings names the settings that SaveLens replaces. Of what is stored only the read models depend on
// them, which the next Open renews.
func LensSettings() []string { return []string{"group", "group-by", "hide"} }

// SaveLens replaces the URL groups and the output filter of the crawl with an id, without analysing it again.
func (w *Workspace) SaveLens(ctx context.Context, id string, values setup.Values) error {
	path, err := w.PathOf(id)
	if err != nil {
		return err
	}
	stored, _, err := w.Stored(ctx, path)
	if err != nil {
		return err
	}
	values = values.Only(LensSettings()...).Over(stored.Without(LensSettings()...))
	if _, err := w.Build(values, nil); err != nil {
		return err
	}
	file, err := store.OpenToWrite(ctx, path)
	if err != nil {
		return err
	}
	return cmp.Or(file.SaveSettings(ctx, values.Stored()), file.Close())
}
