package static

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

// Engine is the engine's source, for a page that calls it without the box.
var Engine = engine

// ExportCramped exports as for a huge site: the sorters spill again and again, and most prefixes are merged.
func ExportCramped(ctx context.Context, index *search.Index, path string) (Summary, error) {
	return export(ctx, index, path, Options{}, limits{sorterMemory: 20 << 10, prefixPostings: 0})
}
