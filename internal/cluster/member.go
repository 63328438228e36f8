package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
)

// The roles of a machine.
const (
	Server = "server"
	Worker = "worker"
)

// leavePatience bounds a goodbye, without which the lease runs out by itself.
const leavePatience = 3 * time.Second

// ErrCutOff is why a member's Life ends when its lease could not be renewed.
var ErrCutOff = errors.New("this machine has been out of touch with the database for too long, so the others take over its work; it joins again as soon as it can")

// Machine is a server or a worker. Join takes its Role, Labels, Crawls and Key.
type Machine = catalog.Machine

// Member is this process for the time of one unbroken lease. What it has taken on is void once that has run out.
type Member struct {
	Machine
	// Life ends a third of a lease before the others can take the member for lost. So it is off a site before another comes.
	Life context.Context

	cluster *Cluster
	end     context.CancelCauseFunc
	left    chan struct{}
}

// Join makes this process a member until it leaves or is cut off. The end of ctx does not end that.
func (c *Cluster) Join(ctx context.Context, m Machine) (*Member, error) {
	// A worker that cannot write would take runs only to lose them.
	if m.Role == Worker {
		if err := c.CheckDisk(); err != nil {
			return nil, err
		}
		c.doubted.Store(true)
	}
	if err := c.CheckUploads(ctx); err != nil {
		return nil, err
	}
	m.ID, m.Name, m.Version, m.Joined = rand.Text(), c.options.Name, c.options.Version, time.Now().UnixMilli()
	var asked time.Time
	err := c.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
		if err := CheckKey(ctx, tx.Queries, m.Key); err != nil {
			return err
		}
		asked = time.Now()
		return tx.AddMachine(ctx, m, c.options.Lease)
	})
	if err != nil {
		return nil, err
	}
	member := &Member{Machine: m, cluster: c, left: make(chan struct{})}
	member.Life, member.end = context.WithCancelCause(context.WithoutCancel(ctx))
	go member.renew(asked)
	return member, nil
}

// renew keeps the lease that was last asked for at a time, until Life ends.
func (m *Member) renew(asked time.Time) {
	defer close(m.left)
	lease := m.cluster.options.Lease
	// The database counts from when a request arrives, which is later than this does.
	remaining := func() time.Duration { return time.Until(asked.Add(lease * 2 / 3)) }
	cutOff := time.AfterFunc(remaining(), func() { m.end(ErrCutOff) })
	defer cutOff.Stop()
	for Pause(m.Life, lease/10) {
		// A connection that hangs must leave time to try another.
		ctx, cancel := context.WithTimeout(m.Life, lease/4)
		now := time.Now()
		switch err := m.cluster.Catalog.RenewLease(ctx, m.ID, lease); {
		case err == nil:
			asked = now
			cutOff.Reset(remaining())
		case errors.Is(err, catalog.ErrNoRow):
			m.end(ErrCutOff)
		}
		cancel()
	}
}

// Resign ends Life for a fault of this machine's own, so that the others take over its work.
func (m *Member) Resign(fault error) {
	m.end(fmt.Errorf("this machine leaves its work to the others, and joins again when it can: %w", fault))
}

// Leave gives up the lease. All of the member's work must have ended.
func (m *Member) Leave() {
	m.end(nil)
	<-m.left
	ctx, cancel := context.WithTimeout(context.Background(), leavePatience)
	defer cancel()
	_ = m.cluster.Catalog.DropMachine(ctx, m.ID)
}

// Stay calls during for a member, and for a new one whenever that has been cut off or has resigned, until ctx ends.
// during must return once ctx or the member's Life has ended.
func (m *Member) Stay(ctx context.Context, log func(error), during func(*Member) error) error {
	for member := m; ; {
		err := during(member)
		cause := context.Cause(member.Life)
		if member.Leave(); cause == nil || ctx.Err() != nil {
			return err
		}
		log(cause)
		joined := Persist(ctx, log, func() (err error) {
			member, err = m.cluster.Join(ctx, m.Machine)
			return err
		})
		if !joined {
			return nil
		}
	}
}

// Leads reports whether the member is the oldest of its role. That changes only when it leaves or is lost.
func (m *Member) Leads() (bool, error) {
	machines, err := m.cluster.Catalog.Machines(m.Life)
	i := slices.IndexFunc(machines, func(other Machine) bool { return other.Role == m.Role })
	return i >= 0 && machines[i].ID == m.ID, err
}

// StepDown resigns if the member leads and another of its role can do so. It will be the youngest when it is back.
func (m *Member) StepDown(fault error) {
	machines, _ := m.cluster.Catalog.Machines(m.Life) // Without the database nobody leads.
	if peers := slices.DeleteFunc(machines, func(other Machine) bool { return other.Role != m.Role }); len(peers) > 1 && peers[0].ID == m.ID {
		m.Resign(fault)
	}
}
