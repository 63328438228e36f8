package store

import (
	"context"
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

// selectPlainRows is selectRows with its nulls, which cost less to replace in Go.
const selectPlainRows = `SELECT n.id, u.url, n.kind, n.state, n.reason, coalesce(n.detail, r.detail),
	n.level, n.parent, n.via, n.directories, n.indexable, n.flags,
	n.inlinks, n.unique_inlinks, n.referrers, n.outlinks_internal, n.outlinks_external, n.link_score, n.final, n.hops,
	r.status, r.content_type, r.redirect, r.bytes, r.ttfb_us * 1000, r.load_us * 1000,
	r.title, r.description, r.h1, r.lang, r.canonical, r.words, r.text_hash
	FROM nodes n CROSS JOIN urls u USING (id) LEFT JOIN responses r USING (id) ORDER BY n.id`

// EachRow calls visit with every URL of an analysed crawl, by rising ID. The rows may be kept.
func (f *File) EachRow(ctx context.Context, visit func(*Row)) error {
	return f.ScanRows(ctx, func(r *Row) { visit(new(*r)) })
}

// ScanRows is EachRow with one Row that is used again. Its strings may be kept.
func (f *File) ScanRows(ctx context.Context, visit func(*Row)) error {
	lastID, err := f.lastID(ctx)
	if err != nil {
		return err
	}
	var r Row
	var kinds, states, reasons, types, langs vocabulary
	return f.scan(ctx, selectPlainRows, func(c *cursor) error {
		if c.int(0) != int64(r.ID)+1 {
			return errPacking
		}
		r.ID, r.URL = r.ID+1, weburl.URL(c.text(1))
		r.Kind, r.State, r.Reason = page.Kind(kinds.of(c.bytes(2))), page.State(states.of(c.bytes(3))), page.Reason(reasons.of(c.bytes(4)))
		r.Detail, r.Level, r.Parent = c.text(5), int(c.optionalInt(6)), page.ID(c.int(7))
		r.Via, r.Directories, r.Flags = page.LinkType(c.int(8)), int(c.int(9)), page.Flags(c.int(11))
		indexable := c.optionalInt(10)
		r.Judged, r.Indexable = indexable >= 0, indexable == 1
		r.Inlinks, r.UniqueInlinks, r.Referrers = int(c.int(12)), int(c.int(13)), int(c.int(14))
		r.OutlinksInternal, r.OutlinksExternal = int(c.optionalInt(15)), int(c.optionalInt(16))
		if r.Score = c.float(17); r.Score == 0 && c.null(17) {
			r.Score = -1
		}
		r.Final, r.Hops = page.ID(c.int(18)), int(c.int(19))
		r.Status, r.ContentType, r.Redirect = int(c.int(20)), types.of(c.bytes(21)), page.ID(c.int(22))
		r.Bytes, r.FirstByte, r.Load = c.optionalInt(23), time.Duration(c.optionalInt(24)), time.Duration(c.optionalInt(25))
		r.Title, r.Description, r.H1, r.Lang = c.text(26), c.text(27), c.text(28), langs.of(c.bytes(29))
		r.Canonical = r.URL
		if canonical := c.bytes(30); string(canonical) != string(r.URL) {
			r.Canonical = weburl.URL(canonical)
		}
		words := c.optionalInt(31)
		r.HTML, r.Words, r.TextHash = words >= 0, int(max(words, 0)), uint64(c.int(32))
		if !r.sound(lastID) {
			return errPacking
		}
		visit(&r)
		return nil
	})
}

// sound reports whether the numbers that readers index and count by are within what was written.
func (r *Row) sound(lastID page.ID) bool {
	return max(r.ID, r.Parent, r.Final, r.Redirect) <= lastID && r.Via <= page.LinkCSS && r.Level >= -1 && r.Level <= int(lastID) &&
		min(r.Directories, r.Inlinks, r.UniqueInlinks, r.Referrers, r.Hops, r.Status) >= 0 && r.Directories <= len(r.URL) && r.Hops <= int(lastID)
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
