// Package storage keeps the files that several machines share, in a folder or an S3-compatible bucket. A file is
// written once under a new key and never changed, so neither kind needs locks.
package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// Storage holds files by key. A key is a slash-separated relative path.
type Storage interface {
	// Put stores content of a size, whole or not at all. One that fails may have stored it.
	Put(ctx context.Context, key string, content io.Reader, size int64) error
	// Get fails with fs.ErrNotExist for an unknown key.
	Get(ctx context.Context, key string) (io.ReadCloser, error)
	// Delete also removes what an interrupted Put has left. An unknown key is no error.
	Delete(ctx context.Context, key string) error
}

// Open returns the storage at a location: a folder's path, or s3://BUCKET/PREFIX. It sends no request.
func Open(location string, getenv func(string) string) (Storage, error) {
	switch scheme, _, isURL := strings.Cut(location, "://"); {
	case !isURL:
		return openFolder(location)
	case strings.EqualFold(scheme, "s3"):
		return openBucket(location, getenv)
	}
	return nil, errors.New("give a folder, or a bucket as s3://BUCKET/PREFIX with its server in " + endpointVariable)
}

// checkKey keeps a key inside the folder or below the bucket's prefix.
func checkKey(key string) error {
	if key == "." || !fs.ValidPath(key) {
		return fmt.Errorf("%q is no key of a stored file", key)
	}
	return nil
}
