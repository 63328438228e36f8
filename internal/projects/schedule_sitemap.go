package projects

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/mapgen"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitemap/write"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// publishSitemap writes the sitemap of a crawl to its schedule's folder. What it says names no path of the server.
func (m *Manager) publishSitemap(ctx context.Context, s Schedule, crawl string) (message string, err error) {
	root := m.Scheduling.PublishDir
	if root == "" {
		return "", errors.New("the server has no folder to publish to; start it with --publish-dir")
	}
	err = m.ReadCrawl(ctx, crawl, func(c *workspace.Crawl) error {
		r, err := m.generateSitemap(ctx, c, mapgen.Options{Dir: filepath.Join(root, s.SitemapDir), Format: write.XML, Now: m.Now})
		if err == nil {
			message = strings.Join(append([]string{"published " + termtext.Count(r.URLs, "URL") + "."}, r.Warnings...), " ")
			message = strings.TrimSuffix(message, ".")
		}
		return err
	})
	tidy := strings.NewReplacer(root+string(filepath.Separator), "").Replace
	if refusal, ok := errors.AsType[*mapgen.Refusal](err); ok {
		return "", fmt.Errorf("the published one is left as it is, because %s; if that is meant, remove the folder %s", setup.ByLabel(refusal.Cause), s.SitemapDir)
	} else if err != nil {
		return "", errors.New(setup.ByLabel(tidy(m.placeless(err))))
	}
	return setup.ByLabel(tidy(message)), nil
}
