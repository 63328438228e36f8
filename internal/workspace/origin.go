package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

// ErrNoCrawl says that the data folder has no crawl with an id.
var ErrNoCrawl = errors.New("there is no such crawl")

// Origin is where crawls are kept that other machines write.
type Origin interface {
	// Fetch brings the data folder's copy of a crawl up to date, and removes it if the crawl is gone.
	Fetch(id string) error
	// Running reports whether a crawl is being written there.
	Running(id string) bool
	// SaveSettings replaces a crawl's settings. It fails with store.ErrBusy while the crawl is running.
	SaveSettings(ctx context.Context, id string, settings []byte) error
}

// PathOf returns the file of the crawl with an id, after fetching it from the Origin. Anything else, such as a path,
// is ErrNoCrawl.
func (w *Workspace) PathOf(id string) (string, error) {
	if filepath.Base(id) == id && filepath.IsLocal(id) {
		if w.Origin != nil {
			if err := w.Origin.Fetch(id); err != nil {
				return "", err
			}
		}
		if _, err := os.Stat(w.path(id)); err == nil {
			return filepath.Abs(w.path(id))
		}
	}
	return "", fmt.Errorf("%w: %q", ErrNoCrawl, id)
}

// InUse reports whether the crawl in a file is being written, here or at the Origin.
func (w *Workspace) InUse(path string) bool {
	return store.InUse(path) || w.Origin != nil && w.Origin.Running(w.id(path))
}
