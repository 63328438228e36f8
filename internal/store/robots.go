package store

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

func saveRobots(ctx context.Context, tx *transaction, b *Batch) error {
	return replace(ctx, tx, "robots_files", slices.Values(b.Robots), func(r page.RobotsFile, row *cells) {
		row.text(r.Origin).int(int64(r.Status)).text(string(r.Failure)).text(r.Detail).blob(r.Body).int(r.At.UnixMilli())
	})
}

// RobotsFiles returns the robots.txt of each origin that was asked.
func (f *File) RobotsFiles(ctx context.Context) ([]page.RobotsFile, error) {
	var files []page.RobotsFile
	err := f.each(ctx, "SELECT origin, status, failure, detail, body, at FROM robots_files ORDER BY origin", func(rows *sql.Rows) error {
		var r page.RobotsFile
		var at int64
		err := rows.Scan(&r.Origin, &r.Status, &r.Failure, &r.Detail, &r.Body, &at)
		r.At = time.UnixMilli(at)
		files = append(files, r)
		return err
	})
	return files, err
}
