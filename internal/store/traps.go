package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// Trap is a space of URLs that a limit ended.
type Trap struct {
	// Label is what its URLs share, with a * for what varies, and Detail names the limit.
	Label, Detail string
	// Began is the page that leads into it, and Example one of the Skipped URLs.
	Began, Example page.ID
	Skipped        int
}

// SaveTraps replaces the traps.
func (f *File) SaveTraps(ctx context.Context, traps []Trap) error {
	return f.transact(ctx, func(tx *transaction) error {
		if _, err := tx.ExecContext(ctx, "DELETE FROM traps"); err != nil {
			return err
		}
		return insert(ctx, tx, "traps", slices.Values(traps), func(t Trap, row *cells) {
			row.text(t.Label).text(t.Detail).int(int64(t.Began)).int(int64(t.Example)).int(int64(t.Skipped))
		})
	})
}

// Traps returns the traps of an analysed crawl, the largest first.
func (f *File) Traps(ctx context.Context) ([]Trap, error) {
	var traps []Trap
	err := f.each(ctx, "SELECT label, detail, began, example, skipped FROM traps ORDER BY skipped DESC, label", func(rows *sql.Rows) error {
		traps = append(traps, Trap{})
		t := &traps[len(traps)-1]
		return rows.Scan(&t.Label, &t.Detail, &t.Began, &t.Example, &t.Skipped)
	})
	return traps, err
}
