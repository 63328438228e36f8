package projects

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/cluster"
	"github.com/crawlgauge/crawlgauge/internal/render"
)

// DefaultSaveEvery is how often a worker uploads a running crawl unless it is told otherwise.
const DefaultSaveEvery = 30 * time.Second

// Worker says how a process works for a cluster. It runs Options.Parallel crawls at once.
type Worker struct {
	// Labels are as setup.ParseLabel gives them. A worker that finds Chromium has that one too.
	Labels    []string
	SaveEvery time.Duration
	// Ready is called once the worker has joined, and Tell with a line whenever it takes or leaves a run. Either may be nil.
	Ready func(labels []string) error
	Tell  func(string)
}

// Work does the cluster's runs until ctx ends. It then saves them and puts them back in the queue.
func (m *Manager) Work(ctx context.Context, w Worker) error {
	labels := slices.Clone(w.Labels)
	if _, err := render.Find(m.options.Chromium); err == nil {
		labels = append(labels, cluster.Chromium)
	} else if m.options.Chromium != "" || slices.Contains(labels, cluster.Chromium) {
		return err
	}
	slices.Sort(labels)
	member, err := m.join(ctx, cluster.Machine{Role: cluster.Worker, Labels: slices.Compact(labels), Crawls: cap(m.slots)})
	if err != nil {
		return err
	}
	if w.SaveEvery = cmp.Or(w.SaveEvery, DefaultSaveEvery); w.Tell == nil {
		w.Tell = func(string) {}
	}
	if w.Ready != nil {
		if err := w.Ready(member.Labels); err != nil {
			member.Leave()
			return err
		}
	}
	var chores sync.WaitGroup
	defer chores.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// So crawls are taken over also while no server is up.
	chores.Go(func() {
		for cluster.Pause(ctx, 2*lookEvery) {
			m.report(m.reassign(ctx))
		}
	})
	return member.Stay(ctx, m.report, func(member *cluster.Member) error {
		m.member.Store(member)
		cluster.Persist(ctx, m.report, func() error {
			if err := member.Work(ctx, func(o cluster.Offer) error { return m.consider(ctx, w, member, o) }); member.Life.Err() == nil {
				return err
			}
			return nil
		})
		return nil
	})
}

// consider takes the run of an offer unless something stands against that, and works on it. stopping ends when the worker is to.
func (m *Manager) consider(stopping context.Context, w Worker, member *cluster.Member, o cluster.Offer) (refusal error) {
	if _, shunned := m.forfeited.Load(o.Run); shunned {
		return cluster.ErrNotNow
	}
	// A worker that cannot upload would sit on the run while others have room.
	if err := m.cluster.CheckUploads(member.Life); err != nil {
		m.report(err)
		return cluster.ErrNotNow
	}
	var r catalog.Run
	// A commit that seems to have failed may have succeeded, so it is tried until that is known.
	known := cluster.Persist(member.Life, m.report, func() (err error) {
		r, err = m.accept(member, o)
		if refusal = nil; errors.Is(err, cluster.ErrVoid) || errors.Is(err, cluster.ErrNotNow) || errors.Is(err, ErrNotFound) {
			refusal, err = err, nil
		}
		return err
	})
	if known && refusal == nil {
		w.Tell(fmt.Sprintf("Run %d of %s: taken.", r.ID, r.Project))
		s := &shift{m: m, member: member, run: r, stopping: stopping, saveEvery: w.SaveEvery}
		w.Tell(fmt.Sprintf("Run %d of %s: %s.", r.ID, r.Project, s.work()))
		// Its folder is gone by now. If the disk still has no room, that was not this crawl's doing.
		if s.fault != nil {
			if err := m.cluster.CheckDisk(); err != nil {
				member.Resign(err)
			}
		}
	}
	return refusal
}

func (m *Manager) accept(member *cluster.Member, o cluster.Offer) (taken catalog.Run, err error) {
	err = m.changeRun(member.Life, o.Run, func(tx *catalog.Tx, r *catalog.Run) error {
		if !active(*r) || r.Owner != nobody && r.Owner != member.ID {
			return cluster.ErrVoid
		}
		r.State, r.Owner = string(Running), member.ID
		taken = *r
		return member.Take(member.Life, tx, o)
	})
	return taken, err
}
