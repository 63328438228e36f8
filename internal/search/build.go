package search

import (
	"cmp"
	"context"
	_ "embed" // for the schema
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
)

//go:embed schema.sql
var schema string

// Progress is told how many of the pages have been indexed. It may be nil.
type Progress func(done, total int)

// Build writes the index of a crawl, as seen through its lens. The file at path is replaced whole or not at all.
func Build(ctx context.Context, c *analyze.Crawl, path string, progress Progress) error {
	return build(ctx, c, path, progress, sorterBytes)
}

func build(ctx context.Context, c *analyze.Crawl, path string, progress Progress, memory int) (err error) {
	defer func() {
		if err != nil {
			err = cmp.Or(ctx.Err(), fmt.Errorf("writing the search index %s: %w", path, err))
		}
	}()
	removeStaleDrafts(path)
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+draftInfix)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	w := &writer{crawl: c, db: connect(draft.Name(), "mode=rw"), anchors: anchors{sorter: newSorter(memory)}, vocabulary: newVocabulary(memory)}
	defer w.anchors.sorter.close()
	defer w.vocabulary.close()
	if err := errors.Join(w.write(ctx, progress), w.db.close(), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	// Whoever may read the crawl may search it.
	if stat, err := os.Stat(c.Path); err == nil {
		_ = os.Chmod(draft.Name(), stat.Mode().Perm()|0o600)
	}
	return os.Rename(draft.Name(), path)
}

const draftInfix = ".draft-"

// removeStaleDrafts removes what killed builds left. A running one writes to its draft far more often.
func removeStaleDrafts(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // Making the draft will report a folder that is amiss.
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), filepath.Base(path)+draftInfix) {
			continue
		}
		if stat, err := entry.Info(); err == nil && time.Since(stat.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}

// writer fills a draft.
type writer struct {
	crawl      *analyze.Crawl
	db         *database
	selection  *selection
	anchors    anchors
	vocabulary *vocabulary
}

func (w *writer) write(ctx context.Context, progress Progress) (err error) {
	// A draft needs no journal. A larger hash than FTS5's own 1 MB leaves it fewer pieces to merge.
	if err := w.db.exec(ctx, fmt.Sprintf(`PRAGMA page_size(8192); PRAGMA journal_mode(OFF); PRAGMA synchronous(OFF); BEGIN;
		PRAGMA application_id = %d; PRAGMA user_version = %d; %s
		INSERT INTO positions (positions, rank) VALUES ('hashsize', 16 << 20)`, applicationID, version, schema)); err != nil {
		return err
	}
	if w.selection, err = choose(ctx, w.crawl); err != nil {
		return err
	}
	if err := w.writeDocuments(ctx, progress); err != nil {
		return err
	}
	if err := w.vocabulary.write(ctx, w.db); err != nil {
		return err
	}
	if err := w.db.exec(ctx, fillSpellings, maxSpellings); err != nil {
		return err
	}
	if err := writeCompounds(ctx, w.db, w.selection.languages); err != nil {
		return err
	}
	s := w.selection
	info, err := json.Marshal(Info{
		Stamp: Stamp(w.crawl), Entry: string(w.crawl.Info.Entry), Pages: len(s.pages), Languages: s.languages, Groups: s.groups,
	})
	if err == nil {
		err = w.db.exec(ctx, "INSERT INTO info VALUES (?)", string(info))
	}
	if err != nil {
		return err
	}
	return w.db.exec(ctx, "COMMIT")
}
