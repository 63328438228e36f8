package api

import (
	"cmp"
	"context"
	"io"
	"math"

	"github.com/crawlgauge/crawlgauge/internal/mapgen"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitemap"
)

// maxSitemapBytes is past the 50 MB of the protocol, so that a file a little too large is told so.
const maxSitemapBytes = 100 << 20

// SitemapOptions say what sitemap to make of a crawl.
type SitemapOptions struct {
	CrawlPath
	Format     string   `query:"format" doc:"xml, txt, html or ror. The default is xml."`
	BaseURL    string   `query:"base_url" doc:"The address of the folder that the files will be published in."`
	Gzip       bool     `query:"gzip" doc:"Compress the files."`
	PerGroup   bool     `query:"per_group" doc:"Make a file for each URL group."`
	Images     bool     `query:"images" doc:"List each page's images."`
	Hreflang   bool     `query:"hreflang" doc:"List each page's language versions."`
	Timestamps bool     `query:"timestamps" doc:"Give lastmod with the time of day."`
	NoHints    bool     `query:"no_hints" doc:"Leave out changefreq and priority."`
	Changefreq []string `query:"changefreq,explode" doc:"A rule such as /news/=hourly."`
	Priority   []string `query:"priority,explode" doc:"A rule such as /sale/=0.9."`
	Only       string   `query:"only" doc:"List only the URL group with this name."`
}

func (o SitemapOptions) request(limit int) projects.SitemapRequest {
	return projects.SitemapRequest{
		Format: o.Format, BaseURL: o.BaseURL, Gzip: o.Gzip, PerGroup: o.PerGroup, Images: o.Images, Hreflang: o.Hreflang,
		Timestamps: o.Timestamps, NoHints: o.NoHints, Changefreq: o.Changefreq, Priority: o.Priority, Only: o.Only, Limit: limit,
	}
}

type sitemapQuery struct {
	SitemapOptions
	Explain bool `query:"explain" doc:"List each page with its kind, the evidence for it, and its values."`
	Limit   int  `query:"limit" default:"1000" minimum:"0" doc:"With explain, the most pages to list; 0 is all."`
}

func (q *sitemapQuery) listed() int {
	if !q.Explain {
		return 0
	}
	return cmp.Or(q.Limit, math.MaxInt)
}

type sitemapAtInput struct {
	URL string `json:"url" doc:"A sitemap, or a site for all those that its robots.txt names."`
}

type sitemapUpload struct {
	Name        string `query:"name" default:"sitemap.xml" doc:"What to call the file in the result."`
	PublishedAt string `query:"published_at" doc:"The URL that it will have."`
	Upload
}

func (s *server) sitemapRoutes() {
	handle(s, "GET /crawls/{crawl}/sitemap", "describeSitemap", 0, "Say what a sitemap of the crawl holds and leaves out.",
		func(ctx context.Context, in *sitemapQuery) (*mapgen.Generated, error) {
			described, err := s.m.Sitemap(ctx, in.Crawl, in.request(in.listed()))
			return described, located("query", err)
		})
	handleFile(s, "GET /crawls/{crawl}/sitemap/download", "downloadSitemap", "Download a sitemap of the crawl. Several files come as a zip.", []string{binaryType},
		func(ctx context.Context, in *SitemapOptions, begin beginFile) error {
			return located("query", s.m.WriteSitemap(ctx, in.Crawl, in.request(0), func(name string) io.Writer { return begin(name, binaryType) }))
		})
	handle(s, "POST /sitemap/check", "checkSitemap", 0, "Fetch and check a site's sitemaps.",
		func(ctx context.Context, in *struct{ Body sitemapAtInput }) (*sitemap.Checked, error) {
			checked, err := s.m.CheckSitemapAt(ctx, in.Body.URL)
			return checked, located("body", err, "url")
		})
	handle(s, "POST /sitemap/check-file", "checkSitemapFile", 0, "Check the sitemap that is the body. Nothing is requested.",
		func(ctx context.Context, in *sitemapUpload) (*sitemap.Checked, error) {
			body, err := in.open(maxSitemapBytes)
			if err != nil {
				return nil, err
			}
			checked, err := s.m.CheckSitemap(ctx, in.Name, body, in.PublishedAt)
			return checked, located("query", err)
		})
}
