package crawl

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

const (
	// batchBytes starts a commit before the next tick. At backlogBytes no request starts until the disk catches up.
	batchBytes   = 4 << 20
	backlogBytes = 4 * batchBytes
)

// saver collects what is to be saved. One commit runs at a time.
type saver struct {
	batch      *store.Batch
	committing bool
	failure    error
	// pages counts the stored and unsaved pages.
	pages int
}

func (r *run) save(record *store.Record) {
	if record.Use == page.AsPage && r.known[record.ID] != page.AsPage {
		r.pages++
	}
	r.known[record.ID] = record.Use
	r.batch.Add(record)
	if r.batch.Bytes() >= batchBytes {
		r.commit()
	}
}

func (r *run) backlogged() bool { return r.batch.Bytes() >= backlogBytes }

// commit starts saving the batch, unless a commit is running or has failed.
func (r *run) commit() {
	if r.committing || r.failure != nil {
		return
	}
	batch := r.batch
	batch.Robots = r.robots.takeUnsaved()
	if batch.Empty() {
		return
	}
	batch.Pages, batch.Duration = r.pages, r.elapsed()
	r.batch, r.committing = &store.Batch{}, true
	r.start(func() func() {
		err := r.writer.Commit(context.WithoutCancel(r.ctx), batch)
		return func() {
			r.committing = false
			if r.failure = err; err != nil {
				r.cancel(err)
			} else if r.batch.Bytes() >= batchBytes {
				r.commit()
			}
		}
	})
}

// finishSaving commits what is left, once no task is running.
func (r *run) finishSaving() error {
	r.measure(true)
	r.commit()
	r.loop(func() {})
	return r.failure
}
