package tables

import (
	"cmp"
	"context"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// readAhead has what a table's search needs fetched from the disk while the user types, once for each open crawl.
func (s screens) readAhead(c *ui.Crawl, t store.Table) {
	if !s.app.Workspace.IsLarge(c.URLs) {
		return
	}
	path, what := c.Path, "read ahead "+t.Name
	_, _ = workspace.Remember(c.Held, what, func() (bool, error) {
		// Nobody waits for it, and the search tells of any fault.
		_, _ = projects.Soon(context.Background(), s.app.Manager, path, what, 0, func(ctx context.Context) (int, error) {
			file, err := store.Open(ctx, path)
			if err != nil {
				return 0, err
			}
			size, err := file.ReadAhead(ctx, t)
			return size, cmp.Or(err, file.Close())
		})
		return true, nil
	})
}

// Warm has a crawl's links indexed ahead of the first screen that lists some.
func Warm(ctx context.Context, shelf *workspace.Shelf, id string) error {
	return shelf.Read(ctx, id, "", func(h *workspace.Held) error {
		_, err := h.Browse(ctx, store.From("links"), 0, 1)
		return err
	})
}
