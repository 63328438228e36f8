package projects

import (
	"context"
	"slices"
	"time"
)

// Status is what a cluster, or one machine on its own, is doing.
type Status struct {
	// Machines are in the order in which they joined. One machine on its own has none.
	Machines []Machine `json:"machines"`
	// Runs are those that are queued or running, the oldest first.
	Runs []Run `json:"runs"`
}

// Machine is a server or a worker whose lease holds.
type Machine struct {
	Name string `json:"name"`
	// Role is server or worker.
	Role   string   `json:"role"`
	Labels []string `json:"labels"`
	// Crawls is how many a worker runs at once, and Running how many it has.
	Crawls  int       `json:"crawls"`
	Running int       `json:"running"`
	Version string    `json:"version"`
	Joined  time.Time `json:"joined_at"`
}

// Status returns the machines and the runs that are under way.
func (m *Manager) Status(ctx context.Context) (*Status, error) {
	runs, err := m.Catalog.Runs(ctx, RunFilter{Active: true})
	if err != nil {
		return nil, err
	}
	status, running := &Status{Machines: []Machine{}, Runs: []Run{}}, map[string]int{}
	for _, r := range slices.Backward(runs) {
		status.Runs = append(status.Runs, m.describeRun(r))
		running[r.Owner]++
	}
	if m.cluster == nil {
		return status, nil
	}
	machines, err := m.Catalog.Machines(ctx)
	for _, row := range machines {
		status.Machines = append(status.Machines, Machine{
			Name: row.Name, Role: row.Role, Labels: append([]string{}, row.Labels...), Crawls: row.Crawls, Running: running[row.ID],
			Version: row.Version, Joined: instant(row.Joined),
		})
	}
	return status, err
}

// InCluster reports whether workers do the runs.
func (m *Manager) InCluster() bool { return m.cluster != nil }
