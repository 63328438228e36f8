package workspace

import (
	"cmp"
	"context"
	"errors"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

// write opens a crawl for writing for the time of a call.
func write(ctx context.Context, path string, change func(*store.File) error) error {
	file, err := store.OpenToWrite(ctx, path)
	if err != nil {
		return err
	}
	return cmp.Or(change(file), file.Close())
}

func unwritable(err error) bool {
	return errors.Is(err, store.ErrBusy) || errors.Is(err, store.ErrReadOnly) || errors.Is(err, store.ErrFull)
}

func unlessUnwritable(err error) error {
	if unwritable(err) {
		return nil
	}
	return err
}
