package projects

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/cluster"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

const (
	// restPerSave keeps saving to a tenth of a large crawl's time.
	restPerSave = 9
	// stopPatience is how long a worker that is stopping tries again to save a crawl.
	stopPatience = 20 * time.Second
)

// saved is a state of a crawl that has been uploaded.
type saved struct {
	file   catalog.File
	values setup.Values
	info   store.Info
	// figures is nil unless it is analysed.
	figures *Figures
}

// uploader is a cluster, or a member of one.
type uploader interface {
	Upload(ctx context.Context, crawl, name, source string) (catalog.File, error)
}

// upload uploads the crawl in a file of w. If that may be in use, scratch is a folder for a copy of it. The caller
// releases the result's file.
func upload(ctx context.Context, by uploader, w *workspace.Workspace, path, scratch string) (v saved, err error) {
	id := idOf(path)
	if store.InUse(path) || store.HasLog(path) {
		draft := filepath.Join(scratch, "snapshot")
		defer func() { _ = os.Remove(draft) }()
		if err := workspace.Copy(ctx, path, draft); err != nil {
			return v, ownFileError{err}
		}
		path = draft
	}
	if v.values, v.info, err = w.Stored(ctx, path); err != nil {
		return v, ownFileError{err}
	}
	v.file, err = by.Upload(ctx, id, catalog.CrawlFile, path)
	return v, err
}

// ownFileError is any failure to read a crawl that lies on this machine.
type ownFileError struct{ error }

func (e ownFileError) Unwrap() error { return e.error }

// ownFault reports whether an error lies with this worker's disk, so that another worker can do better.
func ownFault(err error) bool {
	_, own := errors.AsType[ownFileError](err)
	return own || errors.Is(err, cluster.ErrDisk) || errors.Is(err, store.ErrFull) || errors.Is(err, store.ErrReadOnly)
}

// publish makes an uploaded state that of a crawl.
func (m *Manager) publish(ctx context.Context, tx *catalog.Tx, row catalog.Crawl, v saved) error {
	f := newFacts(row, v.values, v.info, false)
	f.Figures = v.figures
	if err := tx.PutCrawl(ctx, f.row("")); err != nil {
		return err
	}
	if err := tx.PutSnapshot(ctx, row.ID, v.file, v.info.Settings, v.info.Pages); err != nil || f.Figures == nil {
		return err
	}
	s, err := tx.Snapshot(ctx, row.ID)
	if err != nil {
		return err
	}
	return tx.PutCrawl(ctx, f.row(m.stampOf(s)))
}

// keepSaving uploads the crawl at once and then now and again, until ctx ends.
func (s *shift) keepSaving(ctx context.Context) {
	for wait := time.Duration(0); cluster.Pause(ctx, wait); {
		began := time.Now()
		err := s.save(ctx, nil, nothingElse)
		// What is written to a file that has been deleted is lost.
		if _, gone := os.Stat(s.path); gone != nil || errors.Is(err, errTakenAway) {
			s.live.cancel()
		} else if err != nil && ctx.Err() == nil {
			s.trouble(err)
		}
		wait = max(s.saveEvery, restPerSave*time.Since(began))
	}
}

func nothingElse(*catalog.Tx, *catalog.Run) error { return nil }

// save makes the crawl as it is now its snapshot. also is part of the transaction.
func (s *shift) save(ctx context.Context, figures *Figures, also func(*catalog.Tx, *catalog.Run) error) error {
	m := s.m
	v, err := upload(ctx, s.member, s.bench, s.path, s.bench.Dir)
	if err == nil {
		v.figures = figures
		err = s.change(func(tx *catalog.Tx, r *catalog.Run) error {
			if err := s.record(tx, r, v); err != nil {
				return err
			}
			return also(tx, r)
		})
		m.cluster.Release(ctx, v.file)
	}
	if err == nil {
		m.tally.saves.Add(1)
		m.report(m.cluster.DeleteRubbish(ctx))
	} else if ctx.Err() == nil {
		m.tally.failedSaves.Add(1)
	}
	return err
}

func (s *shift) record(tx *catalog.Tx, r *catalog.Run, v saved) error {
	ctx := s.member.Life
	before, err := tx.Snapshot(ctx, r.Crawl)
	if err != nil && !errors.Is(err, catalog.ErrNoRow) {
		return err
	}
	if v.info.Pages > before.Pages {
		if err := tx.ForgiveLosses(ctx, r.ID); err != nil {
			return err
		}
	}
	return s.m.publish(ctx, tx, catalog.Crawl{ID: r.Crawl, Project: r.Project, Schedule: r.Schedule}, v)
}

// end stores the crawl's last state together with how the shift has ended, and returns that in a few words.
func (s *shift) end(o outcome) string {
	life := s.member.Life
	var after catalog.Run
	release := func(tx *catalog.Tx, r *catalog.Run) (err error) {
		if s.fault == nil {
			err = s.m.release(life, tx, r, o)
		} else {
			err = s.forfeit(tx, r)
		}
		after = *r
		return err
	}
	trying, giveUp := context.WithCancel(life)
	defer giveUp()
	defer context.AfterFunc(s.stopping, func() { time.AfterFunc(stopPatience, giveUp) })()
	err := life.Err()
	if err == nil && s.path != "" {
		figures := s.figures()
		s.live.change(func(p *Progress) { p.Phase = Saving })
		// An upload that is under way may take as long as it needs.
		if err = s.persist(trying, func() error { return s.save(life, figures, release) }); ownFault(err) {
			s.fault = cmp.Or(s.fault, err)
		}
	}
	if life.Err() == nil && (s.path == "" || ownFault(err)) {
		err = s.persist(trying, func() error { return s.change(release) })
	}
	switch {
	case err != nil:
		return "given up, and left to another worker"
	case State(after.State) == Queued && s.fault != nil:
		return "back in the queue, since " + s.placeless(s.fault)
	case State(after.State) == Queued:
		return "saved and back in the queue"
	case State(after.State) == Failed:
		return "failed: " + after.Message
	}
	return fmt.Sprint(after.State, " with ", termtext.Count(after.Pages, "page"))
}

// forfeit leaves a run for which this worker's disk has failed to the others, who get the first try.
func (s *shift) forfeit(tx *catalog.Tx, r *catalog.Run) error {
	m := s.m
	m.forfeited.Store(r.ID, nil)
	time.AfterFunc(m.cluster.Lease(), func() { m.forfeited.Delete(s.run.ID) })
	return m.rescue(s.member.Life, tx, r, s.placeless(s.fault))
}

// figures returns nil for a crawl that is not analysed. A server adds them when it has read the crawl.
func (s *shift) figures() *Figures {
	if _, info, err := s.bench.Stored(s.member.Life, s.path); err != nil || info.Analysis == "" {
		return nil
	}
	f, _ := figures(s.member.Life, s.bench, s.path)
	return f
}
