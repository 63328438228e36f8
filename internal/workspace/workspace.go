// Package workspace keeps crawls in a data folder. It runs crawl and analysis as one resumable job, and
// opens what is stored.
package workspace

import (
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

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Extension ends the name of each crawl file in the data folder. The rest of the name is the crawl's id.
const Extension = ".crawl"

// LogsSuffix follows the name of a crawl file to name the folder of the logs uploaded for it.
const LogsSuffix = ".logs"

// Workspace is a data folder, which is made when the first crawl is stored in it.
type Workspace struct {
	Dir string
	// CacheDir, unless empty, takes the search indexes of crawls in folders that cannot be written.
	CacheDir string
	// Defaults are the thresholds and mutes that lie under those of every crawl. They are never stored, so
	// that a change in them applies to old crawls too.
	Defaults setup.Values
	// LargeFrom, unless 0, replaces the number of URLs from which a crawl stores its read models.
	LargeFrom int
	// HeavyFrom, unless 0, is the size in bytes from which a smaller crawl stores them too. A server sets it.
	HeavyFrom int64
	// Origin, unless nil, has the crawls, and Dir only copies of some. They are then known by id alone.
	Origin Origin
}

// HistoryDir is where the dates behind the sitemaps are kept.
func (w *Workspace) HistoryDir() string { return filepath.Join(w.Dir, "lastmod") }

// Listing is the contents of a data folder.
type Listing struct {
	// Crawls are the newest first.
	Crawls []report.About `json:"crawls"`
	// Problems holds an error for each crawl file that cannot be read.
	Problems []string `json:"problems"`
}

// IDs returns the ids of the stored crawls without opening any.
func (w *Workspace) IDs() ([]string, error) {
	entries, err := os.ReadDir(w.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the data folder (%w); name another with --data-dir", err)
	}
	var ids []string
	for _, entry := range entries {
		if id, isCrawl := strings.CutSuffix(entry.Name(), Extension); isCrawl {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

// List describes the stored crawls.
func (w *Workspace) List(ctx context.Context) (*Listing, error) {
	ids, err := w.IDs()
	if err != nil {
		return nil, err
	}
	listing := &Listing{Crawls: []report.About{}, Problems: []string{}}
	started := map[string]time.Time{}
	for _, id := range ids {
		path := w.path(id)
		info, err := readInfo(ctx, path)
		if err != nil {
			listing.Problems = append(listing.Problems, err.Error())
			continue
		}
		started[id] = info.Started
		listing.Crawls = append(listing.Crawls, report.Describe(id, path, info, w.InUse(path)))
	}
	slices.SortFunc(listing.Crawls, func(a, b report.About) int {
		return cmp.Or(started[b.ID].Compare(started[a.ID]), cmp.Compare(b.ID, a.ID))
	})
	return listing, ctx.Err()
}

func readInfo(ctx context.Context, path string) (store.Info, error) {
	file, err := store.Open(ctx, path)
	if err != nil {
		return store.Info{}, err
	}
	info, err := file.Info(ctx)
	return info, errors.Join(err, file.Close())
}

func (w *Workspace) path(id string) string { return filepath.Join(w.Dir, id+Extension) }

// id returns the id of a crawl file, or "" for one outside the data folder.
func (w *Workspace) id(path string) string {
	dir, dirErr := os.Stat(filepath.Dir(path))
	own, ownErr := os.Stat(w.Dir)
	if id, isCrawl := strings.CutSuffix(filepath.Base(path), Extension); isCrawl && dirErr == nil && ownErr == nil && os.SameFile(dir, own) {
		return id
	}
	return ""
}

func (w *Workspace) isID(ref string) bool {
	_, err := os.Stat(w.path(ref))
	return err == nil && filepath.Base(ref) == ref
}

// Find returns the file that a path, an id, "latest" or "latest:HOST" names.
func (w *Workspace) Find(ctx context.Context, ref string) (string, error) {
	if host, isLatest := strings.CutPrefix(ref, "latest:"); isLatest {
		return w.latest(ctx, host)
	} else if ref == "latest" {
		return w.latest(ctx, "")
	}
	if w.Origin != nil && filepath.Base(ref) == ref {
		return w.PathOf(ref)
	}
	if w.isID(ref) {
		return w.path(ref), nil
	}
	if _, err := os.Stat(ref); !errors.Is(err, fs.ErrNotExist) {
		return ref, nil
	}
	if strings.Contains(ref, "://") {
		return "", errors.New("a URL is not a stored crawl; give a file, an id from crawlgauge list, or latest")
	}
	return "", fmt.Errorf("there is no crawl or file named %q; crawlgauge list shows the stored crawls", ref)
}

// CrawlsOf describes the stored crawls of a host and its www twin, or all for "", the newest first.
func (w *Workspace) CrawlsOf(ctx context.Context, host string) ([]report.About, error) {
	listing, err := w.List(ctx)
	if err != nil {
		return nil, err
	}
	if parsed, err := weburl.ParseHost(host); err == nil {
		host = parsed
	}
	bare := func(host string) string { return strings.TrimPrefix(host, "www.") }
	return slices.DeleteFunc(listing.Crawls, func(c report.About) bool {
		return host != "" && bare(host) != bare(c.URL.Host()) && bare(host) != bare(c.URL.Hostname())
	}), nil
}

// About describes the crawl in a file.
func (w *Workspace) About(ctx context.Context, path string) (report.About, error) {
	info, err := readInfo(ctx, path)
	return report.Describe(w.id(path), path, info, w.InUse(path)), err
}

func (w *Workspace) latest(ctx context.Context, host string) (string, error) {
	crawls, err := w.CrawlsOf(ctx, host)
	if err != nil {
		return "", err
	}
	if len(crawls) > 0 {
		return crawls[0].File, nil
	}
	if host != "" {
		return "", fmt.Errorf("there is no crawl of %s in %s; crawlgauge list shows the stored crawls", host, w.Dir)
	}
	return "", fmt.Errorf("there is no crawl in %s yet; make one with crawlgauge crawl URL, or give a crawl file's path", w.Dir)
}

// Delete removes a crawl with its search indexes and logs, and returns the file it was in.
func (w *Workspace) Delete(ctx context.Context, ref string) (string, error) {
	path, err := w.Find(ctx, ref)
	if err != nil {
		return "", err
	}
	if err := store.Delete(ctx, path); err != nil {
		return path, err
	}
	if err := w.deleteIndexes(path); err != nil || w.id(path) == "" {
		return path, err
	}
	return path, os.RemoveAll(path + LogsSuffix)
}
