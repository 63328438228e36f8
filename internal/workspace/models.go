package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// largeURLs is the size from which reading all rows takes longer than a screen may.
const largeURLs = 30_000

// HeavyBytes is the size from which a crawl of fewer URLs may have too many links or findings for a screen to read.
// Storing its models would add much to the time of so short a crawl, so only a server does.
const HeavyBytes = 2 << 20

// ErrUnsettled says that a crawl is being written, and is too large to be copied for a look meanwhile.
var ErrUnsettled = fmt.Errorf("the crawl is too large to be read while it %w", store.ErrBusy)

// makers work out all that is stored with a large crawl, in shared passes over its rows.
func makers() []analyze.Maker {
	return slices.Concat([]analyze.Maker{analyze.KeepLens}, report.Makers(), htmlreport.Makers())
}

// IsLarge reports whether a crawl of so many URLs always stores its read models.
func (w *Workspace) IsLarge(urls int) bool { return urls >= cmp.Or(w.LargeFrom, largeURLs) }

// isHeavy reports whether this workspace stores the read models of a crawl.
func (w *Workspace) isHeavy(ctx context.Context, file *store.File) (bool, error) {
	if urls, err := file.CountURLs(ctx); err != nil || w.IsLarge(urls) || w.HeavyFrom == 0 {
		return w.IsLarge(urls), err
	}
	size, err := file.Size(ctx)
	return size >= w.HeavyFrom, err
}

// isPrepared reports whether a file holds its table index, and the models of a setup's lens.
func isPrepared(ctx context.Context, file *store.File, info store.Info, s *setup.Setup) (bool, error) {
	if indexed, err := file.Indexed(ctx); err != nil || !indexed {
		return false, err
	}
	return analyze.HasModels(ctx, file, info, s)
}

// storeModels replaces the models of an audited crawl by those of a setup's lens, if it is heavy. It adds the table
// index if that is missing.
func (w *Workspace) storeModels(ctx context.Context, file *store.File, s *setup.Setup) error {
	if heavy, err := w.isHeavy(ctx, file); err != nil || !heavy {
		return err
	}
	c, err := analyze.Open(ctx, file, s)
	if err != nil {
		return err
	}
	indexed, err := file.Indexed(ctx)
	if err == nil && !indexed {
		err = file.IndexTables(ctx, c.Lens.Extracted, func(int) bool { return true })
	}
	if err != nil {
		return err
	}
	// The file may be marked as analysed only after this.
	c.Info.Analysis, c.Lens.Spreads = fingerprint(s), audit.Spreads()
	models, err := c.MakeModels(ctx, makers()...)
	if err != nil {
		return err
	}
	return file.SaveModels(ctx, "*", models)
}

// Readiness says what it takes to open a crawl as it is set up.
type Readiness struct {
	About report.About
	// Heavy says that its models are stored, as those of every Large one are.
	Large, Heavy bool
	// Unprepared says that it is heavy, and that its analysis or its models must be made first.
	Unprepared bool
	// Analysed says of a heavy one that its analysis is current.
	Analysed bool
}

// Readiness looks at a crawl without opening it.
func (w *Workspace) Readiness(ctx context.Context, path string) (r Readiness, err error) {
	file, err := store.Open(ctx, path)
	if err != nil {
		return r, err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	info, err := file.Info(ctx)
	if err != nil {
		return r, err
	}
	urls, err := file.CountURLs(ctx)
	r = Readiness{About: report.Describe(w.id(path), path, info, w.InUse(path)), Large: w.IsLarge(urls)}
	if err == nil {
		r.Heavy, err = w.isHeavy(ctx, file)
	}
	if err != nil || !r.Heavy {
		return r, err
	}
	values, err := setup.FromStored(info.Settings)
	if err != nil {
		return r, err
	}
	s, err := w.Build(values, nil)
	if err != nil {
		return r, err
	}
	has, err := isPrepared(ctx, file, info, s)
	r.Analysed = info.Analysis == fingerprint(s)
	r.Unprepared = !has || !r.Analysed
	return r, err
}

// renewModels makes the models that an analysed crawl lacks, as when its own lens has changed. Unless it is large, that
// is worth it only for browsing. They are left for the reader to compute when the file cannot be written now.
func (w *Workspace) renewModels(ctx context.Context, path string, s *setup.Setup, browsing bool) error {
	if r, err := w.Readiness(ctx, path); err != nil || !r.Unprepared || !r.Large && !browsing {
		return err
	}
	return unlessUnwritable(write(ctx, path, func(file *store.File) error {
		// Another process may have resumed it, or made them, before the lock was taken.
		info, err := file.Info(ctx)
		if err != nil || info.Analysis != fingerprint(s) {
			return err
		}
		if has, err := isPrepared(ctx, file, info, s); has || err != nil {
			return err
		}
		return w.storeModels(ctx, file, s)
	}))
}

// OpenSettled is Open for a server, which does not copy a large crawl that is being written: that is ErrUnsettled.
func (w *Workspace) OpenSettled(ctx context.Context, path string, view View) (*Crawl, error) {
	if err := w.checkSettled(ctx, path); err != nil {
		return nil, err
	}
	return w.Open(ctx, path, view)
}

func (w *Workspace) checkSettled(ctx context.Context, path string) error {
	if !w.InUse(path) {
		return nil
	}
	r, err := w.Readiness(ctx, path)
	if err == nil && r.Large && r.Unprepared {
		return ErrUnsettled
	}
	return err
}
