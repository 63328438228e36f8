package store

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// barredColumn is null for a page whose content never counts, and else has the flags to be waived for it to count.
func barredColumn() Column {
	return Column{Name: "#barred", Type: Integer, sql: fmt.Sprintf(
		"CASE WHEN r.words IS NULL THEN NULL WHEN n.indexable THEN 0 WHEN r.status = 200 AND r.redirect IS NULL THEN nullif(n.flags & %d, 0) END",
		page.Noindex|page.Canonicalized|page.Disallowed)}
}

// textStates says, by ID, whether a column of responses is unique among the pages shown whose content counts.
func (f *File) textStates(ctx context.Context, lens *Lens, column string) (map[page.ID]string, error) {
	query := "SELECT id, coalesce(" + column + ", '') FROM nodes n JOIN responses r USING (id) WHERE kind = 'page' AND (" + barredColumn().sql + ") & ~? = 0"
	states, first := map[page.ID]string{}, map[string]page.ID{}
	err := f.each(ctx, query, func(rows *sql.Rows) error {
		var id page.ID
		var text string
		err := rows.Scan(whole(&id), &text)
		switch other, repeated := first[text]; {
		case err != nil, !lens.Shows(id):
		case text == "":
			states[id] = "missing"
		case repeated:
			states[id], states[other] = "duplicate", "duplicate"
		default:
			states[id], first[text] = "unique", id
		}
		return err
	}, int64(lens.Waived))
	return states, err
}
