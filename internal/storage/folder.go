package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// partSuffix marks a file that is still being written.
const partSuffix = ".part"

// ErrNoFolder may pass, as when a share is mounted later than a service starts.
var ErrNoFolder = errors.New("there is no folder")

// folder is the absolute path of a folder that every machine has mounted.
type folder string

func openFolder(path string) (Storage, error) {
	if err := folder(path).check(); err != nil {
		return nil, err
	}
	whole, err := filepath.Abs(path)
	return folder(whole), err
}

// check requires the folder to be there. Making it would hide a share that is not mounted.
func (f folder) check() error {
	if stat, err := os.Stat(string(f)); err != nil || !stat.IsDir() {
		return fmt.Errorf("%w %s; create or mount it first", ErrNoFolder, f)
	}
	return nil
}

func (f folder) path(key string) (string, error) {
	local, err := filepath.Localize(key)
	return filepath.Join(string(f), local), cmp.Or(checkKey(key), err)
}

func (f folder) Put(ctx context.Context, key string, content io.Reader, size int64) (err error) {
	path, err := f.path(key)
	if err = cmp.Or(err, f.check()); err != nil {
		return err
	}
	// The umask decides who else may read and write, since the machines' users may share only a group.
	if err := os.MkdirAll(filepath.Dir(path), 0o770); err != nil {
		return err
	}
	part, err := os.OpenFile(path+partSuffix, os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o660)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(part.Name())
		}
	}()
	_, err = io.CopyN(part, untilDone{ctx, content}, size)
	if err = errors.Join(err, part.Sync(), part.Close()); err != nil {
		return err
	}
	if err := os.Rename(part.Name(), path); err != nil {
		return err
	}
	// Not every system syncs a folder.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
	return nil
}

func (f folder) Get(ctx context.Context, key string) (io.ReadCloser, error) {
	path, err := f.path(key)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{untilDone{ctx, file}, file}, nil
}

func (f folder) Delete(_ context.Context, key string) error {
	path, err := f.path(key)
	if err != nil {
		return err
	}
	for _, name := range []string{path + partSuffix, path} {
		if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// untilDone lets a long copy end with its context.
type untilDone struct {
	ctx context.Context
	io.Reader
}

func (u untilDone) Read(p []byte) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	return u.Reader.Read(p)
}
