package projects

import (
	"context"
	"errors"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// DeleteProject deletes a project with its crawls and schedules, unless one of its crawls is running.
func (m *Manager) DeleteProject(ctx context.Context, id string) error {
	p, err := m.Project(ctx, id)
	if err != nil {
		return err
	}
	for _, c := range p.Crawls {
		if m.writtenHere(c.ID) {
			return inUse(c.ID)
		}
	}
	defer func() {
		for _, c := range p.Crawls {
			m.dropCopy(c.ID)
		}
	}()
	// Within the transaction no run can start.
	return m.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
		if err := m.refuseActive(ctx, tx.Queries, RunFilter{Project: id}); err != nil {
			return err
		}
		for _, c := range p.Crawls {
			if err := m.deleteFile(ctx, c.ID); err != nil {
				return err
			}
		}
		return tx.DeleteProject(ctx, id)
	})
}

// DeleteCrawl deletes a crawl that is not running. Those that were compared with it no longer are.
func (m *Manager) DeleteCrawl(ctx context.Context, id string) error {
	if !m.HasCrawl(id) {
		return noCrawl(id)
	}
	crawls, err := m.crawls(ctx)
	if err != nil {
		return err
	}
	err = m.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
		if err := m.refuseActive(ctx, tx.Queries, RunFilter{Crawl: id}); err != nil {
			return err
		}
		if err := m.deleteFile(ctx, id); err != nil {
			return err
		}
		return tx.ForgetCrawl(ctx, id, m.Now().UnixMilli())
	})
	if err != nil {
		return err
	}
	m.dropCopy(id)
	for _, ofProject := range crawls {
		for _, c := range ofProject {
			if c.Previous == id {
				// One that is running keeps the name, and its reports say that the crawl is gone.
				_ = m.SetPrevious(ctx, c.ID, "")
			}
		}
	}
	return nil
}

// dropCopy removes this machine's copy of a cluster's crawl, if that has been deleted.
func (m *Manager) dropCopy(id string) {
	if m.cluster != nil && !m.HasCrawl(id) {
		m.Shelf.Forget(id)
		m.copies.Discard(id)
	}
}

// writtenHere reports whether a crawl's file has a writer that may have no run, as a shell command has none.
func (m *Manager) writtenHere(id string) bool {
	if m.cluster != nil {
		return false
	}
	path, err := m.Workspace.PathOf(id)
	return err == nil && store.InUse(path)
}

func (m *Manager) deleteFile(ctx context.Context, id string) error {
	defer m.tools.bots.forget(id)
	defer m.tools.indexes.forget(id)
	if m.cluster != nil {
		return nil // Without its row, its files are swept up.
	}
	path, missing := m.Workspace.PathOf(id)
	if missing != nil {
		return nil
	}
	m.tools.indexes.close() // Windows does not delete an open file.
	return m.writing(ctx, id, func() error {
		_, err := m.Workspace.Delete(ctx, path)
		return err
	})
}

// writing makes a short change to a crawl's file.
func (m *Manager) writing(ctx context.Context, id string, change func() error) error {
	m.Shelf.Close()
	defer m.Shelf.Close()
	err := whenFree(ctx, 10, change)
	if errors.Is(err, store.ErrBusy) {
		return inUse(id)
	}
	return err
}

// whenFree tries again while a crawl's file is in use, as it is for a moment whenever someone looks whether it is.
func whenFree(ctx context.Context, tries int, try func() error) error {
	for {
		err := try()
		if tries--; tries == 0 || !errors.Is(err, store.ErrBusy) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func inUse(crawl string) error {
	return failure(ErrConflict, "the crawl %s is being crawled or analysed; wait for that to end, or stop it", crawl)
}

// refuseActive fails if one of the chosen runs is queued or running.
func (m *Manager) refuseActive(ctx context.Context, q catalog.Queries, filter RunFilter) error {
	filter.Active = true
	runs, err := q.Runs(ctx, filter)
	if err != nil || len(runs) == 0 {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	advice := "wait for it to end, or stop it"
	// Waiting would not help while the server is down.
	if runs[0].Owner == theServer && m.owner != theServer {
		advice += " in the web app. It goes on only while crawlgauge serve runs"
	}
	return failure(ErrConflict, "a crawl of the project %s is %s; %s", runs[0].Project, runs[0].State, advice)
}
