package catalog

import (
	"context"
	"time"
)

// File is a file in a cluster's storage.
type File struct {
	// Key is its place in the storage, and Name what it is to its crawl.
	Key, Name string
	Bytes     int64
	Digest    string
}

// CrawlFile is the Name of a crawl's own file. Those of its other files begin with LogFiles or HistoryFiles.
const (
	CrawlFile    = "crawl"
	LogFiles     = "logs/"
	HistoryFiles = "lastmod/"
)

func (f *File) fields() []any { return []any{&f.Key, &f.Name, &f.Bytes, &f.Digest} }

// HoldFile announces an upload. Unless the file is attached to a crawl within the hold, and before the machine that holds
// it, if any, is found to be lost, it becomes rubbish.
func (q Queries) HoldFile(ctx context.Context, f File, hold time.Duration, machine string) error {
	return q.exec(ctx, "INSERT INTO files (key, name, bytes, digest, held, holder) VALUES ($1, $2, $3, $4, now() + make_interval(secs => $5), $6)",
		append(f.fields(), hold.Seconds(), machine)...)
}

// ReleaseFile ends the hold on a file. One that is attached stays. One that was taken for deleted before its upload had
// ended is rubbish again.
func (q Queries) ReleaseFile(ctx context.Context, f File) error {
	return q.exec(ctx, `INSERT INTO files (key, name, bytes, digest, held, holder) VALUES ($1, $2, $3, $4, now(), '')
		ON CONFLICT (key) DO UPDATE SET held = now()`, f.fields()...)
}

// AttachFile gives a crawl an uploaded file, in place of any with that name. It fails with ErrNoRow when the hold is over.
func (tx *Tx) AttachFile(ctx context.Context, crawl string, f File) error {
	if err := tx.DetachFile(ctx, crawl, f.Name); err != nil {
		return err
	}
	_, err := value[string](ctx, tx.Queries, "UPDATE files SET crawl = $2, held = now(), holder = '' WHERE key = $1 AND held > clock_timestamp() RETURNING key", f.Key, crawl)
	return err
}

// DetachFile makes a crawl's file rubbish.
func (tx *Tx) DetachFile(ctx context.Context, crawl, name string) error {
	return tx.exec(ctx, "UPDATE files SET crawl = NULL WHERE crawl = $1 AND name = $2", crawl, name)
}

// Files returns those of a crawl whose names begin with a prefix.
func (q Queries) Files(ctx context.Context, crawl, prefix string) ([]File, error) {
	return all(ctx, q, (*File).fields, "SELECT key, name, bytes, digest FROM files WHERE crawl = $1 AND starts_with(name, $2)", crawl, prefix)
}

// Rubbish returns the keys of files that are to be deleted.
func (q Queries) Rubbish(ctx context.Context) ([]string, error) {
	return all(ctx, q, itself[string], "SELECT key FROM files WHERE crawl IS NULL AND held <= now() ORDER BY held")
}

// ForgetFile records that rubbish has been deleted.
func (q Queries) ForgetFile(ctx context.Context, key string) error {
	return q.exec(ctx, "DELETE FROM files WHERE key = $1 AND crawl IS NULL", key)
}
