package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

func saveRobots(ctx context.Context, tx *sql.Tx, b *Batch) error {
	return insertEach(ctx, tx, "INSERT OR REPLACE INTO robots_files VALUES (?, ?, ?, ?, ?, ?)", b.Robots, func(r page.RobotsFile) []any {
		return []any{r.Origin, r.Status, r.Failure, r.Detail, r.Body, r.At.UnixMilli()}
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
