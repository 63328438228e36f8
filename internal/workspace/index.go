package workspace

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

const (
	// IndexSuffix follows the name of a crawl file to name the folder of its search indexes.
	IndexSuffix    = ".search"
	indexExtension = ".index"
	indexLock      = "lock"
	// keptIndexes bounds the disk that one crawl's views take. Those that were used last stay.
	keptIndexes = 4
	lockRetry   = 50 * time.Millisecond
)

// Index is an open search index of a crawl.
type Index struct {
	*search.Index
	Path string
}

// Discard closes an index that has turned out to be damaged, and removes it so that it is made again.
func (x *Index) Discard() {
	_ = x.Close()
	x.remove()
}

// remove leaves a file that will not go for its next reader to report.
func (x *Index) remove() { _ = os.Remove(x.Path) }

// OpenIndex opens the search index of a crawl as it is being looked at, and builds it first unless there is a
// current one. The index does not need the crawl to stay open. Progress is told only of a build, at first with a
// total of 0.
func (w *Workspace) OpenIndex(ctx context.Context, c *Crawl, progress search.Progress) (*Index, error) {
	folders, name, stamp := w.indexFolders(c.Path), indexName(c), search.Stamp(c.Crawl)
	for _, folder := range folders {
		if x := currentIndex(ctx, filepath.Join(folder, name), stamp); x != nil {
			return x, nil
		}
	}
	if progress != nil {
		progress(0, 0)
	}
	var refusal error
	for _, folder := range folders {
		lock, err := lockIndexes(ctx, folder)
		if err == nil {
			return buildIndex(ctx, c, filepath.Join(folder, name), lock, progress)
		}
		refusal = err
	}
	return nil, cmp.Or(ctx.Err(), fmt.Errorf("there is no place for the search index (%w); copy the crawl to a folder that you may write to", refusal))
}

// UseIndex calls use with the index that OpenIndex gives, and once more with a new one if that is damaged.
func (w *Workspace) UseIndex(ctx context.Context, c *Crawl, progress search.Progress, use func(*search.Index) error) error {
	for again := true; ; again = false {
		x, err := w.OpenIndex(ctx, c, progress)
		if err != nil {
			return err
		}
		if err = use(x.Index); !again || !errors.Is(err, search.ErrDamaged) {
			return cmp.Or(err, x.Close())
		}
		x.Discard()
	}
}

// indexFolders returns where a crawl's indexes may be, the preferred place first.
func (w *Workspace) indexFolders(crawl string) []string {
	folders := []string{crawl + IndexSuffix}
	if whole, err := filepath.Abs(crawl); err == nil && w.CacheDir != "" {
		folders = append(folders, filepath.Join(w.CacheDir, digest(whole)+IndexSuffix))
	}
	return folders
}

func (w *Workspace) deleteIndexes(crawl string) (err error) {
	for _, folder := range w.indexFolders(crawl) {
		// A folder of this name without our lock is someone else's.
		if _, missing := os.Stat(filepath.Join(folder, indexLock)); missing == nil {
			err = errors.Join(err, os.RemoveAll(folder))
		}
	}
	return err
}

// indexName gives each view a file of its own, so that two which are in use do not replace each other.
func indexName(c *Crawl) string {
	var view [][]string
	for _, name := range LensSettings() {
		view = append(view, c.Values.Get(name))
	}
	return digest(fmt.Sprintf("%q %d", view, c.Lens.Only)) + indexExtension
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// currentIndex returns nil unless the file is an index with the stamp.
func currentIndex(ctx context.Context, path, stamp string) *Index {
	x, err := search.Open(ctx, path)
	if err != nil {
		return nil
	}
	if x.Info().Stamp != stamp {
		_ = x.Close()
		return nil
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // It only orders what sweepIndexes removes.
	return &Index{x, path}
}

// lockIndexes waits until no other process builds in a folder. It fails when the folder cannot be written.
func lockIndexes(ctx context.Context, folder string) (*flock.Flock, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(folder, indexLock), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	_, err := lock.TryLockContext(ctx, lockRetry)
	return lock, err
}

// buildIndex releases the lock. The process that held it before may have built this very index.
func buildIndex(ctx context.Context, c *Crawl, path string, lock *flock.Flock, progress search.Progress) (*Index, error) {
	sweepIndexes(path)
	x, err := search.Ensure(ctx, c.Crawl, path, progress)
	_ = lock.Unlock()
	if _, gone := os.Stat(c.Path); errors.Is(gone, os.ErrNotExist) {
		if err == nil {
			_ = x.Close()
		}
		return nil, errors.Join(fmt.Errorf("%w: it was deleted while it was being indexed", ErrNoCrawl), os.RemoveAll(filepath.Dir(path)))
	}
	if err != nil {
		return nil, err
	}
	return &Index{x, path}, nil
}

// sweepIndexes makes room for the index at path, and removes the drafts of builders that were killed. What cannot
// be removed now goes at the next build.
func sweepIndexes(path string) {
	folder := filepath.Dir(path)
	entries, _ := os.ReadDir(folder)
	var others []os.FileInfo
	for _, entry := range entries {
		switch info, err := entry.Info(); {
		case strings.Contains(entry.Name(), indexExtension+".draft-"):
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		case err == nil && filepath.Ext(entry.Name()) == indexExtension && entry.Name() != filepath.Base(path):
			others = append(others, info)
		}
	}
	slices.SortFunc(others, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range others[min(len(others), keptIndexes-1):] {
		_ = os.Remove(filepath.Join(folder, old.Name()))
	}
}
