package projects

import (
	"context"
	"errors"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/cluster"
)

// sweepEvery is how often a server looks at the storage, and deletes the files and copies that are no longer needed.
const sweepEvery = 5 * time.Second

// join makes this process a machine of the cluster.
func (m *Manager) join(ctx context.Context, machine cluster.Machine) (member *cluster.Member, err error) {
	if machine.Key, err = m.keyPrint(); err != nil {
		return nil, err
	}
	member, err = m.cluster.Join(ctx, machine)
	return member, explainKey(err)
}

func (m *Manager) serveCluster(ctx context.Context) error {
	member, err := m.join(ctx, cluster.Machine{Role: cluster.Server})
	if err != nil {
		return err
	}
	m.member.Store(member)
	m.working.Go(func() {
		m.report(member.Stay(m.life, m.report, func(member *cluster.Member) error {
			m.member.Store(member)
			ctx, cancel := context.WithCancel(member.Life)
			defer cancel()
			defer context.AfterFunc(m.life, cancel)()
			for cluster.Pause(ctx, sweepEvery) {
				// It would keep the schedules from a server that can conclude their runs.
				if err := m.cluster.CheckStorage(ctx); err != nil && ctx.Err() == nil {
					member.StepDown(err)
				}
			}
			return nil
		}))
	})
	m.working.Go(m.attend)
	m.working.Go(func() {
		for cluster.Pause(m.life, sweepEvery) {
			m.report(m.Sweep(m.life))
		}
	})
	return nil
}

// Sweep deletes from a cluster's storage and from this machine what is no longer needed. Servers do so by themselves.
func (m *Manager) Sweep(ctx context.Context) error {
	if err := m.cluster.DeleteRubbish(ctx); err != nil {
		return err
	}
	return m.copies.Sweep()
}

// ifLeading does what only one server may do, if this is that one. The work is cut short before another can take over.
func (m *Manager) ifLeading(ctx context.Context, work func(context.Context) error) error {
	if m.cluster == nil {
		return work(ctx)
	}
	member := m.member.Load()
	if member == nil {
		return nil
	}
	// What keeps it from knowing is reported by the other chores.
	if leads, _ := member.Leads(); !leads {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(member.Life, cancel)()
	err := work(ctx)
	if member.Life.Err() != nil {
		return nil
	}
	if errors.Is(err, cluster.ErrDisk) {
		member.StepDown(err)
	}
	return err
}
