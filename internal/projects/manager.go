// Package projects is the workspace of a team: its projects, their crawls as they are started, stopped
// and paid for, and what recurs. The screens, the API and the shell all call it.
package projects

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/singleflight"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/cluster"
	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// DefaultParallel is how many crawls a process runs at once unless it is told otherwise.
const DefaultParallel = 4

// Options are what a Manager takes from its surroundings. Only Workspace is required.
type Options struct {
	Workspace *workspace.Workspace
	// Cluster, unless nil, has the catalog and the crawls in place of the data folder, and its workers do the runs. The
	// Manager closes it.
	Cluster *cluster.Cluster
	Network fetch.Network
	// Chromium is the program for --render, or "" to look for one.
	Chromium string
	// NetworkFor gives a site a network of its own.
	NetworkFor func(site weburl.URL) (fetch.Network, bool)
	// Proxies are the named ones of the config, and Defaults its settings, which lie under those of each run.
	Proxies  map[string]string
	Defaults setup.Values
	// Key encrypts stored secrets. Without one it is read from KeyFile, which is made when first needed, but not in a cluster.
	Key, KeyFile string
	Now          func() time.Time
	Parallel     int
	// Progress and Notice, unless nil, are told those of every run of this process.
	Progress func(crawl.Progress)
	Notice   func(string)
	// Log is told the errors that no caller waits for.
	Log func(error)
}

// Manager is one data folder or one cluster. It is safe for concurrent use.
type Manager struct {
	Workspace *workspace.Workspace
	Shelf     *workspace.Shelf
	// Network is what requests go through, but for the sites that NetworkOf knows better.
	Network fetch.Network
	Catalog *catalog.Catalog
	// Scheduling is set before schedules are run.
	Scheduling Scheduling

	// cluster and copies are nil on one machine. member is this server's place in the cluster, if it has one.
	cluster *cluster.Cluster
	copies  *cluster.Copies
	member  atomic.Pointer[cluster.Member]
	// forfeited has as its keys the runs that this worker has just given back, and leaves to the others for now.
	forfeited sync.Map

	tools   toolState
	options Options
	hosts   *pace.Hosts
	// slots holds a token for each running crawl. ended wakes the server when a run has ended.
	slots, ended chan struct{}
	// reading keeps a crawl's figures from being computed twice at once.
	reading singleflight.Group
	// life ends with Close, which then waits for working.
	life    context.Context
	halt    context.CancelFunc
	working sync.WaitGroup

	mu sync.Mutex
	// owner names this process in its runs, for as long as it holds presence.
	owner    string
	presence *flock.Flock
	live     map[int64]*live
	hooks    []func(context.Context, Run)

	logged repeats
	tally  tally
}

// Open opens a data folder. It takes no other process's runs.
func Open(ctx context.Context, o Options) (_ *Manager, err error) {
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Log == nil {
		o.Log = func(error) {}
	}
	if o.Proxies == nil {
		o.Proxies = map[string]string{}
	}
	// The config's own logins must not go to every site that anyone enters.
	o.Defaults = o.Defaults.Without(setup.URLSetting, "start", "list", "name", "previous", "conditional", "user", "header", "cookie")
	m := &Manager{
		Workspace: o.Workspace, Network: o.Network, cluster: o.Cluster,
		options: o, hosts: pace.NewHosts(), live: map[int64]*live{},
		slots: make(chan struct{}, cmp.Or(max(o.Parallel, 0), DefaultParallel)), ended: make(chan struct{}, 1),
	}
	m.life, m.halt = context.WithCancel(context.WithoutCancel(ctx))
	if m.cluster != nil {
		m.Catalog, m.copies = m.cluster.Catalog, m.cluster.Copies(m.life, "")
		m.Workspace = m.workspaceIn(m.copies.Dir, m.copies)
	} else if m.Catalog, err = catalog.Open(ctx, o.Workspace.Dir); err != nil {
		m.halt()
		return nil, err
	}
	m.Shelf = &workspace.Shelf{Workspace: m.Workspace}
	if err := m.endOrphans(ctx); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

// workspaceIn returns a workspace like the data folder's in another folder.
func (m *Manager) workspaceIn(dir string, origin workspace.Origin) *workspace.Workspace {
	w := *m.options.Workspace
	w.Dir, w.Origin = dir, origin
	return &w
}

// Close halts this process's runs with everything saved. A server's go on when one serves again; any
// other's are stopped. In a cluster the workers go on.
func (m *Manager) Close() error {
	m.mu.Lock()
	m.halt()
	m.mu.Unlock()
	m.working.Wait()
	m.tools.indexes.close()
	m.Shelf.Close()
	m.leave()
	return m.Catalog.Close()
}

// Now returns the time by the Manager's clock.
func (m *Manager) Now() time.Time { return m.options.Now() }

// Hosts returns the pace that all requests of this process share.
func (m *Manager) Hosts() *pace.Hosts { return m.hosts }

// NetworkOf returns the network through which a site is reached.
func (m *Manager) NetworkOf(site weburl.URL) fetch.Network {
	if m.options.NetworkFor != nil {
		if network, own := m.options.NetworkFor(site); own {
			return network
		}
	}
	return m.Network
}

func instant(unixMilli int64) time.Time { return time.UnixMilli(unixMilli).UTC().Truncate(time.Second) }
