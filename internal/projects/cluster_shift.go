package projects

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/cluster"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

const (
	reportEvery = time.Second
	// reportedSamples keeps a report small. Its chart then shows some three minutes.
	reportedSamples = 200
)

// errTakenAway refuses a change to a run that is no longer this worker's.
var errTakenAway = errors.New("the run has been given to another worker")

// shift is one worker's time with a run, in a folder of its own. All that it stores goes through change, so a worker that
// has lost the run can store nothing.
type shift struct {
	m      *Manager
	member *cluster.Member
	// run is as it was taken, but for its Crawl.
	run       catalog.Run
	stopping  context.Context
	saveEvery time.Duration

	live  *live
	bench *workspace.Workspace
	// path is the crawl's file, once that is being written. saving is what uploads it meanwhile.
	path   string
	saving sync.WaitGroup
	// fault is that of this worker's disk which has ended the shift, or nil.
	fault error
}

// work does the shift, and returns how it ended in a few words.
func (s *shift) work() string {
	m, life := s.m, s.member.Life
	m.mu.Lock()
	ctx, l := m.enliven(life, s.run.ID)
	m.mu.Unlock()
	s.live = l
	defer m.forget(s.run.ID, l)
	defer context.AfterFunc(s.stopping, l.cancel)()
	m.working.Go(s.report)

	dir, remove, err := m.cluster.Scratch()
	if err != nil {
		s.fault = err
		return s.end(outcome{})
	}
	defer remove()
	s.bench = m.workspaceIn(dir, nil)
	return s.end(s.analyse(s.crawl(ctx)))
}

// change changes the run in a transaction, if it is still this shift's.
func (s *shift) change(change func(*catalog.Tx, *catalog.Run) error) error {
	return s.m.changeRun(s.member.Life, s.run.ID, func(tx *catalog.Tx, r *catalog.Run) error {
		if r.Owner != s.member.ID || State(r.State) != Running {
			return errTakenAway
		}
		return change(tx, r)
	})
}

// persist tries until try succeeds, ctx ends or the run is another's, and says meanwhile what is wrong.
func (s *shift) persist(ctx context.Context, try func() error) (err error) {
	cluster.Persist(ctx, s.trouble, func() error {
		if err = try(); errors.Is(err, errTakenAway) || errors.Is(err, ErrNotFound) || errors.Is(err, workspace.ErrNoCrawl) ||
			errors.Is(err, cluster.ErrLost) || errors.Is(err, store.ErrExists) || errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrNotCrawl) || ownFault(err) {
			return nil
		}
		return err
	})
	return err
}

// trouble tells the log and whoever watches the run of an error that may pass.
func (s *shift) trouble(err error) {
	s.m.report(err)
	s.live.noticeOnce("The worker is trying again: " + s.placeless(err) + ".")
}

func (s *shift) placeless(err error) string { return placeless(cmp.Or(s.bench, s.m.Workspace), err) }

// report stores the progress for the servers to show, until the shift is over.
func (s *shift) report() {
	for {
		select {
		case <-s.live.done:
			return
		case <-time.After(reportEvery):
		}
		p := s.live.snapshot()
		p.Samples = p.Samples[max(len(p.Samples)-reportedSamples, 0):]
		if data, err := json.Marshal(p); err == nil {
			s.m.report(s.m.Catalog.PutProgress(s.member.Life, s.run.ID, s.member.ID, string(data)))
		}
	}
}

// crawl does the run's crawling, from the start or from its last snapshot.
func (s *shift) crawl(ctx context.Context) outcome {
	copies := s.m.cluster.Copies(ctx, s.bench.Dir)
	fetch := func(id string) error {
		if id == "" {
			return nil
		}
		if err := s.persist(ctx, func() error { return copies.Fetch(id) }); !errors.Is(err, workspace.ErrNoCrawl) {
			return err
		}
		return nil
	}
	saving, endSaving := context.WithCancel(s.member.Life)
	defer s.saving.Wait()
	defer endSaving()
	var result workspace.Result
	err := fetch(s.run.Crawl)
	if err == nil {
		result, err = s.m.runJob(ctx, s.run, s.live, bench{
			Workspace: s.bench,
			claim:     func(id string) error { return s.persist(ctx, func() error { return s.claim(id) }) },
			began: func(path string) {
				s.path = path
				s.saving.Go(func() { s.keepSaving(saving) })
			},
			fetch: func(previous string) {
				if err := fetch(previous); err != nil && ctx.Err() == nil {
					s.live.notice("The crawl is compared with none: " + s.placeless(err) + ".")
				}
			},
		})
	}
	if ownFault(err) {
		s.fault = err
	}
	return outcomeOf(ctx, s.bench, result, err)
}

// claim gives the run's crawl an id that no other worker's has.
func (s *shift) claim(id string) error {
	return s.change(func(tx *catalog.Tx, r *catalog.Run) error {
		ctx := s.member.Life
		others, err := tx.Runs(ctx, RunFilter{Crawl: id, Limit: 1})
		if err != nil {
			return err
		}
		if _, err := tx.Crawl(ctx, id); err == nil || len(others) > 0 && others[0].ID != r.ID {
			return store.ErrExists
		} else if !errors.Is(err, catalog.ErrNoRow) {
			return err
		}
		r.Crawl, s.run.Crawl = id, id
		return nil
	})
}

// analyse makes a crawl that has ended, or was asked to, ready for its reports. A worker that is stopping leaves that to the next.
func (s *shift) analyse(o outcome) outcome {
	ctx, cancel := context.WithCancel(s.member.Life)
	defer cancel()
	defer context.AfterFunc(s.stopping, cancel)()
	if r, err := s.m.Catalog.Run(ctx, s.run.ID); s.path == "" || s.fault != nil || o.cutShort() && (err != nil || State(r.Asked) != Done) {
		return o
	}
	s.live.change(func(p *Progress) { p.Phase = Analysing })
	// A server analyses what has not been, when it is first read.
	if err := analyseIn(ctx, s.bench, s.run.Crawl); err != nil && ctx.Err() == nil {
		if o.failure = cmp.Or(o.failure, s.placeless(err)); ownFault(err) {
			s.fault = err
		}
	}
	return o
}
