package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/cluster"
	"github.com/crawlgauge/crawlgauge/internal/storage"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

const (
	databaseVariable = "CRAWLGAUGE_DATABASE"
	storageVariable  = "CRAWLGAUGE_STORAGE"
	maxMachineName   = 64
)

// clusterFlags say which cluster a command is for, and how this process appears in it.
type clusterFlags struct {
	database, storage, name string
	lease                   time.Duration
	// ignored has the data folder used whatever the environment says.
	ignored bool
}

// withCluster lets a command, and those below it, name a cluster.
func (a *App) withCluster(cmd *cobra.Command) *cobra.Command {
	flags := cmd.PersistentFlags()
	flags.StringVar(&a.cluster.database, "database", "", "Use the cluster whose PostgreSQL database has this `URL`. Otherwise "+databaseVariable+
		" applies, which is the safer place for a password.")
	flags.StringVar(&a.cluster.storage, "storage", "", "The cluster's crawls are in this `PLACE`: a shared folder, or s3://BUCKET/PREFIX. Otherwise "+storageVariable+
		" applies. A bucket needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and AWS_ENDPOINT_URL unless it is Amazon's.")
	return cmd
}

// asMachine is withCluster for a command that joins it.
func (a *App) asMachine(cmd *cobra.Command) *cobra.Command {
	flags := cmd.Flags()
	flags.StringVar(&a.cluster.name, "name", "", "Go by this `NAME` in the cluster. Otherwise it is the host's name and the process's id.")
	flags.DurationVar(&a.cluster.lease, "lease", cluster.DefaultLease, "Let the cluster's other machines take over when this one has been silent for this `DURATION`.")
	return a.withCluster(cmd)
}

// needsCluster refuses a command that means nothing on one machine.
func (a *App) needsCluster() error {
	if cmp.Or(a.cluster.database, a.Getenv(databaseVariable)) == "" {
		return exitWith(exitUsage, "this command is for a cluster; give --database and --storage, or set %s and %s", databaseVariable, storageVariable)
	}
	return nil
}

// openCluster returns nil when no cluster is named.
func (a *App) openCluster(ctx context.Context, dir string) (*cluster.Cluster, error) {
	f := a.cluster
	database, place := cmp.Or(f.database, a.Getenv(databaseVariable)), cmp.Or(f.storage, a.Getenv(storageVariable))
	switch {
	case f.ignored || database == "" && place == "":
		return nil, nil
	case database == "":
		return nil, exitWith(exitUsage, "a storage is of use only to a cluster; give --database too, or set %s", databaseVariable)
	case place == "":
		return nil, exitWith(exitUsage, "a cluster keeps its crawls in a shared folder or a bucket; give --storage too, or set %s", storageVariable)
	case f.lease < time.Second:
		return nil, exitWith(exitUsage, "--lease: give at least 1s")
	}
	files, err := storage.Open(place, a.Getenv)
	if errors.Is(err, storage.ErrNoFolder) {
		// A share may be mounted late, and a service is not restarted after wrong usage.
		return nil, fmt.Errorf("--storage: %w", err)
	} else if err != nil {
		return nil, exitWith(exitUsage, "--storage: %w", err)
	}
	host, _ := os.Hostname() // The process's id is then its whole name.
	name := termtext.Fit(termtext.Clean(cmp.Or(f.name, fmt.Sprint(host, "-", os.Getpid()))), maxMachineName)
	c, err := cluster.Open(ctx, cluster.Options{Database: database, Storage: files, Dir: dir, Name: name, Version: version(), Lease: f.lease})
	if errors.Is(err, catalog.ErrBadURL) {
		return nil, exitWith(exitUsage, "--database: %w", err)
	}
	return c, err
}
