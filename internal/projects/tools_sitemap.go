package projects

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/mapgen"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitemap/write"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// SitemapRequest says what sitemap to make of a crawl. The zero value is plain XML.
type SitemapRequest struct {
	// Format is xml, txt, html or ror.
	Format     string `json:"format"`
	BaseURL    string `json:"base_url"`
	Gzip       bool   `json:"gzip"`
	PerGroup   bool   `json:"per_group"`
	Images     bool   `json:"images"`
	Hreflang   bool   `json:"hreflang"`
	Timestamps bool   `json:"timestamps"`
	NoHints    bool   `json:"no_hints"`
	// Changefreq and Priority are rules such as /news/=hourly and /sale/=0.9.
	Changefreq []string `json:"changefreq"`
	Priority   []string `json:"priority"`
	// Only limits it to the URL group with this name.
	Only string `json:"only"`
	// Limit is the most pages that the result explains.
	Limit int `json:"limit"`
}

// blame makes an error that of a field, unless it is nil, the disk's, or already one field's.
func blame(field string, err error) error {
	_, disk := errors.AsType[*fs.PathError](err)
	if _, named := errors.AsType[*setup.Problem](err); err == nil || disk || named {
		return err
	}
	return &setup.Problem{Setting: field, Message: err.Error()}
}

func (r SitemapRequest) options() (mapgen.Options, error) {
	o := mapgen.Options{
		Dir: ".", Gzip: r.Gzip, PerGroup: r.PerGroup, Images: r.Images, Hreflang: r.Hreflang,
		Timestamps: r.Timestamps, NoHints: r.NoHints, Listed: max(r.Limit, 0), Now: time.Now,
	}
	var errs [4]error
	o.Format, errs[0] = write.ParseFormat(cmp.Or(r.Format, string(write.XML)))
	o.Changefreqs, errs[1] = mapgen.ParseChangefreqs(r.Changefreq)
	o.Priorities, errs[2] = mapgen.ParsePriorities(r.Priority)
	if r.BaseURL != "" {
		o.Base, errs[3] = mapgen.ParseBase(r.BaseURL)
	}
	err := errors.Join(blame("format", errs[0]), blame("changefreq", errs[1]), blame("priority", errs[2]), blame("base-url", errs[3]))
	return o, cmp.Or(err, blame("gzip", o.Validate()))
}

// Sitemap describes the sitemap of a crawl, with paths as in its download. A fault of the request, or a crawl
// with nothing to list, is a *setup.Problem.
func (m *Manager) Sitemap(ctx context.Context, id string, r SitemapRequest) (*mapgen.Generated, error) {
	return m.tools.sitemaps.get(ctx, m.Workspace, id, fmt.Sprintf("%#v", r), func() (described *mapgen.Generated, err error) {
		err = m.draftSitemap(ctx, id, r, func(g *mapgen.Generated, _ fs.FS) error {
			described = g
			return nil
		})
		return described, err
	})
}

// WriteSitemap writes the sitemap of a crawl as its one file, or else as a zip. It calls open with a name for
// that once the sitemap is made.
func (m *Manager) WriteSitemap(ctx context.Context, id string, r SitemapRequest, open func(name string) io.Writer) error {
	return m.draftSitemap(ctx, id, r, func(g *mapgen.Generated, folder fs.FS) error {
		if only := g.Sitemaps[0].Files; len(g.Sitemaps) == 1 && len(only) == 1 {
			return copyFile(open(filepath.Base(only[0].Path)), folder, only[0].Path)
		}
		archive := zip.NewWriter(open("sitemap.zip"))
		for _, s := range g.Sitemaps {
			for _, f := range s.Files {
				w, err := archive.CreateHeader(&zip.FileHeader{Name: f.Path, Method: zip.Deflate, Modified: time.Now()})
				if err != nil {
					return err
				}
				if err := copyFile(w, folder, f.Path); err != nil {
					return err
				}
			}
		}
		return archive.Close()
	})
}

func copyFile(w io.Writer, folder fs.FS, name string) error {
	file, err := folder.Open(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, file)
	return cmp.Or(err, file.Close())
}

// draftSitemap writes a sitemap into a folder that lasts for the call of use.
func (m *Manager) draftSitemap(ctx context.Context, id string, r SitemapRequest, use func(*mapgen.Generated, fs.FS) error) error {
	o, err := r.options()
	if err != nil {
		return err
	}
	if o.Dir, err = os.MkdirTemp("", "crawlgauge-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(o.Dir) }()
	var g *mapgen.Generated
	err = m.readApart(ctx, id, r.Only, func(c *workspace.Crawl) (err error) {
		g, err = m.generateSitemap(ctx, c, o)
		return cmp.Or(ctx.Err(), blame("", err))
	})
	if err != nil {
		return err
	}
	m.hidePaths(g, id, o.Dir)
	return use(g, os.DirFS(o.Dir))
}

// hidePaths leaves no path of this machine in a result.
func (m *Manager) hidePaths(g *mapgen.Generated, id, dir string) {
	relative := func(path string) string {
		path, _ = filepath.Rel(dir, path) // It was joined to dir.
		return filepath.ToSlash(path)
	}
	g.Crawl = id
	for i, s := range g.Sitemaps {
		g.Sitemaps[i].Dir = relative(s.Dir)
		for j, f := range s.Files {
			s.Files[j].Path = relative(f.Path)
		}
	}
	if data, err := filepath.Abs(m.Workspace.Dir); err == nil {
		for i, warning := range g.Warnings {
			g.Warnings[i] = strings.ReplaceAll(warning, data+string(filepath.Separator), "")
		}
	}
}
