package projects

import (
	"context"
	"errors"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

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
