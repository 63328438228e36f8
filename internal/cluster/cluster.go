// Package cluster is what lets several machines act as one: leases that say who is alive, the queue of runs on River, and
// the files that they share. PostgreSQL decides everything. The storage only holds files that it names.
package cluster

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/storage"
)

// DefaultLease is how long a silent machine counts as alive.
const DefaultLease = 30 * time.Second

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
	// doubted says that the storage has yet to show that it takes this process's files.
	doubted atomic.Bool

	mu sync.Mutex
	// looking is the look at the storage that is under way, if any.
	looking *look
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

// Lease returns how long the others wait for this machine.
func (c *Cluster) Lease() time.Duration { return c.options.Lease }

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
