package workspace

import (
	"context"
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// analysisVersion rises when a release derives something else from the same facts, be it only a read model. Files
// with another are analysed again when they are opened.
const analysisVersion = 5

// fingerprint is the same for setups under which derive stores the same.
func fingerprint(s *setup.Setup) string {
	return fmt.Sprintf("analysis %d, %s", analysisVersion, audit.Fingerprint(s))
}

// derive fills all derived tables, and returns the crawl that they make. A snapshot is looked at too briefly to be
// worth its models.
func (w *Workspace) derive(ctx context.Context, file *store.File, s *setup.Setup, snapshot bool) (c *analyze.Crawl, err error) {
	if err := file.DropModels(ctx); err != nil {
		return nil, err
	}
	err = audit.Run(ctx, file, func() (_ *analyze.Crawl, err error) {
		if err = analyze.Run(ctx, file, s); err == nil {
			c, err = analyze.Open(ctx, file, s)
		}
		return c, err
	})
	if err != nil {
		return nil, err
	}
	if err := file.IndexTables(ctx, c.Lens.Extracted, func(urls int) bool { return !snapshot && w.IsLarge(urls) }); err != nil {
		return nil, err
	}
	if !snapshot {
		if err := w.storeModels(ctx, file, s); err != nil {
			return nil, err
		}
	}
	c.ID, c.Info.Analysis, c.Lens.Spreads = w.id(file.Path()), fingerprint(s), audit.Spreads()
	return c, file.MarkAnalyzed(ctx, c.Info.Analysis)
}

// deriveAt is derive for the crawl in a file. It first stores the settings, unless they are nil.
func (w *Workspace) deriveAt(ctx context.Context, path string, settings *setup.Values, s *setup.Setup, snapshot bool) error {
	return write(ctx, path, func(file *store.File) error {
		if settings != nil {
			if err := file.SaveSettings(ctx, settings.Stored()); err != nil {
				return err
			}
		}
		_, err := w.derive(ctx, file, s, snapshot)
		return err
	})
}
