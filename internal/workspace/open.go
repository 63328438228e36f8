package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// View is a way of looking at a stored crawl.
type View struct {
	// Values are laid over the crawl's own. They hold only ViewSettings.
	Values setup.Values
	// Only limits everything to the URL group with this name, unless it is empty.
	Only string
	// Save makes Values the crawl's own.
	Save bool
	// beside is the crawl that this one is opened to be compared with, or nil.
	beside *analyze.Crawl
	// browsing says that it is opened for many screens.
	browsing bool
}

// Crawl is an open crawl.
type Crawl struct {
	*analyze.Crawl
	// Values are its settings, with those of the view.
	Values setup.Values
	// scratch is the folder of a snapshot, or "".
	scratch string
	// asSetUp says that the view changes nothing.
	asSetUp bool
}

// Close closes the crawl.
func (c *Crawl) Close() error {
	return errors.Join(c.File.Close(), os.RemoveAll(c.scratch))
}

// ReportStem returns the name of the crawl's report, without an extension.
func (c *Crawl) ReportStem() string {
	return FileStem(strings.TrimPrefix(c.Info.Entry.Hostname(), "www.")) + c.Info.Started.Format("-audit-2006-01-02")
}

// Open opens a crawl for reading. One that is not analysed is analysed first, in place if possible. A
// snapshot serves when it is being written, cannot be, or is to be judged by other thresholds just this once.
func (w *Workspace) Open(ctx context.Context, ref string, view View) (_ *Crawl, err error) {
	path, err := w.Find(ctx, ref)
	if err != nil {
		return nil, err
	}
	stored, info, err := w.Stored(ctx, path)
	if err != nil {
		return nil, err
	}
	c := &Crawl{Values: view.Values.Over(stored)}
	s, err := w.Build(c.Values, nil)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(c.scratch)
		}
	}()
	readable, running := path, w.InUse(path)
	own, _ := w.Build(stored, nil)
	sameLens := view.Save || own != nil && analyze.LensKey(own) == analyze.LensKey(s)
	switch {
	case view.Save:
		err = w.deriveAt(ctx, path, &c.Values, s, false)
	case info.Analysis == fingerprint(s):
		if sameLens {
			err = w.renewModels(ctx, path, s, view.browsing)
		}
	case own != nil && fingerprint(own) != fingerprint(s):
		readable, err = w.snapshot(ctx, c, path, s)
	default:
		err = w.deriveAt(ctx, path, nil, cmp.Or(own, s), false)
		if unwritable(err) {
			readable, err = w.snapshot(ctx, c, path, s)
		}
	}
	if err != nil {
		return nil, err
	}
	file, err := store.Open(ctx, readable)
	if err != nil {
		return nil, err
	}
	if c.Crawl, err = analyze.OpenBeside(ctx, file, s, view.beside); err == nil && view.Only != "" {
		err = c.LimitTo(ctx, view.Only)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	c.Lens.Spreads = audit.Spreads()
	c.ID, c.Path, c.Running, c.asSetUp = w.id(path), path, running, sameLens && view.Only == ""
	return c, nil
}

// snapshot makes an analysed copy of a crawl and returns its path.
func (w *Workspace) snapshot(ctx context.Context, c *Crawl, path string, s *setup.Setup) (_ string, err error) {
	if c.scratch, err = os.MkdirTemp("", "crawlgauge-"); err != nil {
		return "", err
	}
	copied := filepath.Join(c.scratch, "snapshot"+Extension)
	if err := Copy(ctx, path, copied); err != nil {
		return "", err
	}
	return copied, w.deriveAt(ctx, copied, nil, s, true)
}

// Copy writes the crawl in a file, which may be in use, to a new file.
func Copy(ctx context.Context, path, target string) error {
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s %w", target, store.ErrExists)
	}
	file, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	if err = cmp.Or(file.Snapshot(ctx, target), file.Close()); err != nil {
		_ = os.Remove(target)
	}
	return err
}
