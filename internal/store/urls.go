package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// URLs returns every URL the crawl knows, indexed by ID. The first is empty.
func (f *File) URLs(ctx context.Context) ([]weburl.URL, error) {
	urls := []weburl.URL{""}
	err := f.scan(ctx, "SELECT id, url FROM urls ORDER BY id", func(c *cursor) error {
		id, u := c.int(0), c.text(1)
		if id != int64(len(urls)) || !wellFormed(u) {
			return errPacking
		}
		urls = append(urls, weburl.URL(u))
		return nil
	})
	return urls, err
}

// wellFormed reports whether a stored URL has the parts that the methods of weburl.URL rely on.
func wellFormed(u string) bool {
	scheme, rest, _ := strings.Cut(u, "://")
	host, _, hasPath := strings.Cut(rest, "/")
	return (scheme == "http" || scheme == "https") && hasPath && host != "" && !strings.Contains(host, "?")
}

// Find returns the ID of a URL in an analysed crawl, or 0 when the crawl never saw it.
func (f *File) Find(ctx context.Context, u weburl.URL) (page.ID, error) {
	var id page.ID
	err := f.row(ctx, "SELECT id FROM urls WHERE url = ?", u).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil
	}
	return id, f.explain(err)
}

// CountURLs counts the URLs of a crawl, at once.
func (f *File) CountURLs(ctx context.Context) (int, error) {
	last, err := f.lastID(ctx)
	return int(last), err
}

func (f *File) lastID(ctx context.Context) (page.ID, error) {
	var id page.ID
	err := f.db.QueryRowContext(ctx, "SELECT coalesce(max(id), 0) FROM urls").Scan(&id)
	return id, f.explain(err)
}
