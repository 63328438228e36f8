package projects

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/cluster"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func findSnapshot(ctx context.Context, q catalog.Queries, crawl string) (catalog.Snapshot, error) {
	s, err := q.Snapshot(ctx, crawl)
	if errors.Is(err, catalog.ErrNoRow) {
		err = noCrawl(crawl)
	}
	return s, err
}

// stampOf is the stamp of a snapshot's facts on every machine with the same defaults and analysis.
func (m *Manager) stampOf(s catalog.Snapshot) string {
	return m.Workspace.ResultStamp() + " " + cluster.Label(s)
}

// surveyCluster describes the crawls in rows of the catalog.
func (m *Manager) surveyCluster(ctx context.Context, rows []catalog.Crawl) (found []facts, err error) {
	snapshots, err := m.Catalog.Snapshots(ctx)
	for _, row := range rows {
		if s, stored := snapshots[row.ID]; stored && err == nil {
			var f facts
			f, err = m.snapshotFacts(ctx, row, s)
			found = append(found, f)
		}
	}
	return found, err
}

func (m *Manager) factsInCluster(ctx context.Context, row catalog.Crawl) (facts, error) {
	s, err := findSnapshot(ctx, m.Catalog.Queries, row.ID)
	if err == nil && row.Facts == "" {
		// Its first snapshot has come since the row was looked for.
		row, err = m.Catalog.Crawl(ctx, row.ID)
	}
	if err != nil {
		return facts{}, err
	}
	return m.snapshotFacts(ctx, row, s)
}

// snapshotFacts fetches nothing. What the catalog remembers is renewed only where a copy is at hand.
func (m *Manager) snapshotFacts(ctx context.Context, row catalog.Crawl, s catalog.Snapshot) (f facts, err error) {
	if err := json.Unmarshal([]byte(row.Facts), &f); err != nil {
		return f, fmt.Errorf("the catalog's record of the crawl %s is damaged: %w", row.ID, err)
	}
	if s.Running && f.Ending == report.Killed {
		f.Ending = report.Running
	}
	if s.Running || row.Stamp == m.stampOf(s) || !m.copies.Has(s) {
		return f, nil
	}
	return m.readFacts(ctx, row, f, version{filepath.Join(m.copies.Dir, row.ID+workspace.Extension), m.stampOf(s), func(tx *catalog.Tx) (bool, error) {
		now, err := tx.Snapshot(ctx, row.ID)
		if errors.Is(err, catalog.ErrNoRow) {
			return false, nil
		}
		return err == nil && now.Revision == s.Revision, err
	}})
}

// AwaitCopy returns once this machine has a crawl to read, or ErrWorking if fetching it takes longer than patience.
func (m *Manager) AwaitCopy(ctx context.Context, id string, patience time.Duration) error {
	if m.cluster == nil {
		return nil
	}
	// A running crawl may have a later snapshot each time one asks. Of any other trouble the reader learns by itself.
	if s, err := m.Catalog.Snapshot(ctx, id); err != nil || m.copies.Has(s) || s.Running {
		return nil //nolint:nilerr // As said.
	}
	_, err := Soon(ctx, m, "", "fetching "+id, patience, func(context.Context) (string, error) { return m.Workspace.PathOf(id) })
	return err
}

// CopyCrawl writes a crawl to a new file that opens anywhere.
func (m *Manager) CopyCrawl(ctx context.Context, id, target string) error {
	path, err := m.pathOf(id)
	if err != nil {
		return err
	}
	return workspace.Copy(ctx, path, target)
}
