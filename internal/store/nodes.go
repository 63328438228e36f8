package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"iter"
	"math"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// Node is what the analysis derived about a URL.
type Node struct {
	ID     page.ID
	Kind   page.Kind
	State  page.State
	Reason page.Reason
	// Detail names the deciding setting or robots.txt line, or says what went wrong.
	Detail string
	// Level is -1 when no click path leads there.
	Level int
	// Parent is the URL before it on its shortest route, or else one that refers to it, by a link of type Via.
	Parent      page.ID
	Via         page.LinkType
	Directories int
	// Indexable means nothing unless Judged is set.
	Indexable, Judged bool
	Flags             page.Flags
	// Inlinks counts the <a> links from other URLs and UniqueInlinks their pages. Referrers counts the
	// URLs that refer to it in any way.
	Inlinks, UniqueInlinks, Referrers int
	// The outlinks are -1 for what was not read as HTML, and Score for what has none.
	OutlinksInternal, OutlinksExternal int
	Score                              float64
	// Final is where its redirects end after Hops of them; 0 in a loop.
	Final page.ID
	Hops  int
}

// urlIndexes are made once a crawl is over, because keeping them sorted would slow every commit.
const urlIndexes = "CREATE UNIQUE INDEX IF NOT EXISTS urls_by_url ON urls (url); CREATE INDEX IF NOT EXISTS listings_by_id ON listings (id)"

// IndexURLs does a part of the work of SaveNodes that can be done while the nodes are derived.
func (f *File) IndexURLs(ctx context.Context) error {
	return f.transact(ctx, func(tx *transaction) error {
		_, err := tx.ExecContext(ctx, urlIndexes)
		return err
	})
}

// SaveNodes replaces the derived facts. sources gives the URLs that refer to one, by rising ID.
func (f *File) SaveNodes(ctx context.Context, nodes iter.Seq[*Node], sources func(page.ID) []page.ID) error {
	return f.transact(ctx, func(tx *transaction) error {
		if _, err := tx.ExecContext(ctx, "UPDATE crawl SET analysis = ''; DELETE FROM nodes; "+urlIndexes); err != nil {
			return err
		}
		blob := []byte{}
		return insert(ctx, tx, "nodes", nodes, func(n *Node, row *cells) {
			blob = packIDs(blob[:0], sources(n.ID))
			n.fill(row).blob(blob)
		})
	})
}

func (n *Node) fill(row *cells) *cells {
	row.int(int64(n.ID)).text(string(n.Kind)).text(string(n.State)).someText(string(n.Reason)).someText(n.Detail)
	row.int(int64(n.Level)).when(n.Level >= 0).someInt(int64(n.Parent)).int(int64(n.Via)).int(int64(n.Directories))
	row.bool(n.Indexable).when(n.Judged).int(int64(n.Flags)).int(int64(n.Inlinks)).int(int64(n.UniqueInlinks)).int(int64(n.Referrers))
	row.int(int64(n.OutlinksInternal)).when(n.OutlinksInternal >= 0).int(int64(n.OutlinksExternal)).when(n.OutlinksExternal >= 0)
	return row.float(n.Score).when(n.Score >= 0).someInt(int64(n.Final)).someInt(int64(n.Hops))
}

// MarkAnalyzed records that all derived tables are current, and which analysis filled them.
func (f *File) MarkAnalyzed(ctx context.Context, analysis string) error {
	_, err := f.db.ExecContext(ctx, "UPDATE crawl SET analysis = ?", analysis)
	return f.explain(err)
}

// Sources returns the URLs that refer to one, by rising ID.
func (f *File) Sources(ctx context.Context, id page.ID) ([]page.ID, error) {
	return f.firstSources(ctx, id, math.MaxInt)
}

func (f *File) firstSources(ctx context.Context, id page.ID, limit int) ([]page.ID, error) {
	var blob []byte
	err := f.row(ctx, "SELECT sources FROM nodes WHERE id = ?", id).Scan(&blob)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return nil, f.explain(err)
	}
	ids, err := unpackFirstIDs(blob, limit)
	return ids, f.explain(err)
}

// NearestSources returns up to limit of the URLs that refer to one, by level and then by URL.
func (f *File) NearestSources(ctx context.Context, id page.ID, limit int) ([]page.ID, error) {
	// IDs rise roughly with level, so the nearest are among the first.
	const candidates = 2000
	ids, err := f.firstSources(ctx, id, max(candidates, limit))
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	list, _ := json.Marshal(ids) // Numbers cannot fail.
	ids = nil
	const query = "SELECT n.id FROM json_each(?) j CROSS JOIN nodes n ON n.id = j.value JOIN urls u ON u.id = n.id ORDER BY level NULLS LAST, url LIMIT ?"
	err = f.each(ctx, query, func(rows *sql.Rows) error {
		ids = append(ids, 0)
		return rows.Scan(&ids[len(ids)-1])
	}, string(list), limit)
	return ids, err
}

// EachSource calls visit with the URLs that refer to each of the targets.
func (f *File) EachSource(ctx context.Context, targets []page.ID, visit func(page.ID)) error {
	lastID, err := f.lastID(ctx)
	if err != nil {
		return err
	}
	list, _ := json.Marshal(targets) // Numbers cannot fail.
	return f.each(ctx, "SELECT sources FROM json_each(?) j CROSS JOIN nodes n ON n.id = j.value", func(rows *sql.Rows) error {
		var blob sql.RawBytes
		if err := rows.Scan(&blob); err != nil {
			return err
		}
		ids, err := unpackIDs(blob)
		for _, id := range ids {
			if id > lastID {
				return errPacking
			}
			visit(id)
		}
		return err
	}, string(list))
}
