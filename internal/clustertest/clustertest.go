// Package clustertest gives tests a cluster on a real PostgreSQL, and runs a package's tests on one a second time. It is
// for tests only.
package clustertest

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/crawlgauge/crawlgauge/internal/cluster"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/servertest"
	"github.com/crawlgauge/crawlgauge/internal/storage"
)

// serverVariable holds the administrator's URL during a second run.
const serverVariable = "CRAWLGAUGE_TEST_POSTGRES"

// Rerun runs those of the package's tests that match a pattern again, in a process in which Shared gives each a cluster.
func Rerun(t *testing.T, pattern string) {
	if Rerunning() {
		t.Skip("this is the second run")
	}
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.timeout=5m", "-test.parallel=8", "-test.run="+pattern)
	cmd.Env = append(os.Environ(), serverVariable+"="+servertest.Postgres(t))
	output, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS") {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Logf("%d passed, %d skipped", strings.Count(string(output), "--- PASS"), strings.Count(string(output), "--- SKIP"))
}

// Rerunning reports whether this is the second run.
func Rerunning() bool { return os.Getenv(serverVariable) != "" }

// Cluster is an empty database and a shared folder.
type Cluster struct {
	Database, Storage string

	t testing.TB
}

// New makes a cluster on the PostgreSQL server of an administrator's URL.
func New(t testing.TB, admin string) *Cluster {
	return &Cluster{servertest.NewDatabase(t, admin), t.TempDir(), t}
}

// Shared makes a cluster during the second run, and returns nil during the first.
func Shared(t testing.TB) *Cluster {
	if !Rerunning() {
		return nil
	}
	return New(t, os.Getenv(serverVariable))
}

func (c *Cluster) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// Open opens a Manager as one more process of the cluster. It is closed when the test ends.
func (c *Cluster) Open(o projects.Options, adjust ...func(*cluster.Options)) *projects.Manager {
	c.t.Helper()
	files, err := storage.Open(c.Storage, os.Getenv)
	c.must(err)
	options := cluster.Options{Database: c.Database, Storage: files, Dir: o.Workspace.Dir, Name: "test"}
	for _, change := range adjust {
		change(&options)
	}
	o.Cluster, err = cluster.Open(c.t.Context(), options)
	c.must(err)
	m, err := projects.Open(c.t.Context(), o)
	c.must(err)
	c.t.Cleanup(func() { _ = m.Close() })
	return m
}

// Work runs a worker with a data folder of its own, until stop is called or the test ends.
func (c *Cluster) Work(o projects.Options, w projects.Worker, adjust ...func(*cluster.Options)) (stop func()) {
	c.t.Helper()
	o.Workspace = new(*o.Workspace)
	o.Workspace.Dir = c.t.TempDir()
	m, ready, ended := c.Open(o, adjust...), make(chan struct{}), make(chan error, 1)
	w.Ready = func([]string) error {
		close(ready)
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() { ended <- m.Work(ctx, w) }()
	select {
	case <-ready:
	case err := <-ended:
		cancel()
		c.t.Fatalf("the worker did not start: %v", err)
	}
	stop = sync.OnceFunc(func() {
		if cancel(); <-ended != nil {
			c.t.Error("the worker failed")
		}
	})
	c.t.Cleanup(stop)
	return stop
}

// Dump returns all rows of the database and all files of the storage, for a test that looks for what must not be there.
func (c *Cluster) Dump() (all []byte) {
	c.t.Helper()
	conn, err := pgx.Connect(c.t.Context(), c.Database)
	c.must(err)
	defer func() { _ = conn.Close(c.t.Context()) }()
	c.must(conn.QueryRow(c.t.Context(), "SELECT schema_to_xml('public', TRUE, FALSE, '')::text").Scan(&all))
	c.must(filepath.WalkDir(c.Storage, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(path) // Rubbish may have been deleted since it was listed.
			all = append(all, data...)
		}
		return err
	}))
	return all
}
