package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Row is all that has a column about one URL of an analysed crawl.
type Row struct {
	Node
	URL         weburl.URL
	Status      int
	ContentType string
	Redirect    page.ID
	// Bytes is -1 when unknown. FirstByte and Load are -1 without timings.
	Bytes           int64
	FirstByte, Load time.Duration
	// The rest is set when HTML says that it was read as a web page, except for a canonical in a header.
	HTML                         bool
	Title, Description, H1, Lang string
	Canonical                    weburl.URL
	Words                        int
	TextHash                     uint64
}

const selectRows = `SELECT n.id, u.url, n.kind, n.state, coalesce(n.reason, ''), coalesce(n.detail, r.detail, ''),
	coalesce(n.level, -1), coalesce(n.parent, 0), n.via, n.directories, coalesce(n.indexable, -1), n.flags,
	n.inlinks, n.unique_inlinks, n.referrers, coalesce(n.outlinks_internal, -1), coalesce(n.outlinks_external, -1),
	coalesce(n.link_score, -1.0), coalesce(n.final, 0), coalesce(n.hops, 0),
	coalesce(r.status, 0), coalesce(r.content_type, ''), coalesce(r.redirect, 0), coalesce(r.bytes, -1),
	coalesce(r.ttfb_us * 1000, -1), coalesce(r.load_us * 1000, -1),
	coalesce(r.title, ''), coalesce(r.description, ''), coalesce(r.h1, ''), coalesce(r.lang, ''), coalesce(r.canonical, ''),
	coalesce(r.words, -1), coalesce(r.text_hash, 0)
	FROM nodes n JOIN urls u USING (id) LEFT JOIN responses r USING (id)`

// EachRow calls visit with every URL of an analysed crawl, by rising ID.
func (f *File) EachRow(ctx context.Context, visit func(*Row)) error {
	return f.each(ctx, selectRows+" ORDER BY n.id", func(rows *sql.Rows) error {
		row, err := scanRow(rows.Scan)
		if err == nil {
			visit(row)
		}
		return err
	})
}

// Row returns one URL of an analysed crawl.
func (f *File) Row(ctx context.Context, id page.ID) (*Row, error) {
	row, err := scanRow(f.row(ctx, selectRows+" WHERE n.id = ?", id).Scan)
	return row, f.explain(err)
}

func scanRow(scan func(...any) error) (*Row, error) {
	r := &Row{}
	var indexable int
	var hash int64
	err := scan(whole(&r.ID), text(&r.URL), text(&r.Kind), text(&r.State), text(&r.Reason), &r.Detail,
		whole(&r.Level), whole(&r.Parent), whole(&r.Via), whole(&r.Directories), whole(&indexable), whole(&r.Flags),
		whole(&r.Inlinks), whole(&r.UniqueInlinks), whole(&r.Referrers), whole(&r.OutlinksInternal), whole(&r.OutlinksExternal),
		&r.Score, whole(&r.Final), whole(&r.Hops),
		whole(&r.Status), &r.ContentType, whole(&r.Redirect), &r.Bytes, whole(&r.FirstByte), whole(&r.Load),
		&r.Title, &r.Description, &r.H1, &r.Lang, text(&r.Canonical), whole(&r.Words), &hash)
	r.Judged, r.Indexable = indexable >= 0, indexable == 1
	r.HTML, r.Words = r.Words >= 0, max(r.Words, 0)
	r.TextHash = uint64(hash)
	return r, err
}

// database/sql fills a named type by printing the value and parsing it again. These scanners convert it.

type integer interface {
	~int | ~int64 | ~uint8 | ~uint32
}

type wholeScanner[T integer] struct{ into *T }

func whole[T integer](into *T) sql.Scanner { return wholeScanner[T]{into} }

func (s wholeScanner[T]) Scan(value any) error {
	number, ok := value.(int64)
	if !ok {
		return errPacking
	}
	*s.into = T(number)
	return nil
}

type textScanner[T ~string] struct{ into *T }

func text[T ~string](into *T) sql.Scanner { return textScanner[T]{into} }

func (s textScanner[T]) Scan(value any) error {
	words, ok := value.(string)
	if !ok {
		return errPacking
	}
	*s.into = T(words)
	return nil
}
