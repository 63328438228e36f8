package store

import (
	"context"
	"sync"

	"modernc.org/sqlite/vtab"
)

func linksTable() Table {
	return Table{
		Name: "links", Help: "Every reference from one URL to another.",
		Columns: []Column{
			{"source", Text, "The URL it stands on.", "s.url"},
			{"target", Text, "The URL it leads to, without fragment.", "t.url"},
			{"type", Text, "`a`, `redirect`, `refresh`, `canonical`, `hreflang`, `pagination`, `frame`, `image`, `script`, `style`, `media`, or a guess of `--scan`: `js`, `json`, `css`.", "l.type"},
			{"anchor", Text, "Its text, an image's alt text, or an alternate's language.", "l.anchor"},
			{"rel", Text, "The `rel` attribute.", "l.rel"},
			{"follow", Boolean, "Neither its `rel` nor its page says nofollow.", "l.follow"},
			{"position", Text, "`head`, `nav`, `header`, `main`, `aside` or `footer`.", "l.position"},
			{"target_status", Integer, "What the target answered.", "(SELECT status FROM responses WHERE id = l.target)"},
			{"fragment", Text, "What follows the `#`.", "l.fragment"},
			{"rendered_only", Boolean, "Under `--render`, the page had no such link before scripts ran.", "l.rendered_only"},
		},
		Extras: []Column{
			{"target_kind", Text, "`page`, `resource` or `external`.", "(SELECT kind FROM nodes WHERE id = l.target)"},
			{"target_answer", Text, "The target's status, why it failed, `skipped` or `pending`.", "(SELECT " + answerOf("n", "r") + " FROM nodes n LEFT JOIN responses r USING (id) WHERE n.id = l.target)"},
			{"to_itself", Boolean, "It leads to the URL it stands on.", "l.source = l.target"},
		},
		from:  "link_rows l JOIN urls s ON s.id = l.source JOIN urls t ON t.id = l.target",
		order: "source", shown: "lens_shows(l.source) AND NOT lens_hides(l.target)", status: "target_status", statusOf: "target",
	}
}

// The columns of link_rows, the virtual table that shows packed links as rows.
const (
	sourceColumn = iota
	targetColumn
	typeColumn
	anchorColumn
	relColumn
	followColumn
	positionColumn
	fragmentColumn
	renderedOnlyColumn
)

// The ways to scan link_rows.
const (
	scanAll = iota
	scanSource
	scanTarget
)

// linkRows is both the module and its one table. It reads the blobs through the file's own connections.
type linkRows struct {
	file  *File
	links func() (*Links, error)
}

func newLinkRows(f *File) *linkRows {
	return &linkRows{file: f, links: sync.OnceValues(func() (*Links, error) { return f.Links(context.Background()) })}
}

func (t *linkRows) Create(ctx vtab.Context, args []string) (vtab.Table, error) {
	return t.Connect(ctx, args)
}

func (t *linkRows) Connect(ctx vtab.Context, _ []string) (vtab.Table, error) {
	return t, ctx.Declare("CREATE TABLE x (source INTEGER, target INTEGER, type TEXT, anchor TEXT, rel TEXT, follow INTEGER, position TEXT, fragment TEXT, rendered_only INTEGER)")
}

// BestIndex prefers one page's blob to the blobs of a target's sources, and those to all blobs.
func (t *linkRows) BestIndex(info *vtab.IndexInfo) error {
	info.IdxNum, info.EstimatedCost, info.EstimatedRows = scanAll, 1e8, 1e8
	for _, way := range []struct {
		column, scan int
		cost         float64
	}{{sourceColumn, scanSource, 50}, {targetColumn, scanTarget, 5000}} {
		for i, c := range info.Constraints {
			if c.Usable && c.Op == vtab.OpEQ && c.Column == way.column {
				info.Constraints[i].ArgIndex = 0
				info.IdxNum, info.EstimatedCost, info.EstimatedRows = int64(way.scan), way.cost, 50
				return nil
			}
		}
	}
	return nil
}

func (t *linkRows) Open() (vtab.Cursor, error) {
	links, err := t.links()
	return &linkCursor{links: links}, err
}

func (t *linkRows) Disconnect() error { return nil }

func (t *linkRows) Destroy() error { return nil }
