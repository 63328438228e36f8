package projects

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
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
	// The work is shared and worth keeping, so it does not end with the caller that happened to begin it.
	read, err, _ := m.reading.Do(row.ID, func() (any, error) { return m.readFacts(m.life, row, path, f) })
	return read.(facts), cmp.Or(err, ctx.Err())
}

func (m *Manager) readFacts(ctx context.Context, row catalog.Crawl, path string, known facts) (facts, error) {
	stamp, running := m.Workspace.Stamp(path), store.InUse(path)
	values, info, err := m.Workspace.Stored(ctx, path)
	switch {
	case ctx.Err() != nil:
		return known, ctx.Err()
	case err != nil && (row.Project == "" || m.existing(row.ID) == ""):
		return known, failure(ErrNotFound, "%s", m.placeless(err))
	case err != nil:
		known.Ending, known.Complete, known.Note, known.Figures = Unreadable, false, m.placeless(err), nil
		return known, nil
	}
	f := facts{Crawl{About: report.Describe(row.ID, "", info, running), Project: row.Project, Schedule: row.Schedule, Previous: previousID(values)}, info.Started.UnixMilli()}
	// A list does not wait for the models of a large crawl to be made again. Its screens do that.
	if r, err := m.Workspace.Readiness(ctx, path); err == nil && r.Large && r.Unprepared && info.Analysis != "" && known.Figures != nil {
		f.Figures = known.Figures
		return f, nil
	}
	// An analysed crawl is in use only for a moment, as when its comparison is chosen.
	if info.Analysis != "" {
		if f.Figures, err = m.figures(ctx, path); err != nil {
			f.Note = m.placeless(err)
		}
	}
	if running || err != nil {
		if stamp = ""; row.Project != "" {
			return f, ctx.Err()
		}
	}
	err = m.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
		if _, err := m.pathOf(row.ID); err != nil {
			return err
		}
		if err := m.file(ctx, tx, &f.Crawl, values, info); err != nil {
			return err
		}
		data, err := json.Marshal(f)
		if err != nil {
			return err
		}
		return tx.PutCrawl(ctx, catalog.Crawl{ID: row.ID, Project: f.Project, Schedule: f.Schedule, Stamp: stamp, Facts: string(data)})
	})
	return f, err
}

func (m *Manager) figures(ctx context.Context, path string) (*Figures, error) {
	c, err := m.Workspace.Open(ctx, path, workspace.View{})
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

// file gives a crawl its project: the one it has, that of its run, or that of its site, made if need be.
func (m *Manager) file(ctx context.Context, tx *catalog.Tx, c *Crawl, values setup.Values, info store.Info) error {
	if row, err := tx.Crawl(ctx, c.ID); !errors.Is(err, catalog.ErrNoRow) {
		c.Project, c.Schedule = row.Project, row.Schedule
		return err
	}
	runs, err := tx.Runs(ctx, RunFilter{Crawl: c.ID, Limit: 1})
	if err != nil {
		return err
	}
	if len(runs) > 0 {
		c.Project, c.Schedule = runs[0].Project, runs[0].Schedule
		return nil
	}
	p, err := tx.ProjectOn(ctx, bareHost(info.Start), bareHost(info.Entry))
	if errors.Is(err, catalog.ErrNoRow) {
		p = m.projectLike(values, info)
		err = m.insertProject(ctx, tx, &p)
	}
	c.Project = p.ID
	return err
}

// projectLike returns a project that crawls as a crawl from the shell did, but for what was meant just once.
func (m *Manager) projectLike(values setup.Values, info store.Info) catalog.Project {
	site, public := info.Start, Settings{Values: publicPart(values)}.Public()
	if s, err := m.Workspace.Build(values, nil); err == nil && len(s.List) == 0 {
		site = s.Site
	} else {
		site, public = weburl.URL(site.Scheme()+"://"+site.Host()+"/"), setup.Values{}
	}
	public = with(public.Without("name", "previous", "conditional", "user"), setup.URLSetting, string(site))
	return catalog.Project{Site: string(site), Host: bareHost(site), Settings: string(envelope{Values: publicPart(public)}.sealed())}
}

// placeless returns an error's message without the data folder, which those who read it may not know.
func (m *Manager) placeless(err error) string {
	message := err.Error()
	if dir, err := filepath.Abs(m.Workspace.Dir); err == nil {
		message = strings.ReplaceAll(message, dir+string(filepath.Separator), "")
	}
	return message
}
