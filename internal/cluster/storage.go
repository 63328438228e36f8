package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
)

const (
	// markKey names the file that ties a storage to its database.
	markKey = "cluster-id"
	// markPatience bounds a look at that file.
	markPatience = 20 * time.Second
	crawlFolder  = "crawls/"
)

// pair ties a new storage to a new database, or checks that the two belong together.
func (c *Cluster) pair(ctx context.Context) error {
	identity, err := c.Catalog.Identity(ctx)
	if err != nil {
		return err
	}
	if c.id = identity.ID; identity.Marked {
		return c.CheckStorage(ctx)
	}
	return c.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
		if identity, err = tx.Identity(ctx); err != nil {
			return err
		}
		err := c.CheckStorage(ctx)
		if errors.Is(err, errUnmarked) && !identity.Marked {
			err = c.write(ctx, markKey, strings.NewReader(c.id+"\n"), int64(len(c.id)+1))
		}
		if err != nil {
			return err
		}
		return tx.MarkStorage(ctx)
	})
}

var errUnmarked = errors.New("the storage lacks this database's files; give the --storage that the other machines have, and check that it is mounted")

// awayError is a failure of the storage. Like one of the database, it may pass.
type awayError struct{ error }

func (e awayError) Unwrap() []error { return []error{e.error, catalog.ErrUnreachable} }

// look is one reading of the mark. A share that hangs ends it with no context, so all callers share one, and outlast it.
type look struct {
	deadline time.Time
	done     chan struct{}
	err      error
}

// CheckStorage reports whether the storage answers, and is the one of this database.
func (c *Cluster) CheckStorage(ctx context.Context) error {
	c.mu.Lock()
	l := c.looking
	if l == nil {
		l = &look{deadline: time.Now().Add(markPatience), done: make(chan struct{})}
		c.looking = l
		go func() {
			defer close(l.done)
			l.err = c.readMark(l.deadline)
			c.mu.Lock()
			defer c.mu.Unlock()
			c.looking = nil
		}()
	}
	c.mu.Unlock()
	ctx, cancel := context.WithDeadline(ctx, l.deadline)
	defer cancel()
	select {
	case <-l.done:
		return l.err
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.Canceled) {
			return ctx.Err()
		}
		return awayError{errors.New("the storage does not answer; check its server and the network")}
	}
}

// CheckUploads is CheckStorage, and after a failed upload also reports whether the storage takes files again.
func (c *Cluster) CheckUploads(ctx context.Context) error {
	if err := c.CheckStorage(ctx); err != nil || !c.doubted.Load() {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, markPatience)
	defer cancel()
	key := crawlFolder + "trial-" + strings.ToLower(rand.Text())
	if err := c.write(ctx, key, strings.NewReader("?"), 1); err != nil {
		return err
	}
	_ = c.options.Storage.Delete(ctx, key) // DeleteRubbish says so if nothing can be deleted.
	return nil
}

// write stores a file, and notes whether that could be done.
func (c *Cluster) write(ctx context.Context, key string, content io.Reader, size int64) error {
	err := c.options.Storage.Put(ctx, key, content, size)
	if c.doubted.Store(err != nil); err != nil {
		return awayError{fmt.Errorf("cannot write to the storage: %w", pathless(err))}
	}
	return nil
}

// pathless leaves out a file's random name, which would make each failure news.
func pathless(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

func (c *Cluster) readMark(deadline time.Time) error {
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	file, err := c.options.Storage.Get(ctx, markKey)
	var mark []byte
	if err == nil {
		mark, err = io.ReadAll(io.LimitReader(file, 100))
		_ = file.Close() // It was only read.
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return awayError{errUnmarked}
	case err != nil:
		return awayError{fmt.Errorf("cannot read the storage: %w", err)}
	case strings.TrimSpace(string(mark)) != c.id:
		return errors.New("the storage belongs to another database; give each cluster a folder or prefix of its own")
	}
	return nil
}
