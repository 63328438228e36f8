package htmlreport

import (
	"cmp"
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func (b *builder) sitemaps() part {
	s := b.summary.Sitemaps
	p := part{
		ID: "sitemaps", Title: "Sitemaps",
		Lead: fmt.Sprintf("A sitemap should list the indexable pages and nothing else. The crawl read %s, and found %s listed.",
			termtext.Count(s.Read, "file"), termtext.Count(s.Listed, "URL")),
		Tables: []*table{fill(b, table{
			Title: "Sitemap files", Columns: []column{words("File"), words("Contents")}, Total: s.Files.Total, Rest: export("sitemaps"),
			query: store.From("sitemaps"),
		}, s.Files.Items, func(f report.SitemapFile) row {
			file := b.link(f.URL)
			file.Href = cmp.Or(b.href(store.From("sitemap_urls").With("sitemap", store.Eq, f.URL)), file.Href)
			return row{lines(file), text(f.Holds())}
		})},
	}
	if !s.Complete {
		p.Lead += " Not all files could be read, so there may be more."
	}
	if s.Listed == 0 {
		return p
	}
	rows := store.From("all_urls").With("flags", store.Has, "in-sitemap")
	good := b.bar("Indexable", s.ListedIndexable, chart.Good, "sitemaps_listed_indexable", rows.With("indexable", store.Eq, true))
	listed := []chart.Bar{
		good,
		b.bar("Not indexable", s.ListedNotIndexable, chart.Bad, "sitemaps_listed_not_indexable", rows.With("indexable", store.Eq, false)),
	}
	if s.ListedNotRequested > 0 {
		listed = append(listed, b.bar("Not requested", s.ListedNotRequested, chart.Quiet, "sitemaps_listed_not_requested", rows.With("indexable", store.Empty, "")))
	}
	good.Label = "Listed"
	indexable := []chart.Bar{good}
	if s.Orphans != nil {
		indexable = append(indexable, b.bar("Of those, orphans", *s.Orphans, chart.Bad, "sitemaps_orphans", findingsOf("orphan")))
	}
	if s.UnlistedIndexable != nil {
		unlisted := indexablePages().With("flags", store.Lacks, "in-sitemap")
		indexable = append(indexable, b.bar("Not listed", *s.UnlistedIndexable, chart.Fair, "sitemaps_unlisted_indexable", unlisted))
	}
	p.Charts = []panel{{"URLs in sitemaps", "By what the crawl found there", chart.Bars(listed)}}
	if len(indexable) > 1 {
		p.Charts = append(p.Charts, panel{"Indexable pages", "An orphan is in a sitemap, but no link leads to it", chart.Bars(indexable)})
	}
	return p
}
