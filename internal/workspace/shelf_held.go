package workspace

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// snapshotLife is how long one snapshot stands for a crawl that is being written. Taking one means copying
// and analysing all of it, which is too much for every screen. A large crawl gets none.
const snapshotLife = 30 * time.Second

// Why a crawl on a shelf is not compared with the one that it names. They name no path.
var (
	ErrPreviousDeleted = errors.New("the crawl that it was compared with has been deleted")
	ErrPreviousOutside = errors.New("the crawl that it was compared with lies outside the data folder")
	ErrPreviousDamaged = errors.New("the crawl that it was compared with does not open")
	ErrPreviousRunning = errors.New("the crawl that it was compared with is being written")
)

// Held is a crawl on a shelf, for the time of one Read.
type Held struct {
	*Crawl
	// Previous is the crawl that it is compared with, or nil. PreviousError says why that did not open.
	Previous      *Crawl
	PreviousError error

	memory map[string]any
	files  []fileState
	since  time.Time
}

// Remember returns what compute gave for a key when the crawl was last read as it is now. The caller must
// not change it.
func Remember[T any](h *Held, key string, compute func() (T, error)) (T, error) {
	if known, ok := h.memory[key].(T); ok {
		return known, nil
	}
	value, err := compute()
	if err == nil {
		h.memory[key] = value
	}
	return value, err
}

// fileState is how a crawl's file was when it was opened. info is nil for one that was not there.
type fileState struct {
	path    string
	info    os.FileInfo
	running bool
}

func stateOf(path string, running bool) fileState {
	info, _ := os.Stat(path) // Opening it has told of any fault.
	return fileState{path, info, running}
}

func (h *Held) outdated(w *Workspace, now time.Time) bool {
	if h.Previous != nil && w.Origin != nil {
		_, _ = w.PathOf(h.Previous.ID) // What it does to the copy shows below.
	}
	return slices.ContainsFunc(h.files, func(then fileState) bool {
		if then.running {
			return now.Sub(h.since) >= snapshotLife || !w.InUse(then.path)
		}
		info := stateOf(then.path, false).info
		if info == nil || then.info == nil {
			return (info == nil) != (then.info == nil)
		}
		return !os.SameFile(info, then.info) || !info.ModTime().Equal(then.info.ModTime()) || info.Size() != then.info.Size()
	})
}

func (w *Workspace) hold(ctx context.Context, path, only string) (*Held, error) {
	c, err := w.OpenSettled(ctx, path, View{Only: only, browsing: true})
	if err != nil {
		return nil, err
	}
	h := &Held{Crawl: c, memory: map[string]any{}, files: []fileState{stateOf(path, c.Running)}}
	if c.Setup.Previous != "" {
		h.PreviousError = w.holdPrevious(ctx, h)
	}
	if ctx.Err() != nil {
		h.close()
		return nil, ctx.Err()
	}
	return h, nil
}

// holdPrevious opens nothing outside the data folder, whatever a crawl file says. A path that leads nowhere
// is taken by its last part, since the folder may have moved.
func (w *Workspace) holdPrevious(ctx context.Context, h *Held) error {
	ref := h.Setup.Previous
	if _, err := os.Stat(ref); err == nil && filepath.Base(ref) != ref && w.id(ref) == "" {
		return ErrPreviousOutside
	}
	id := strings.TrimSuffix(filepath.Base(ref), Extension)
	path, err := w.PathOf(id)
	if errors.Is(err, ErrNoCrawl) {
		h.files = append(h.files, fileState{path: w.path(id)})
		return ErrPreviousDeleted
	} else if err != nil {
		// Marked so, it is tried again at the next reading.
		h.files = append(h.files, fileState{path: w.path(id), running: true})
		return ErrPreviousDamaged
	}
	if errors.Is(w.checkSettled(ctx, path), ErrUnsettled) {
		h.files = append(h.files, stateOf(path, true))
		return ErrPreviousRunning
	}
	h.Previous, err = w.OpenBeside(ctx, path, h.Crawl)
	if h.files = append(h.files, stateOf(path, err == nil && h.Previous.Running)); err != nil {
		return ErrPreviousDamaged
	}
	return nil
}

func (h *Held) close() {
	// They were only read.
	_ = h.Close()
	if h.Previous != nil {
		_ = h.Previous.Close()
	}
}
