package store

import (
	"context"
	"errors"
)

// Snapshot writes a consistent copy of the crawl to a new file, even while another process writes it.
func (f *File) Snapshot(ctx context.Context, path string) error {
	_, err := f.db.ExecContext(ctx, "VACUUM INTO ?", path)
	// Only the source can be damaged, and only the copy can lack room or permission.
	if ofSource := f.explain(err); errors.Is(ofSource, ErrDamaged) {
		return ofSource
	}
	return (&File{path: path}).explain(err)
}
