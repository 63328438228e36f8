package projects

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/mapgen"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// generateSitemap is mapgen.Generate with the earlier crawls and their dates. In a cluster those dates are files of their
// crawls, so that any server can write the next sitemap.
func (m *Manager) generateSitemap(ctx context.Context, c *workspace.Crawl, o mapgen.Options) (*mapgen.Generated, error) {
	o.HistoryDir = m.Workspace.HistoryDir()
	if m.cluster != nil {
		dir, remove, err := m.cluster.Scratch()
		if err != nil {
			return nil, err
		}
		defer remove()
		o.HistoryDir = dir
	}
	// A crawl from the shell may name its previous one by a path, which no warning is to repeat.
	var pathsAndIDs []string
	o.Open = func(ctx context.Context, ref string, read func(*analyze.Crawl) error) error {
		pathsAndIDs = append(pathsAndIDs, ref, idOf(ref))
		if err := m.fetchFiles(ctx, idOf(ref), catalog.HistoryFiles, o.HistoryDir); err != nil {
			return err
		}
		return m.ReadCrawl(ctx, ref, func(c *workspace.Crawl) error { return read(c.Crawl) })
	}
	g, err := mapgen.Generate(ctx, c.Crawl, o)
	if err != nil {
		return nil, err
	}
	for i, warning := range g.Warnings {
		g.Warnings[i] = strings.NewReplacer(pathsAndIDs...).Replace(warning)
	}
	name := mapgen.HistoryFile(c.Info)
	if _, err := os.Stat(filepath.Join(o.HistoryDir, name)); err == nil && m.cluster != nil {
		// Without it the next sitemap reads the earlier crawls again.
		m.report(m.shareFiles(ctx, c.ID, catalog.HistoryFiles, o.HistoryDir, []string{name}, nil))
	}
	return g, nil
}
