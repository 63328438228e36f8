package workspace

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// analysisVersion rises when a release derives something else from the same facts. Files with another
// are analysed again when they are opened.
const analysisVersion = 1

// derive fills all derived tables.
func derive(ctx context.Context, file *store.File, s *setup.Setup) error {
	if err := analyze.Run(ctx, file, s); err != nil {
		return err
	}
	return file.MarkAnalyzed(ctx, analysisVersion)
}

// Crawl is an open crawl.
type Crawl struct {
	*analyze.Crawl
	// Values are its stored settings.
	Values setup.Values
	// scratch is the folder of a snapshot, or "".
	scratch string
}

// Close closes the crawl.
func (c *Crawl) Close() error {
	return errors.Join(c.File.Close(), os.RemoveAll(c.scratch))
}

// Open opens a crawl for reading, with the output filter of view laid over its own. One that is not
// analysed is analysed first: in place, or on a snapshot while it is being written or cannot be.
func (w *Workspace) Open(ctx context.Context, ref string, view setup.Values) (_ *Crawl, err error) {
	path, err := w.Find(ctx, ref)
	if err != nil {
		return nil, err
	}
	c := &Crawl{}
	var info store.Info
	if c.Values, info, err = w.Stored(ctx, path); err != nil {
		return nil, err
	}
	s, err := setup.Build(view.Over(c.Values), nil)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(c.scratch)
		}
	}()
	readable, running := path, store.InUse(path)
	if info.Analysis != analysisVersion {
		err = analyse(ctx, path, s)
		if errors.Is(err, store.ErrBusy) || errors.Is(err, store.ErrReadOnly) || errors.Is(err, store.ErrFull) {
			readable, err = c.snapshot(ctx, path, s)
		}
		if err != nil {
			return nil, err
		}
	}
	file, err := store.Open(ctx, readable)
	if err != nil {
		return nil, err
	}
	if c.Crawl, err = analyze.Open(ctx, file, s); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	c.ID, c.Path, c.Running = w.id(path), path, running
	return c, nil
}

func analyse(ctx context.Context, path string, s *setup.Setup) error {
	file, err := store.OpenToWrite(ctx, path)
	if err != nil {
		return err
	}
	if err := derive(ctx, file, s); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}

// snapshot makes an analysed copy of a crawl and returns its path.
func (c *Crawl) snapshot(ctx context.Context, path string, s *setup.Setup) (string, error) {
	file, err := store.Open(ctx, path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	if c.scratch, err = os.MkdirTemp("", "crawlgauge-"); err != nil {
		return "", err
	}
	copied := filepath.Join(c.scratch, "snapshot"+Extension)
	if err := file.Snapshot(ctx, copied); err != nil {
		return "", err
	}
	return copied, analyse(ctx, copied, s)
}
