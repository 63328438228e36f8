package reports

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// reading returns what all report screens of a crawl are made from. Only the first call takes time.
func reading(ctx context.Context, h *workspace.Held) (*htmlreport.Reading, error) {
	return workspace.Remember(h, "reports", func() (*htmlreport.Reading, error) {
		return htmlreport.Read(ctx, h.Crawl.Crawl, previousOf(h))
	})
}

func previousOf(h *workspace.Held) *analyze.Crawl {
	if h.Previous == nil {
		return nil
	}
	return h.Previous.Crawl
}

// prepare reads a crawl, after it has stored a comparison that it lacks.
func prepare(w *workspace.Workspace) func(context.Context, *workspace.Held) error {
	return func(ctx context.Context, h *workspace.Held) error {
		_, err := workspace.Remember(h, "comparison stored", func() (bool, error) { return true, w.StoreComparison(ctx, h.Crawl, h.Previous) })
		if err == nil {
			_, err = reading(ctx, h)
		}
		return err
	}
}

// Warm reads a crawl ahead of its first screen.
func Warm(ctx context.Context, shelf *workspace.Shelf, id string) error {
	return shelf.Read(ctx, id, "", func(h *workspace.Held) error { return prepare(shelf.Workspace)(ctx, h) })
}

// addresses lead from a report to the other screens of its crawl.
type addresses struct{ ui.Paths }

func (a addresses) ToRows(q store.Query) string { return a.To("/tables/"+q.Table, q.Pairs()...) }

func (a addresses) ToCheck(id string) string { return a.To("/findings/" + id) }

func (a addresses) ToChanges(list string) string { return a.To("/changes", "list", list) }
