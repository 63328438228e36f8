package projects

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// Unreadable is the Ending of a crawl whose file can no longer be read. Its Note says why.
const Unreadable = "unreadable"

// facts are what the catalog remembers of a crawl's file.
type facts struct {
	Crawl
	// StartedMS orders the crawls of one second.
	StartedMS int64 `json:"started_ms"`
}

// factsOf describes a crawl from its row, which has only an id if it is new, or from its file if that has changed.
func (m *Manager) factsOf(ctx context.Context, row catalog.Crawl) (f facts, err error) {
	path, err := m.pathOf(row.ID)
	if err != nil {
		return f, err
	}
	if json.Unmarshal([]byte(row.Facts), &f) == nil && row.Stamp == m.Workspace.Stamp(path) {
		return f, nil
	}
	return m.readFacts(ctx, row, f, version{path, m.Workspace.Stamp(path), func(*catalog.Tx) (bool, error) {
		_, err := m.pathOf(row.ID)
		return err == nil, err
	}})
}

// version is a crawl's file at one time. current reports whether the catalog may still be told of it.
type version struct {
	path, stamp string
	current     func(*catalog.Tx) (bool, error)
}

// readFacts describes a crawl from its file, and has the catalog remember that in place of known.
func (m *Manager) readFacts(ctx context.Context, row catalog.Crawl, known facts, v version) (facts, error) {
	// The work is shared and worth keeping, so it does not end with the caller that happened to begin it.
	read, err, _ := m.reading.Do(row.ID, func() (any, error) { return m.renewFacts(m.life, row, known, v) })
	return read.(facts), cmp.Or(err, ctx.Err())
}

func newFacts(row catalog.Crawl, values setup.Values, info store.Info, running bool) facts {
	about := report.Describe(row.ID, "", info, running)
	return facts{Crawl{About: about, Project: row.Project, Schedule: row.Schedule, Previous: previousID(values)}, info.Started.UnixMilli()}
}

func (f facts) row(stamp string) catalog.Crawl {
	data, _ := json.Marshal(f) // It holds nothing that can fail.
	return catalog.Crawl{ID: f.ID, Project: f.Project, Schedule: f.Schedule, Stamp: stamp, Facts: string(data)}
}

func (m *Manager) renewFacts(ctx context.Context, row catalog.Crawl, known facts, v version) (facts, error) {
	running := store.InUse(v.path)
	values, info, err := m.Workspace.Stored(ctx, v.path)
	switch {
	case ctx.Err() != nil:
		return known, ctx.Err()
	case err != nil && (row.Project == "" || !m.HasCrawl(row.ID)):
		return known, failure(ErrNotFound, "%s", m.placeless(err))
	case err != nil:
		known.Ending, known.Complete, known.Note, known.Figures = Unreadable, false, m.placeless(err), nil
		return known, nil
	}
	f := newFacts(row, values, info, running)
	// A list does not wait for the models of a large crawl to be made again. Its screens do that.
	if r, err := m.Workspace.Readiness(ctx, v.path); err == nil && r.Large && r.Unprepared && info.Analysis != "" && known.Figures != nil {
		f.Figures = known.Figures
		return f, nil
	}
	// An analysed crawl is in use only for a moment, as when its comparison is chosen.
	if info.Analysis != "" {
		if f.Figures, err = figures(ctx, m.Workspace, v.path); err != nil {
			f.Note = m.placeless(err)
		}
	}
	// A copy's stamp stays as it is when it is analysed.
	if running || err != nil || m.cluster != nil && f.Figures == nil {
		if v.stamp = ""; row.Project != "" {
			return f, ctx.Err()
		}
	}
	err = m.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
		if current, err := v.current(tx); !current {
			return err
		}
		if err := m.file(ctx, tx, &f.Crawl, values, info); err != nil {
			return err
		}
		return tx.PutCrawl(ctx, f.row(v.stamp))
	})
	return f, err
}

func figures(ctx context.Context, w *workspace.Workspace, path string) (*Figures, error) {
	c, err := w.Open(ctx, path, workspace.View{})
	if err != nil {
		return nil, err
	}
	defer func() { _ = c.Close() }()
	s, err := report.Summarize(ctx, c.Crawl, 1)
	if err != nil {
		return nil, err
	}
	f := &Figures{Health: s.Audit.Health, Errors: s.Audit.Errors, Warnings: s.Audit.Warnings, Pages: s.Pages.Total}
	for _, t := range s.Indexability {
		if t.Name == report.Indexable {
			f.Indexable = t.Count
		}
	}
	return f, nil
}
