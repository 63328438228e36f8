package report

import (
	"context"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Sitemaps is what the site's sitemaps list, set against what the crawl found.
type Sitemaps struct {
	// Files are those that the crawl knows of, the unread ones first. Read counts those read to their end.
	Files excerpt.List[SitemapFile] `json:"files"`
	Read  int                       `json:"read"`
	// Complete says that the crawl looked for sitemaps and knows all that they list. It is true of a site with none.
	Complete bool `json:"complete"`
	// Listed counts the site's URLs in them, each once. The next three add up to it.
	Listed             int `json:"listed"`
	ListedIndexable    int `json:"listed_indexable"`
	ListedNotIndexable int `json:"listed_not_indexable"`
	ListedNotRequested int `json:"listed_not_requested"`
	// UnlistedIndexable counts the indexable pages in none of them. It is null unless Complete.
	UnlistedIndexable *int `json:"unlisted_indexable"`
	// Orphans counts the findings of that check, and is null if it could not tell.
	Orphans *int `json:"orphans"`
}

// SitemapFile is a sitemap or an index. Detail says why it was not read to its end.
type SitemapFile struct {
	URL   weburl.URL         `json:"url"`
	State store.SitemapState `json:"state"`
	Index bool               `json:"index"`
	// Entries counts its URLs, or the sitemaps of an index.
	Entries int    `json:"entries"`
	Detail  string `json:"detail"`
}

// Holds says in a few words what is in the file, or why that is unknown.
func (f SitemapFile) Holds() string {
	entries := termtext.Count(f.Entries, "URL")
	if f.Index {
		entries = "index of " + termtext.Count(f.Entries, "sitemap")
	}
	switch f.State {
	case store.SitemapRead:
		return entries
	case store.SitemapPartial:
		return entries + ", read in part: " + f.Detail
	case store.SitemapPending:
		return "not read: the crawl stopped before its turn"
	default:
		return "not read: " + f.Detail
	}
}

type sitemapCounter struct {
	Sitemaps
	unlisted int
}

func (c *sitemapCounter) add(r *store.Row) {
	if !r.Flags.Has(page.InSitemap) {
		c.unlisted += oneIf(r.Indexable)
		return
	}
	switch c.Listed++; {
	case r.Indexable:
		c.ListedIndexable++
	case r.Judged:
		c.ListedNotIndexable++
	default:
		c.ListedNotRequested++
	}
}

func (c *sitemapCounter) result(ctx context.Context, crawl *analyze.Crawl, audited *audit.Result, listed int) (Sitemaps, error) {
	files, err := crawl.File.Sitemaps(ctx)
	if c.Complete = files.Whole(); c.Complete {
		c.UnlistedIndexable = &c.unlisted
	}
	files = slices.DeleteFunc(files, func(f store.Sitemap) bool { return f.State == store.SitemapAbsent || f.State == store.SitemapRepeat })
	slices.SortStableFunc(files, func(a, b store.Sitemap) int { return oneIf(a.Whole()) - oneIf(b.Whole()) })
	c.Files = excerpt.List[SitemapFile]{Total: len(files), Items: []SitemapFile{}}
	for _, f := range files {
		if c.Read += oneIf(f.Whole()); len(c.Files.Items) < listed {
			c.Files.Items = append(c.Files.Items, SitemapFile{URL: f.URL, State: f.State, Index: f.Index, Entries: f.Entries, Detail: f.Detail})
		}
	}
	for _, o := range audited.Checks {
		if o.Check == "orphan" && (o.Status == audit.Found || o.Status == audit.Passed) {
			c.Orphans = &o.Findings
		}
	}
	return c.Sitemaps, err
}

// Listing is where a sitemap lists a URL. Lastmod is as written, or empty.
type Listing struct {
	Sitemap weburl.URL `json:"sitemap"`
	Line    int        `json:"line"`
	Lastmod string     `json:"lastmod"`
}

// listingsOf returns up to limit of a URL's entries.
func listingsOf(ctx context.Context, c *analyze.Crawl, r *store.Row, limit int) ([]Listing, error) {
	listings := []Listing{}
	if !r.Flags.Has(page.InSitemap) {
		return listings, nil
	}
	files, err := c.File.Sitemaps(ctx)
	if err != nil {
		return nil, err
	}
	entries, err := c.File.Listings(ctx, r.ID)
	for _, l := range entries[:min(len(entries), limit)] {
		listings = append(listings, Listing{Sitemap: files[l.Sitemap-1].URL, Line: l.Line, Lastmod: l.Lastmod})
	}
	return listings, err
}
