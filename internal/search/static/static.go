// Package static writes a search index as files that need no server, with the JavaScript engine that answers the
// search box from them.
//
// An export is a manifest and seven sorted tables, each cut into parts that are named by their content. A query
// loads the few parts that hold its keys. The engine follows package search step by step, on the same weights.
package static

import (
	"context"
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/box"
)

// Options say where results lead. Without Base, they lead to the URLs that were crawled.
type Options struct {
	// Base replaces the folder of the crawl's first URL in the results' addresses. It is an http or https URL, a
	// path from the root of the host that serves the export, or a path from the export's folder, such as "../".
	Base string
	// Offline is for a copy of the site on a disk: an address that ends in a slash leads to its index.html.
	// Base is "../" unless it is set.
	Offline bool
	// Progress may be nil.
	Progress search.Progress
}

// Summary says what was written.
type Summary struct {
	Dir string `json:"dir"`
	// Script is the file for the site's script tag, and Page a ready search page. Both are in Dir. Page is empty
	// when the folder has an index.html of the user's own, which is kept.
	Script string `json:"script"`
	Page   string `json:"page"`
	Pages  int    `json:"pages"`
	Files  int    `json:"files"`
	Bytes  int64  `json:"bytes"`
	// Removed counts the files of an earlier export that are no longer needed.
	Removed int `json:"removed"`
}

// Export writes an index into a folder, which it makes if need be. It replaces an earlier export there, and
// touches no other file.
func Export(ctx context.Context, index *search.Index, path string, options Options) (Summary, error) {
	// 6,000 postings fill about three parts.
	return export(ctx, index, path, options, limits{sorterMemory: 48 << 20, prefixPostings: 6000})
}

// limits are lowered by tests, so that a small site takes the ways of a large one.
type limits struct{ sorterMemory, prefixPostings int }

// exporter is one export. Its memory grows with the site's vocabulary, not with its text.
type exporter struct {
	index   *search.Index
	options Options
	limits  limits
	folder  *folder
	// root is what Options.Base replaces.
	root string
	// pairs has the places of each two neighbouring words. firsts has, for a word, the piece of each long page in
	// which it first stands.
	pairs, firsts *sorter
	vocabulary    vocabulary
}

func export(ctx context.Context, index *search.Index, path string, options Options, l limits) (Summary, error) {
	if err := options.Check(); err != nil {
		return Summary{}, err
	}
	f, err := openFolder(path)
	if err != nil {
		return Summary{}, err
	}
	info := index.Info()
	e := &exporter{index, options, l, f, rootFolder(info.Entry), newSorter(l.sorterMemory), newSorter(l.sorterMemory), vocabulary{}}
	defer e.pairs.close()
	defer e.firsts.close()
	m := newManifest(info)
	if err = e.writeTables(ctx, m); err == nil {
		err = f.publish(m, box.Script(engine()), box.Page(e.site()))
	}
	if err != nil {
		f.undo()
		return Summary{}, fmt.Errorf("exporting the search to %s: %w", path, err)
	}
	if err := f.sweep(); err != nil {
		return Summary{}, fmt.Errorf("the search is exported, but an earlier export's files remain: %w", err)
	}
	f.summary.Pages = info.Pages
	return f.summary, nil
}

func (e *exporter) writeTables(ctx context.Context, m *manifest) (err error) {
	if m.Texts, err = e.writeTexts(ctx); err != nil {
		return err
	}
	if m.Pairs, err = e.writePairs(ctx); err != nil {
		return err
	}
	if m.Words, m.Postings, err = e.writeWords(ctx); err != nil {
		return err
	}
	if m.Names, err = e.writeNames(ctx); err != nil {
		return err
	}
	if m.Families, err = e.writeFamilies(ctx); err != nil {
		return err
	}
	m.Spellings, err = e.writeSpellings()
	return err
}
