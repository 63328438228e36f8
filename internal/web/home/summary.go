package home

import (
	"html/template"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// summary is how a project stands.
type summary struct {
	*projects.Project
	// Latest is the crawl that speaks for it, or nil. Series is it and those like it, the oldest first.
	Latest *projects.Crawl
	Series []projects.Crawl
	// Unlike counts the judged crawls that are not in the series.
	Unlike  int
	Gauge   template.HTML
	Verdict string
	Trend   htmlreport.Trend
	Tiles   []htmlreport.Tile
}

// measure is a figure that is followed over time.
type measure struct {
	name, class, screen string
	tone                chart.Tone
	up                  report.Direction
	of                  func(*projects.Figures) int
}

func measures() (health measure, counts []measure) {
	return measure{"Health", "", "", chart.Neutral, report.UpIsGood, func(f *projects.Figures) int { return *f.Health }}, []measure{
		{"Errors", "error", "/findings", chart.Bad, report.UpIsBad, func(f *projects.Figures) int { return f.Errors }},
		{"Warnings", "warning", "/findings", chart.Fair, report.UpIsBad, func(f *projects.Figures) int { return f.Warnings }},
		{"Indexable pages", "", "/indexability", chart.Quiet, report.UpIsNeutral, func(f *projects.Figures) int { return f.Indexable }},
	}
}

func summarise(p *projects.Project) summary {
	s := summary{Project: p}
	judged := slices.DeleteFunc(slices.Clone(p.Crawls), func(c projects.Crawl) bool { return c.Figures == nil || c.Figures.Health == nil })
	if len(judged) == 0 {
		return s
	}
	// A crawl that broke off says less about the site than an older one that went as far as it was meant to.
	ofSite := report.PreferSite(judged)
	latest := ofSite[max(slices.IndexFunc(ofSite, func(c projects.Crawl) bool { return c.Complete || c.Ending == string(store.MaxPages) }), 0)]
	for _, c := range slices.Backward(judged) {
		if c.ID == latest.ID || alike(c, latest) && !c.Started.After(latest.Started) {
			s.Series = append(s.Series, c)
		}
	}
	health, counts := measures()
	verdict, tone := htmlreport.Verdict(*latest.Figures.Health)
	s.Latest, s.Unlike, s.Verdict, s.Gauge, s.Trend = &latest, len(judged)-len(s.Series), verdict, chart.Gauge(*latest.Figures.Health, tone), health.trend(s.Series)
	for _, m := range counts {
		s.Tiles = append(s.Tiles, htmlreport.Tile{
			Name: m.name, Class: m.class, Value: termtext.Number(m.of(latest.Figures)), Trend: m.trend(s.Series), Href: ui.Paths{CrawlID: latest.ID}.To(m.screen),
		})
	}
	return s
}

// alike reports whether two crawls saw as much of the site, so that a change between them is the site's.
func alike(a, b projects.Crawl) bool {
	return a.FromList == b.FromList && a.Ending == b.Ending && (a.Complete || a.PagesRequested == b.PagesRequested)
}

// trend is the last step of a series.
func (m measure) trend(series []projects.Crawl) htmlreport.Trend {
	last := len(series) - 1
	if last < 1 {
		return htmlreport.Trend{}
	}
	return ui.CountTrend(m.up, int64(m.of(series[last].Figures)-m.of(series[last-1].Figures)))
}
