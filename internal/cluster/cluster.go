// Package cluster is what lets several machines act as one: leases that say who is alive, the queue of runs on River, and
// the files that they share. PostgreSQL decides everything. The storage only holds files that it names.
package cluster

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"path/filepath"
	"strings"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/storage"
)

// DefaultLease is how long a silent machine counts as alive.
const DefaultLease = 30 * time.Second

const (
	// markKey names the file that ties a storage to its database.
	markKey = "cluster-id"
	// markPatience bounds a look at that file.
	markPatience = 20 * time.Second
)

// Options name a cluster, and this process's place for its files.
type Options struct {
	// Database is the URL of a PostgreSQL database.
	Database string
	Storage  storage.Storage
	// Dir is this machine's data folder.
	Dir string
	// Name and Version describe this process to the others.
	Name, Version string
	// Lease is DefaultLease unless it is set.
	Lease time.Duration
}

// Cluster is a process's connection to a cluster. It is safe for concurrent use.
type Cluster struct {
	Catalog *catalog.Catalog

	options Options
	// id is the cluster's, and dir the part of the data folder that is for it.
	id, dir string
	// queue only inserts jobs.
	queue *river.Client[*sql.Tx]
}

// Open connects to a cluster, and sets up its database and storage if they are new. Closing its Catalog disconnects.
func Open(ctx context.Context, o Options) (_ *Cluster, err error) {
	o.Lease = cmp.Or(o.Lease, DefaultLease)
	c := &Cluster{options: o}
	if c.Catalog, err = catalog.OpenPostgres(ctx, o.Database); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = c.Catalog.Close()
		}
	}()
	if err := c.migrateQueue(ctx); err != nil {
		return nil, fmt.Errorf("cannot set up the queue in the database: %w", err)
	}
	if c.queue, err = river.NewClient(c.driver(), &river.Config{Logger: slog.New(slog.DiscardHandler)}); err != nil {
		return nil, err
	}
	if err := c.pair(ctx); err != nil {
		return nil, err
	}
	c.dir, err = filepath.Abs(filepath.Join(o.Dir, "cluster-"+c.id))
	return c, err
}

func (c *Cluster) driver() *riverdatabasesql.Driver { return riverdatabasesql.New(c.Catalog.DB) }

func (c *Cluster) migrateQueue(ctx context.Context) error {
	migrator, err := rivermigrate.New(c.driver(), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	// River needs transactions of its own. Ours keeps out the machines that start at the same moment.
	return c.Catalog.Tx(ctx, func(*catalog.Tx) error {
		_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		return err
	})
}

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
			if err = c.options.Storage.Put(ctx, markKey, strings.NewReader(c.id+"\n"), int64(len(c.id)+1)); err != nil {
				err = fmt.Errorf("cannot write to the storage: %w", err)
			}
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

// CheckStorage reports whether the storage answers, and is the one of this database.
func (c *Cluster) CheckStorage(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, markPatience)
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
