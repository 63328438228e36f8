package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// RobotsFile is the outcome of asking an origin for its robots.txt, after any redirects.
type RobotsFile struct {
	Origin string
	// Status is 0 when no answer came; then Failure and Detail say why.
	Status  int
	Failure page.Reason
	Detail  string
	Body    []byte
	At      time.Time
}

func saveRobots(ctx context.Context, tx *sql.Tx, b *Batch) error {
	return insertEach(ctx, tx, "INSERT OR REPLACE INTO robots_files VALUES (?, ?, ?, ?, ?, ?)", b.Robots, func(r RobotsFile) []any {
		return []any{r.Origin, r.Status, r.Failure, r.Detail, r.Body, r.At.UnixMilli()}
	})
}

// RobotsFiles returns the robots.txt of each origin that was asked.
func (f *File) RobotsFiles(ctx context.Context) ([]RobotsFile, error) {
	var files []RobotsFile
	err := f.each(ctx, "SELECT origin, status, failure, detail, body, at FROM robots_files ORDER BY origin", func(rows *sql.Rows) error {
		var r RobotsFile
		var at int64
		err := rows.Scan(&r.Origin, &r.Status, &r.Failure, &r.Detail, &r.Body, &at)
		r.At = time.UnixMilli(at)
		files = append(files, r)
		return err
	})
	return files, err
}
