package store

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// layout says how a table is indexed. Its rows are stored in its own order.
type layout struct {
	Table
	// key is the SQL for a row's rowid, and id for the ID of its URL. A table without key is read in one pass.
	key, id string
	// sorted names the columns of the table's order.
	sorted []string
	// hidden columns are only in the index.
	hidden []Column
}

func layouts(extracted []string) []layout {
	byURL := []string{"url"}
	return []layout{
		{pagesTable(extracted), "n.id", "n.id", []string{"level", "url"}, []Column{barredColumn()}},
		{everyURLTable(), "n.id", "n.id", byURL, nil},
		{findingsTable(), "f.rowid", "f.id", []string{"#rank", "check", "url"}, []Column{{Name: "#rank", Type: Integer, sql: severityRank}}},
		{sitemapURLsTable(), "l.rowid", "l.id", []string{"sitemap", "line", "url"}, nil},
		{duplicatesTable(), "f.rowid", "f.id", []string{"check", "first_url", "url"}, nil},
		{resourcesTable(), "n.id", "n.id", byURL, nil},
		{externalTable(), "n.id", "n.id", byURL, nil},
		{redirectsTable(), "n.id", "n.id", byURL, nil},
		{parameterUsesTable(), "", "n.id", []string{"name", "url"}, nil},
	}
}

// IndexTables follows an audit. It replaces the index if the crawl is large, as judged by its number of URLs or of
// rows in a longer table, and else drops it. extracted names the custom columns.
func (f *File) IndexTables(ctx context.Context, extracted []string, large func(urls int) bool) error {
	var rows int
	const size = "SELECT max(coalesce((SELECT max(id) FROM urls), 0), coalesce((SELECT max(rowid) FROM listings), 0), coalesce((SELECT max(rowid) FROM finding_rows), 0) / 3)"
	if err := f.db.QueryRowContext(ctx, size).Scan(&rows); err != nil {
		return f.explain(err)
	}
	if _, err := f.db.ExecContext(ctx, "DROP TABLE IF EXISTS index_parts"); err != nil || !large(rows) {
		return f.explain(err)
	}
	if _, err := f.db.ExecContext(ctx, createIndexParts); err != nil {
		return f.explain(err)
	}
	var rendered bool
	if err := f.db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM nodes WHERE flags & ?)", int64(page.Rendered)).Scan(&rendered); err != nil {
		return f.explain(err)
	}
	r, err := f.Reader(&Lens{Extracted: extracted})
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }() // It only read.
	w := &partWriter{file: f}
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(2)
	for _, l := range layouts(extracted) {
		group.Go(func() error {
			err := l.build(working, r, w, rendered)
			if err == nil && l.Name == "all_urls" {
				return r.indexLinks(working, w)
			}
			return err
		})
	}
	group.Go(func() error { return f.indexOutlines(working, w) })
	if err := group.Wait(); err != nil {
		return err
	}
	return w.writeNumbers(ctx, wholePart, nil)
}

// passes splits the columns so that each reading of the table holds one of long texts. The first has those of its order.
func (l layout) passes(rendered bool) [][]Column {
	short := strings.Fields(`state reason content_type detail redirect_to found_on lang flags type kind host answer indexability
		severity lastmod alternates listed_as`)
	passes := make([][]Column, 1)
	var others []Column
	for _, c := range append(l.AllColumns(), l.hidden...) {
		switch {
		case c.lensed():
		case l.key == "" || slices.Contains(l.sorted, c.Name):
			passes[0] = append(passes[0], c)
		case c.Type != Text && c.Type != List, slices.Contains(short, c.Name), !rendered && slices.Contains(renderingColumns(), c):
			others = append(others, c)
		default:
			passes = append(passes, []Column{c})
		}
	}
	for i, c := range others {
		passes[i%len(passes)] = append(passes[i%len(passes)], c)
	}
	return passes
}

func (l layout) build(ctx context.Context, r *Reader, w *partWriter, rendered bool) error {
	// places holds each row's place by its key.
	var places []uint32
	rows := 0
	for i, columns := range l.passes(rendered) {
		coders, keys, ids, err := l.read(ctx, r, columns, rows)
		if err != nil {
			return err
		}
		if rows = len(keys); i == 0 {
			if places = l.order(columns, coders, keys); places == nil {
				return nil
			}
			for name, numbers := range map[string][]uint32{"/keys": keys, "/ids": ids} {
				if err := w.writeNumbers(ctx, l.Name+name, placed(numbers, keys, places)); err != nil {
					return err
				}
			}
		}
		for n, c := range coders {
			if coders[n] = nil; c.overflowed() {
				continue
			}
			c.codes = placed(c.codes, keys, places)
			if err := c.write(ctx, w, l.Name+"."+columns[n].Name, columns[n].Type == Text); err != nil {
				return err
			}
		}
	}
	return nil
}

// read returns some columns, sorted, with the keys and IDs of their rows.
func (l layout) read(ctx context.Context, r *Reader, columns []Column, rows int) (coders []*coder, keys, ids []uint32, err error) {
	for range columns {
		coders = append(coders, newCoder(rows))
	}
	own := []Column{{Name: "#id", sql: l.id}, {Name: "#key", sql: l.key}}
	if l.key == "" {
		own = own[:1]
	}
	query := l.selection(r.lens, slices.Concat(columns, own))
	if l.Name == "sitemap_urls" {
		// A sitemap's own order would jump about three large tables.
		query += " ORDER BY l.id"
	}
	err = scanOn(ctx, r.db, query, func(row *cursor) error {
		for i, c := range coders {
			c.read(row, i, columns[i].Type)
		}
		key := int64(len(keys))
		if l.key != "" {
			key = row.int(len(columns) + 1)
		}
		if key < 0 || key > maxKey {
			return errPacking
		}
		keys, ids = append(keys, uint32(key)), append(ids, uint32(row.int(len(columns))))
		return nil
	})
	for _, c := range coders {
		if err == nil && !c.overflowed() {
			c.sort()
		}
	}
	return coders, keys, ids, r.file.explain(err)
}

// maxKey keeps a damaged rowid from sizing a list.
const maxKey = 1 << 28

// order returns each row's place by its key, or nil if a column that decides it is too large.
func (l layout) order(columns []Column, coders []*coder, keys []uint32) []uint32 {
	rows := allRows(len(keys))
	for _, name := range slices.Backward(l.sorted) {
		c := coders[slices.IndexFunc(columns, func(c Column) bool { return c.Name == name })]
		if c.overflowed() {
			return nil
		}
		rows = (&vector{codes: c.codes, size: len(c.values) - 1}).window(rows, false, 0, len(rows))
	}
	places := make([]uint32, 1+largest(keys))
	for place, row := range rows {
		places[keys[row]] = uint32(place)
	}
	return places
}

func largest(numbers []uint32) (most uint32) {
	for _, n := range numbers {
		most = max(most, n)
	}
	return most
}

func placed(numbers, keys, places []uint32) []uint32 {
	moved := make([]uint32, len(numbers))
	for i, n := range numbers {
		moved[places[keys[i]]] = n
	}
	return moved
}
