package htmlreport

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// subject is a screen on one side of a site.
type subject struct {
	Tiles []Tile
	part
	// Checks are those on the subject that found something.
	Checks   []*check
	Previews []previewList
	// Sections follow under headings of their own.
	Sections []part
}

// screen finishes a subject. Its checks are those whose topic is one of about, or whose id contains one.
func (b *builder) screen(s subject, about ...string) Screen {
	s.part = s.tidied()
	for i := range s.Sections {
		s.Sections[i] = s.Sections[i].tidied()
	}
	for _, o := range b.audit.Found() {
		if slices.ContainsFunc(about, func(word string) bool { return o.Topic == word || strings.Contains(o.Check, word) }) {
			s.Checks = append(s.Checks, &check{Outcome: o, Trend: b.trends.check(o.Check), Href: b.toCheck(o.Check)})
		}
	}
	slices.SortStableFunc(s.Checks, func(a, b *check) int { return a.Severity.Compare(b.Severity) })
	return Screen{Title: s.Title, Lead: s.Lead, Template: "subject-screen", View: s}
}

// Levels is about how many clicks pages are from the entry page.
func (s Screens) Levels() Screen {
	b := s.b
	levels := b.summary.Levels
	return b.screen(subject{part: part{
		Title: "Levels", Lead: "A page’s level is the fewest clicks from the entry page. Search engines visit the nearest pages most often.",
		Charts: []panel{b.levelPanel(), {
			"Indexable pages by level", "Those that can appear in search",
			b.levelChart("indexable", chart.Good, func(l report.Level) int { return l.Indexable }, indexablePages()),
		}},
		Tables: []*table{fill(b, table{
			Title: "Every level", Columns: heads("Level", "Pages", "Answered", "Indexable"), Total: len(levels), query: store.From("levels"),
		}, levels[:min(len(levels), screenRows)], func(l report.Level) row {
			at := allPages().With("level", store.Eq, l.Level)
			return row{
				text(strconv.Itoa(l.Level)), b.counted(l.Pages, levelKey(l, "pages"), at),
				b.counted(l.Fetched, levelKey(l, "fetched"), at.With("state", store.Eq, "fetched")),
				b.counted(l.Indexable, levelKey(l, "indexable"), at.With("indexable", store.Eq, true)),
			}
		}), b.traps()},
	}}, "level-deep", "orphan", "crawl-trap", "dead-end", "single-inlink")
}

// Titles is about titles and descriptions, and how they look in search results.
func (s Screens) Titles() Screen {
	b := s.b
	return b.screen(subject{Previews: b.previewLists(), part: part{
		Title: "Titles and descriptions", Lead: "They are what people read in search results, before they choose where to click.",
		Charts: []panel{b.uniqueness("title", b.summary.Titles), b.uniqueness("description", b.summary.Descriptions)},
		Tables: []*table{b.repeats("title", b.summary.Titles), b.repeats("description", b.summary.Descriptions)},
	}}, "Titles", "Descriptions")
}

// Links is about links and their targets.
func (s Screens) Links() Screen {
	b := s.b
	l := b.summary.Links
	internal, external := clickableLinks().With("target_kind", store.Ne, "external"), clickableLinks().With("target_kind", store.Eq, "external")
	if b.lens.Hidden != nil {
		// These count links to hidden URLs too, which the table leaves out.
		internal, external = store.Query{}, store.Query{}
	}
	v := subject{part: b.links(), Sections: []part{b.redirects()}, Tiles: []Tile{
		b.tile("Internal links", l.Internal, "links_internal", internal), b.tile("External links", l.External, "links_external", external),
		b.tile("External URLs", b.summary.External.Total, "external_total", store.From("external")),
		b.tile("Redirects", b.analyses.Redirects.Total, "", store.From("redirects")),
	}}
	v.Lead = "Links tell search engines which pages matter and what they are about."
	return b.screen(v, "link", "anchor", "fragment", "status-4xx", "status-5xx", "no-response", "resource-broken", "external-broken", "redirect-chain", "redirect-loop")
}

// Indexability is about what can appear in search, and what the sitemaps say to that.
func (s Screens) Indexability() Screen {
	b := s.b
	sitemaps := b.sitemaps()
	return b.screen(subject{part: part{
		Title: "Indexability", Lead: "A page is indexable if it answers 200, robots may read it, it has no noindex, and no other page is its canonical.",
		Charts: append([]panel{b.indexabilityPanel()}, sitemaps.Charts...),
	}, Sections: []part{{ID: sitemaps.ID, Title: sitemaps.Title, Lead: sitemaps.Lead, Tables: sitemaps.Tables}}},
		"Directives", "Canonicals", "robots.txt", audit.SitemapsTopic, "orphan")
}

// Speed is about load times, and the pace at which they were measured.
func (s Screens) Speed() Screen {
	b := s.b
	v := subject{part: b.speed()}
	if v.Title = "Load times"; v.Lead == "" {
		v.Lead = "How long the server took to deliver each page."
	}
	timeline := func(title, remark string, value func(report.PaceSpan) float64, show func(float64) string) panel {
		slots := make([]chart.Slot, len(b.extras.Pace))
		for i, span := range b.extras.Pace {
			at := termtext.Millis(span.Seconds * 1000)
			slots[i] = chart.Slot{Lower: value(span), Label: at, Tip: show(value(span)) + " after " + at, Href: b.href(requestedIn(b.extras.Pace, i))}
		}
		return panel{title, remark, chart.Timeline(slots, chart.Neutral, chart.Neutral, show, title+" over the crawl")}
	}
	if len(b.extras.Pace) > 1 {
		v.Sections = []part{{ID: "pace", Title: "The crawl’s pace", Lead: "The crawler asks for more at once while the server stays quick, and backs off when it slows.", Charts: []panel{
			timeline("Parallel requests", "The most at once", func(s report.PaceSpan) float64 { return s.Parallel },
				func(n float64) string { return termtext.Number(int(math.Round(n))) }),
			timeline("Response time", "The median time to the first byte", func(s report.PaceSpan) float64 { return s.ResponseMS }, termtext.Millis),
		}}}
	}
	return b.screen(v, "response-slow", "html-too-large", "uncompressed", "no-conditional-get", "image-heavy")
}

// Duplicates is about pages that say the same, and the parameters that multiply them.
func (s Screens) Duplicates() Screen {
	v := subject{part: s.b.duplicates()}
	if s.b.analyses.Parameters.Total > 0 {
		v.Sections = []part{s.b.parameters()}
	}
	return s.b.screen(v, "duplicate", "host-variants", "parameter")
}
