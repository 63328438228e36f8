package workspace

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// OpenBeside opens a crawl through the view of another and none of its own, so that the two can be compared.
func (w *Workspace) OpenBeside(ctx context.Context, ref string, other *Crawl) (*Crawl, error) {
	view := View{beside: other.Crawl}
	values := other.Values.Over(w.Defaults)
	for _, s := range setup.Settings() {
		if !slices.Contains(ViewSettings(), s.Name) {
			continue
		}
		texts := values.Get(s.Name)
		if s.Kind == setup.List || len(texts) == 0 {
			texts = append([]string{"none"}, texts...)
		}
		if err := view.Values.Set(s.Name, texts...); err != nil {
			return nil, err
		}
	}
	c, err := w.Open(ctx, beside(other.Path, ref), view)
	if err != nil || other.Lens.Only == 0 {
		return c, err
	}
	group := other.Lens.GroupNames[other.Lens.Only]
	// A group that has no pages in this crawl is no mistake: it is new.
	if !slices.Contains(c.Lens.GroupNames, group) {
		c.Lens.GroupNames = append(c.Lens.GroupNames, group)
	}
	if err := c.LimitTo(ctx, group); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// beside returns the file of the crawl with the id ref that lies next to the one at path, or else ref.
func beside(path, ref string) string {
	neighbour := filepath.Join(filepath.Dir(path), ref+Extension)
	if _, err := os.Stat(neighbour); err == nil && path != "" && ref != "latest" && filepath.Base(ref) == ref {
		return neighbour
	}
	return ref
}

// LacksComparison reports whether a crawl that is open as it is set up should hold its comparison with its
// previous one, and does not.
func (w *Workspace) LacksComparison(ctx context.Context, c, previous *Crawl) (bool, error) {
	if previous == nil || !c.asSetUp || c.scratch+previous.scratch != "" {
		return false, nil
	}
	heavy, err := w.isHeavy(ctx, c.File)
	if err == nil && !heavy {
		heavy, err = w.isHeavy(ctx, previous.File)
	}
	if err != nil || !heavy {
		return false, err
	}
	stored, err := report.ComparisonStored(ctx, previous.Crawl, c.Crawl)
	return !stored, err
}

// StoreComparison has a crawl hold its comparison with its previous one, if it LacksComparison and can be written.
func (w *Workspace) StoreComparison(ctx context.Context, c, previous *Crawl) error {
	if lacks, err := w.LacksComparison(ctx, c, previous); !lacks || err != nil {
		return err
	}
	models, err := report.ComparisonModels(ctx, previous.Crawl, c.Crawl)
	if err != nil {
		return err
	}
	lens, err := c.LensOf(previous.Crawl)
	if err != nil {
		return err
	}
	return unlessUnwritable(write(ctx, c.Path, func(file *store.File) error {
		return file.SaveModels(ctx, analyze.Compared+"*", append(models, lens))
	}))
}

// StoreComparisonAt is StoreComparison for the crawl in a file and the one that ref names. One that does not open is
// left for the reader to tell of.
func (w *Workspace) StoreComparisonAt(ctx context.Context, path, ref string) (err error) {
	c, err := w.Open(ctx, path, View{})
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, c.Close()) }()
	previous, err := w.OpenBeside(ctx, ref, c)
	if err != nil {
		return ctx.Err()
	}
	return cmp.Or(w.StoreComparison(ctx, c, previous), previous.Close())
}
