package projects

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/cluster"
)

// Need is one thing that a process needs. Err is nil while it has it.
type Need struct {
	Name string
	Err  error
}

// Health looks at the database, and in a cluster at the storage and the lease.
func (m *Manager) Health(ctx context.Context) []Need {
	checks := []Need{{"database", m.Catalog.Ping(ctx)}}
	if m.cluster == nil {
		return checks
	}
	lease := Need{"lease", errors.New("this machine has not joined yet")}
	if member := m.member.Load(); member != nil {
		lease.Err = context.Cause(member.Life)
	}
	return append(checks, Need{"storage", m.cluster.CheckUploads(ctx)}, lease)
}

// tally counts what this process has done.
type tally struct{ pages, saves, failedSaves atomic.Int64 }

// Effort is what this process has done since it started, and is doing.
type Effort struct {
	// Runs counts those that it has now. On one machine some of them may wait for a place.
	Runs                      int
	Pages, Saves, FailedSaves int64
}

// Effort returns this process's counts.
func (m *Manager) Effort() Effort {
	m.mu.Lock()
	defer m.mu.Unlock()
	return Effort{len(m.live), m.tally.pages.Load(), m.tally.saves.Load(), m.tally.failedSaves.Load()}
}

// Load is the work of all processes, in a few counts.
type Load struct {
	Runs         map[State]int
	OldestQueued time.Duration
	// Overdue counts the schedules whose time has come.
	Overdue int
	// Credits has no ledger to speak of.
	Credits *Credits
	// Places is how many crawls the workers can run at once.
	Servers, Workers, Places int
}

// Load counts the runs, and what is there to do them.
func (m *Manager) Load(ctx context.Context) (*Load, error) {
	counts, countErr := m.Catalog.CountStates(ctx)
	due, dueErr := m.Catalog.DueSchedules(ctx, m.Now())
	credits, err := m.Credits(ctx, 1, 0)
	load := &Load{Runs: map[State]int{}, Overdue: len(due), Credits: credits}
	for _, count := range counts {
		if load.Runs[State(count.State)] = count.Runs; State(count.State) == Queued {
			load.OldestQueued = max(m.Now().Sub(time.UnixMilli(count.Oldest)), 0)
		}
	}
	if err = cmp.Or(countErr, dueErr, err); err != nil || m.cluster == nil {
		return load, err
	}
	machines, err := m.Catalog.Machines(ctx)
	for _, machine := range machines {
		if load.Places += machine.Crawls; machine.Role == cluster.Worker {
			load.Workers++
		} else {
			load.Servers++
		}
	}
	return load, err
}
