package projects

import (
	"archive/zip"
	"context"
	"errors"
	"html"
	"io"
	"os"
	"path/filepath"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/box"
	"github.com/crawlgauge/crawlgauge/internal/search/static"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// SearchFolder is the folder in the zip of a static search.
const SearchFolder = "search"

// Search answers a query on a crawl, after building its index if need be. An unknown group is a *setup.Problem.
func (m *Manager) Search(ctx context.Context, id string, r search.Request) (answer *search.Answer, info search.Info, err error) {
	err = m.useIndex(ctx, id, func(x *search.Index) (err error) {
		info = x.Info()
		answer, err = workspace.Search(ctx, x, r)
		return err
	})
	return answer, info, err
}

// WriteSearch writes a crawl's static search as a zip. It calls open with a name for that once the files are made.
// A fault of the options, or a crawl with nothing to search, is a *setup.Problem.
func (m *Manager) WriteSearch(ctx context.Context, id string, o static.Options, open func(name string) io.Writer) error {
	if err := o.Check(); err != nil {
		return blame("base-url", err)
	}
	dir, err := os.MkdirTemp("", "crawlgauge-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	err = m.useIndex(ctx, id, func(x *search.Index) error {
		if x.Info().Pages == 0 {
			return blame("", workspace.ErrNothingToSearch)
		}
		_, err := static.Export(ctx, x, filepath.Join(dir, SearchFolder), o)
		return err
	})
	if err != nil {
		return err
	}
	archive := zip.NewWriter(open(SearchFolder + ".zip"))
	if err := archive.AddFS(os.DirFS(dir)); err != nil {
		return err
	}
	return archive.Close()
}

const searchedCopies = 5

// CrawlsOf describes a project's crawls with their files, the newest first.
func (m *Manager) CrawlsOf(ctx context.Context, project string) ([]report.About, error) {
	p, err := m.Project(ctx, project)
	if err != nil {
		return nil, err
	}
	var crawls []report.About
	for _, c := range report.PreferSite(p.Crawls) {
		// A cluster's crawls are fetched for this, so no more than are likely to hold a good one.
		if m.cluster != nil && (c.Ending == report.Running || len(crawls) == searchedCopies) {
			continue
		}
		if c.File, err = m.Workspace.PathOf(c.ID); err == nil {
			crawls = append(crawls, c.About)
		} else if !errors.Is(err, workspace.ErrNoCrawl) {
			return nil, err
		}
	}
	return crawls, nil
}

// SearchTag returns the HTML that puts the search box on a page, for the URL or path that its script lies below.
func SearchTag(folder string) string {
	return `<script src="` + html.EscapeString(folder+"/"+box.ScriptName) + `" async></script>`
}
