package projects

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func (m *Manager) pathOf(id string) (string, error) {
	path, err := m.Workspace.PathOf(id)
	if errors.Is(err, workspace.ErrNoCrawl) {
		return "", noCrawl(id)
	}
	return path, err
}

func noCrawl(id string) error { return failure(ErrNotFound, "there is no crawl %q", id) }

// HasCrawl reports whether a crawl is stored, without fetching it. In doubt it is: what is then done with it says what is wrong.
func (m *Manager) HasCrawl(id string) bool {
	if m.cluster != nil && id != "" {
		_, err := m.Catalog.Snapshot(m.life, id)
		return !errors.Is(err, catalog.ErrNoRow)
	}
	_, err := m.Workspace.PathOf(id)
	return err == nil
}

// existing returns the id of a crawl if it is stored, or else "".
func (m *Manager) existing(id string) string {
	if !m.HasCrawl(id) {
		return ""
	}
	return id
}

// crawls returns each project's crawls, newest first.
func (m *Manager) crawls(ctx context.Context) (map[string][]Crawl, error) {
	all, err := m.allCrawls(ctx)
	byProject := map[string][]Crawl{}
	for _, c := range all {
		byProject[c.Project] = append(byProject[c.Project], c)
	}
	return byProject, err
}

// allCrawls returns the crawls of all projects, newest first.
func (m *Manager) allCrawls(ctx context.Context) ([]Crawl, error) {
	rows, err := m.Catalog.Crawls(ctx)
	if err != nil {
		return nil, err
	}
	survey := m.surveyFolder
	if m.cluster != nil {
		survey = m.surveyCluster
	}
	found, err := survey(ctx, rows)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(found, func(a, b facts) int { return cmp.Or(cmp.Compare(b.StartedMS, a.StartedMS), cmp.Compare(b.ID, a.ID)) })
	stored := map[string]string{}
	for _, f := range found {
		stored[f.ID] = f.ID
	}
	crawls := make([]Crawl, len(found))
	for i, f := range found {
		crawls[i], crawls[i].Previous = f.Crawl, stored[f.Previous]
	}
	return crawls, nil
}

// List describes the crawls of all projects as the shell lists them, with the names of their files but no folder.
func (m *Manager) List(ctx context.Context) (*workspace.Listing, error) {
	if m.cluster == nil {
		listing, err := m.Workspace.List(ctx)
		for i := 0; err == nil && i < len(listing.Crawls); i++ {
			listing.Crawls[i].File = filepath.Base(listing.Crawls[i].File)
		}
		return listing, err
	}
	all, err := m.allCrawls(ctx)
	listing := &workspace.Listing{Crawls: make([]report.About, len(all)), Problems: []string{}}
	for i, c := range all {
		listing.Crawls[i], listing.Crawls[i].File = c.About, c.ID+workspace.Extension
	}
	return listing, err
}

// surveyFolder brings the catalog's rows in line with the data folder, and describes its crawls.
func (m *Manager) surveyFolder(ctx context.Context, rows []catalog.Crawl) ([]facts, error) {
	ids, err := m.Workspace.IDs()
	if err != nil {
		return nil, err
	}
	known := map[string]catalog.Crawl{}
	for _, row := range rows {
		known[row.ID] = row
	}
	var found []facts
	for _, id := range ids {
		row := known[id]
		delete(known, id)
		row.ID = id
		switch f, err := m.factsOf(ctx, row); {
		case err == nil:
			found = append(found, f)
		case !errors.Is(err, ErrNotFound):
			return nil, err
		}
	}
	for id := range known {
		if err := m.Catalog.Tx(ctx, func(tx *catalog.Tx) error { return tx.ForgetCrawl(ctx, id, m.Now().UnixMilli()) }); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// Crawl returns the crawl with an id.
func (m *Manager) Crawl(ctx context.Context, id string) (*Crawl, error) {
	row, err := m.Catalog.Crawl(ctx, id)
	if err != nil && !errors.Is(err, catalog.ErrNoRow) {
		return nil, err
	}
	row.ID = id
	describe := m.factsOf
	if m.cluster != nil {
		describe = m.factsInCluster
	}
	f, err := describe(ctx, row)
	if err != nil {
		return nil, err
	}
	f.Previous = m.existing(f.Previous)
	return &f.Crawl, nil
}

// idOf returns the id in a crawl's path, or in an id.
func idOf(ref string) string {
	_, name := filepath.Split(ref)
	return strings.TrimSuffix(name, workspace.Extension)
}

// ReadCrawl opens a crawl, named by its id or its file, for itself, so that the screens need not wait for the shelf.
func (m *Manager) ReadCrawl(ctx context.Context, id string, read func(*workspace.Crawl) error) error {
	path, err := m.Workspace.PathOf(idOf(id))
	if err != nil {
		return err
	}
	c, err := m.Workspace.Open(ctx, path, workspace.View{})
	if err != nil {
		return err
	}
	return cmp.Or(read(c), c.Close())
}

// CrawlNamed returns the id of the crawl that an id names: its own, or a project's for its newest crawl with figures.
func (m *Manager) CrawlNamed(ctx context.Context, id string) (string, error) {
	if m.HasCrawl(id) {
		return id, nil
	}
	p, err := m.Project(ctx, id)
	if errors.Is(err, ErrNotFound) {
		return "", failure(ErrNotFound, "there is no crawl or project %q", id)
	} else if err != nil {
		return "", err
	}
	if c := p.Latest(); c != nil {
		return c.ID, nil
	}
	return "", failure(ErrNotFound, "the project %s has no analysed crawl", id)
}
