package cluster

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

const (
	// labelSuffix follows a copy's name to name the file that says what it is a copy of. Its time is that of the last use.
	labelSuffix = ".from"
	// copyLife is how long a copy outlasts its last use.
	copyLife = 7 * 24 * time.Hour
	// logGrace spares a log that is still being received or uploaded.
	logGrace  = time.Hour
	lockRetry = 20 * time.Millisecond
	// fileClockTick is the most by which a file system dates a change too early.
	fileClockTick = 2 * time.Second
)

// Copies is a folder of local copies of a cluster's crawls, and the workspace.Origin of that folder. Several processes
// may share it. A reader may store an analysis in a copy, so it is known by its label and not by its bytes.
type Copies struct {
	Dir string

	cluster *Cluster
	// life bounds the fetches. One does not end with the request that began it.
	life context.Context
}

// Copies returns this machine's copies, or those in dir unless that is "".
func (c *Cluster) Copies(life context.Context, dir string) *Copies {
	return &Copies{cmp.Or(dir, filepath.Join(c.dir, "copies")), c, life}
}

func (c *Copies) path(id string) string { return filepath.Join(c.Dir, id+workspace.Extension) }

// Label is the same for two snapshots of which a copy holds the same.
func Label(s catalog.Snapshot) string { return fmt.Sprint(s.File.Key, " ", s.Revision) }

// labelOf returns "" for a crawl without a copy.
func (c *Copies) labelOf(id string) string {
	label, _ := os.ReadFile(c.path(id) + labelSuffix)
	if _, err := os.Stat(c.path(id)); err != nil {
		return ""
	}
	return string(label)
}

// Has reports whether there is a copy of just that snapshot.
func (c *Copies) Has(s catalog.Snapshot) bool { return c.labelOf(s.Crawl) == Label(s) }

// Fetch implements workspace.Origin.
func (c *Copies) Fetch(id string) error {
	s, err := c.cluster.Catalog.Snapshot(c.life, id)
	switch {
	case errors.Is(err, catalog.ErrNoRow):
		c.Discard(id)
		return fmt.Errorf("%w: %q", workspace.ErrNoCrawl, id)
	case err != nil:
		return err
	case c.Has(s) && c.sound(id):
		_ = os.Chtimes(c.path(id)+labelSuffix, time.Time{}, time.Now()) // At worst it is fetched again.
		return nil
	}
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return unwritable(err)
	}
	lock := flock.New(c.path(id) + labelSuffix + "-lock")
	if _, err := lock.TryLockContext(c.life, lockRetry); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	return c.refresh(id)
}

// sound looks at a copy that has changed since its last use. A damaged one loses its label, and so is fetched again.
func (c *Copies) sound(id string) bool {
	path := c.path(id)
	changed, changedErr := os.Stat(path)
	used, usedErr := os.Stat(path + labelSuffix)
	if changedErr != nil || usedErr != nil || used.ModTime().Sub(changed.ModTime()) > fileClockTick {
		return true
	}
	file, err := store.Open(c.life, path)
	if err == nil {
		_ = file.Close() // It was only read.
	} else if errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrNotCrawl) {
		return os.Remove(path+labelSuffix) != nil
	}
	return true
}

// refresh makes a copy that of the newest snapshot. The caller holds its lock.
func (c *Copies) refresh(id string) error {
	var failed catalog.File
	for failure := error(nil); ; {
		s, err := c.cluster.Catalog.Snapshot(c.life, id)
		switch {
		case errors.Is(err, catalog.ErrNoRow):
			return fmt.Errorf("%w: %q", workspace.ErrNoCrawl, id)
		case err != nil || c.Has(s):
			return err
		case s.File == failed:
			return failure
		}
		// A later snapshot may take this one's place while it is being read.
		if failed, failure = s.File, c.copy(s); failure == nil {
			return nil
		}
	}
}

func (c *Copies) copy(s catalog.Snapshot) error {
	path := c.path(s.Crawl)
	settings, err := c.cluster.Catalog.SnapshotSettings(c.life, s.Crawl)
	if err == nil && !strings.HasPrefix(c.labelOf(s.Crawl), s.File.Key+" ") {
		err = c.cluster.download(c.life, s.File, path, func(draft, path string) error {
			_ = os.Remove(path + labelSuffix)
			return c.whenFree(func() error { return store.Replace(path, draft) })
		})
	}
	if err == nil {
		err = c.whenFree(func() error { return saveSettings(c.life, path, settings) })
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path+labelSuffix, []byte(Label(s)), 0o600)
}

// whenFree waits for a reader that is analysing a copy.
func (c *Copies) whenFree(try func() error) error {
	for {
		if err := try(); !errors.Is(err, store.ErrBusy) || !Pause(c.life, lockRetry) {
			return err
		}
	}
}

func saveSettings(ctx context.Context, path string, settings []byte) error {
	file, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	info, err := file.Info(ctx)
	if err = cmp.Or(err, file.Close()); err != nil || bytes.Equal(info.Settings, settings) {
		return err
	}
	if file, err = store.OpenToWrite(ctx, path); err != nil {
		return err
	}
	return cmp.Or(file.SaveSettings(ctx, settings), file.Close())
}

// Running implements workspace.Origin.
func (c *Copies) Running(id string) bool {
	s, err := c.cluster.Catalog.Snapshot(c.life, id)
	return err == nil && s.Running
}

// SaveSettings implements workspace.Origin.
func (c *Copies) SaveSettings(ctx context.Context, id string, settings []byte) error {
	return c.cluster.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
		if s, err := tx.Snapshot(ctx, id); err == nil && s.Running {
			return fmt.Errorf("%s %w", id, store.ErrBusy)
		}
		return tx.PutSnapshotSettings(ctx, id, settings)
	})
}

// Discard removes a copy with all that lies beside it. What is in use goes another time.
func (c *Copies) Discard(id string) {
	path := c.path(id)
	if _, err := (&workspace.Workspace{Dir: c.Dir}).Delete(c.life, path); err == nil {
		_, _ = os.Remove(path+labelSuffix), os.Remove(path+labelSuffix+"-lock")
	}
}

// Sweep removes the copies of deleted crawls and logs, those that nobody has read for a week, and abandoned downloads.
func (c *Copies) Sweep() error {
	// A crawl that is fetched after this listing is left alone.
	entries, err := os.ReadDir(c.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	snapshots, err := c.cluster.Catalog.Snapshots(c.life)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(c.Dir, entry.Name())
		id, isCopy := strings.CutSuffix(entry.Name(), workspace.Extension)
		if _, exists := snapshots[id]; isCopy && (!exists || older(path+labelSuffix, copyLife)) {
			c.Discard(id)
		} else if strings.HasSuffix(path, draftSuffix) && older(path, uploadHold) {
			_ = os.Remove(path)
		} else if id, ok := strings.CutSuffix(entry.Name(), workspace.Extension+workspace.LogsSuffix); ok {
			if err := c.sweepLogs(id, path); err != nil {
				return err
			}
		}
	}
	return nil
}

// sweepLogs removes the logs that have been deleted on another server, since they hold visitors' addresses.
func (c *Copies) sweepLogs(id, dir string) error {
	entries, _ := os.ReadDir(dir) // It may have gone with its copy.
	kept, err := c.cluster.Catalog.Files(c.life, id, catalog.LogFiles)
	for _, entry := range entries {
		isKept := func(f catalog.File) bool { return f.Name == catalog.LogFiles+entry.Name() }
		if path := filepath.Join(dir, entry.Name()); err == nil && !slices.ContainsFunc(kept, isKept) && older(path, logGrace) {
			_ = os.Remove(path)
		}
	}
	return err
}

func older(path string, age time.Duration) bool {
	stat, err := os.Stat(path)
	return err == nil && time.Since(stat.ModTime()) > age
}
