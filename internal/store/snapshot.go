package store

import "context"

// Snapshot writes a consistent copy of the crawl to a new file, even while another process writes it.
func (f *File) Snapshot(ctx context.Context, path string) error {
	_, err := f.db.ExecContext(ctx, "VACUUM INTO ?", path)
	return (&File{path: path}).explain(err)
}
