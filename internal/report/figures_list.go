package report

import (
	"fmt"
	"slices"
	"strings"
)

func (l *trendList) auditFigures() {
	l.topic = "Audit"
	l.add("health", "Health", "points", UpIsGood, func(f figures) *float64 {
		if f.Audit.Health == nil {
			return nil
		}
		return new(float64(*f.Audit.Health))
	})
	l.count("errors", "Errors", "findings", UpIsBad, func(f figures) int { return f.Audit.Errors })
	l.count("warnings", "Warnings", "findings", UpIsBad, func(f figures) int { return f.Audit.Warnings })
	l.count("notices", "Notices", "findings", UpIsBad, func(f figures) int { return f.Audit.Notices })
	l.topic = "Broken links"
	l.count("broken_pages", "Broken pages", "URLs", UpIsBad, func(f figures) int { return f.Broken.Pages })
	l.count("broken_resources", "Broken resources", "URLs", UpIsBad, func(f figures) int { return f.Broken.Resources })
	l.count("broken_external", "Broken external URLs", "URLs", UpIsBad, func(f figures) int { return f.Broken.External })
	l.count("broken_unverified", "URLs that turned the crawler away", "URLs", UpIsNeutral, func(f figures) int { return f.Broken.Unverified })
}

func (l *trendList) urlFigures() {
	l.topic = "URLs"
	states := func(key, label string, of func(figures) States) {
		l.count(key+"_total", label+" found", "URLs", UpIsNeutral, func(f figures) int { return of(f).Total })
		l.count(key+"_fetched", label+" fetched", "URLs", UpIsNeutral, func(f figures) int { return of(f).Fetched })
		l.count(key+"_failed", label+" failed", "URLs", UpIsBad, func(f figures) int { return of(f).Failed })
		l.count(key+"_skipped", label+" skipped", "URLs", UpIsNeutral, func(f figures) int { return of(f).Skipped })
		l.count(key+"_pending", label+" pending", "URLs", UpIsNeutral, func(f figures) int { return of(f).Pending })
	}
	states("pages", "Pages", func(f figures) States { return f.Pages })
	states("resources", "Resources", func(f figures) States { return f.Resources })
	states("external", "External URLs", func(f figures) States { return f.External })
	l.count("hidden", "URLs hidden", "URLs", UpIsNeutral, func(f figures) int { return f.Hidden })
	l.topic = "Skipped"
	l.tallies("skipped_%s", "Skipped: %s", "URLs", upIsNeutral, func(f figures) (tallies []Tally) {
		for _, s := range f.Skipped {
			tallies = append(tallies, Tally{string(s.Reason), s.Count})
		}
		return tallies
	})
	l.count("traps", "Traps", "traps", UpIsBad, func(f figures) int { return f.traps })
}

func (l *trendList) structureFigures() {
	l.topic = "Status codes"
	l.tallies("status_%s", "Pages with status %s", "pages", upByAnswer, func(f figures) []Tally { return f.Statuses })
	l.topic = "Indexability"
	l.tallies("indexability_%s", "Pages: %s", "pages", func(name string) Direction {
		switch name {
		case Indexable:
			return UpIsGood
		case Error:
			return UpIsBad
		default:
			return UpIsNeutral
		}
	}, func(f figures) []Tally { return f.Indexability })
	l.topic = "Levels"
	byLevel := func(f figures) map[int]Level {
		levels := map[int]Level{}
		for _, level := range f.Levels {
			levels[level.Level] = level
		}
		return levels
	}
	levels, deepest := map[*Summary]map[int]Level{l.then.Summary: byLevel(l.then), l.now.Summary: byLevel(l.now)}, -1
	for _, level := range slices.Concat(l.then.Levels, l.now.Levels) {
		deepest = max(deepest, level.Level)
	}
	for n := range deepest + 1 {
		key, label := fmt.Sprint("level_", n), fmt.Sprint(" at level ", n)
		l.count(key+"_pages", "Pages"+label, "pages", UpIsNeutral, func(f figures) int { return levels[f.Summary][n].Pages })
		l.count(key+"_fetched", "Fetched"+label, "pages", UpIsNeutral, func(f figures) int { return levels[f.Summary][n].Fetched })
		l.count(key+"_indexable", "Indexable"+label, "pages", UpIsNeutral, func(f figures) int { return levels[f.Summary][n].Indexable })
	}
}

// sitemapFigures are unknown for a crawl that did not read all sitemaps.
func (l *trendList) sitemapFigures() {
	l.topic = "Sitemaps"
	count := func(key, label, unit string, up Direction, of func(Sitemaps) *int) {
		l.add(key, label, unit, up, func(f figures) *float64 {
			if n := of(f.Sitemaps); f.Sitemaps.Complete && n != nil {
				return new(float64(*n))
			}
			return nil
		})
	}
	count("sitemaps_files_total", "Sitemap files", "files", UpIsNeutral, func(s Sitemaps) *int { return &s.Files.Total })
	count("sitemaps_read", "Sitemap files read", "files", UpIsNeutral, func(s Sitemaps) *int { return &s.Read })
	count("sitemaps_listed", "URLs in sitemaps", "URLs", UpIsNeutral, func(s Sitemaps) *int { return &s.Listed })
	count("sitemaps_listed_indexable", "Listed and indexable", "URLs", UpIsGood, func(s Sitemaps) *int { return &s.ListedIndexable })
	count("sitemaps_listed_not_indexable", "Listed but not indexable", "URLs", UpIsBad, func(s Sitemaps) *int { return &s.ListedNotIndexable })
	count("sitemaps_listed_not_requested", "Listed but not requested", "URLs", UpIsNeutral, func(s Sitemaps) *int { return &s.ListedNotRequested })
	count("sitemaps_unlisted_indexable", "Indexable but not listed", "pages", UpIsBad, func(s Sitemaps) *int { return s.UnlistedIndexable })
	count("sitemaps_orphans", "Orphans", "pages", UpIsBad, func(s Sitemaps) *int { return s.Orphans })
}

func (l *trendList) linkFigures() {
	l.topic = "Links"
	l.count("links_internal", "Internal links", "links", UpIsNeutral, func(f figures) int { return f.Links.Internal })
	l.count("links_external", "External links", "links", UpIsNeutral, func(f figures) int { return f.Links.External })
	l.tallies("links_to_%s", "Links to pages: %s", "links", upByAnswer, func(f figures) []Tally { return f.Links.ByTargetStatus })
	l.tallies("internal_per_page_%s", "Pages with %s internal links", "pages", upIsNeutral, func(f figures) []Tally { return f.Links.InternalPerPage })
	l.tallies("external_per_page_%s", "Pages with %s external links", "pages", upIsNeutral, func(f figures) []Tally { return f.Links.ExternalPerPage })
}

func (l *trendList) timeFigures() {
	l.topic = "Load times"
	times := func(key, label string, of func(figures) Percentiles) {
		for i, name := range [][2]string{{"p50", "median"}, {"p90", "90th percentile"}, {"p99", "99th percentile"}, {"max", "slowest"}} {
			l.add(key+"_"+name[0]+"_ms", label+", "+name[1], UnitMillis, UpIsBad, func(f figures) *float64 {
				if f.LoadTimes.Pages == 0 {
					return nil
				}
				p := of(f)
				return new([]float64{p.P50, p.P90, p.P99, p.Max}[i])
			})
		}
	}
	times("load", "Load time", func(f figures) Percentiles { return f.LoadTimes.Load })
	times("ttfb", "First byte", func(f figures) Percentiles { return f.LoadTimes.FirstByte })
	l.count("load_pages", "Pages timed", "pages", UpIsNeutral, func(f figures) int { return f.LoadTimes.Pages })
	l.tallies("load_%s", "Pages loading in %s", "pages", upIsNeutral, func(f figures) []Tally { return f.LoadTimes.Bands })
}

func (l *trendList) textFigures() {
	texts := func(topic string, of func(figures) Texts) {
		name := strings.ToLower(topic)
		l.topic = topic
		l.count(name+"_unique", "Unique "+name, "pages", UpIsGood, func(f figures) int { return of(f).Unique })
		l.count(name+"_duplicate", "Duplicate "+name, "pages", UpIsBad, func(f figures) int { return of(f).Duplicate })
		l.count(name+"_missing", "Missing "+name, "pages", UpIsBad, func(f figures) int { return of(f).Missing })
	}
	texts("Titles", func(f figures) Texts { return f.Titles })
	texts("Descriptions", func(f figures) Texts { return f.Descriptions })
}

func (l *trendList) crawlFigures() {
	l.topic = "Crawl"
	l.count("pages_requested", "Pages requested", "pages", UpIsNeutral, func(f figures) int { return f.Crawl.PagesRequested })
	l.add("duration_seconds", "Duration", UnitSeconds, UpIsNeutral, func(f figures) *float64 { return new(f.Crawl.DurationSeconds) })
	l.count("not_modified", "URLs that answered 304", "URLs", UpIsNeutral, func(f figures) int { return f.Transfer.NotModified })
	l.add("saved_bytes", "Saved by 304", UnitBytes, UpIsNeutral, func(f figures) *float64 { return new(float64(f.Transfer.SavedBytes)) })
	l.count("truncated", "URLs cut short", "URLs", UpIsBad, func(f figures) int { return f.Transfer.Truncated })
}
