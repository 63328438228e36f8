package htmlreport

import (
	"cmp"
	"fmt"
	"html/template"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

type cover struct {
	Title, Author string
	Site          line
	Date, Scope   string
	// Partial says why the crawl is not the whole site, or is empty.
	Partial string
	// NeedsRendering is nil unless the crawl saw only the shell of an app.
	NeedsRendering *report.NeedsRendering
	// Limits say what else narrows the report.
	Limits []string
	// Method describes the crawl for those who would repeat it.
	Method []fact
}

type fact struct{ Name, Value string }

func date(t time.Time) string { return t.Local().Format("2 January 2006") }

func (b *builder) cover(o Options) cover {
	s, about := b.summary, b.summary.Crawl
	c := cover{
		Title:  clip(cmp.Or(strings.TrimSpace(o.Title), siteName(about)), 2*nameLength),
		Author: clip(strings.TrimSpace(o.Author), 2*nameLength),
		Site:   b.link(about.URL), Date: date(about.Started), Scope: clip(about.Scope, textLength), Partial: b.partial(),
		NeedsRendering: s.NeedsRendering,
	}
	c.Site.Text = clip(about.URL.Display(), urlLength)
	if lens := b.lens; lens.Only != 0 {
		c.Limits = append(c.Limits, fmt.Sprintf("This report covers only the URL group “%s”.", clip(lens.GroupNames[lens.Only], nameLength)))
	}
	if s.Hidden > 0 {
		c.Limits = append(c.Limits, fmt.Sprintf("A filter leaves %s out of this report.", termtext.Count(s.Hidden, "URL")))
	}
	if b.lens.Mutes != nil {
		c.Limits = append(c.Limits, "Some findings are muted. They are not listed and do not count towards the score.")
	}
	for _, hint := range s.Hints {
		c.Limits = append(c.Limits, clip(withoutCommands(hint), textLength))
	}
	c.Method = []fact{
		{"Crawl", clip(about.Name, nameLength)},
		{"Started", about.Started.Local().Format("2 January 2006, 15:04 MST")},
		{"Took", termtext.Millis(about.DurationSeconds * 1000)},
		{"Pages", requests(s.Pages)},
		{"Resources", requests(s.Resources)},
		{"External URLs", requests(s.External)},
		{"JavaScript", map[bool]string{true: "run in a browser", false: "not run"}[s.Rendered]},
	}
	return c
}

// siteName returns the host as people write it.
func siteName(a report.About) string {
	_, rest, _ := strings.Cut(a.URL.Display(), "://")
	host, _, _ := strings.Cut(rest, "/")
	return strings.TrimPrefix(host, "www.")
}

func requests(s report.States) string {
	return fmt.Sprintf("%s found, %s requested", termtext.Number(s.Total), termtext.Number(s.Fetched+s.Failed))
}

func (b *builder) partial() string {
	about := b.summary.Crawl
	if about.Complete {
		return ""
	}
	why := cmp.Or(map[string]string{
		string(store.MaxPages):    "stopped at its page limit",
		string(store.MaxLevel):    "stopped at its limit of clicks from the entry page",
		string(store.MaxTime):     "stopped at its time limit",
		string(store.Blocked):     "was blocked by the site",
		string(store.Unreachable): "stopped when the site no longer answered",
		report.Running:            "was still running",
	}[about.Ending], "was interrupted")
	return fmt.Sprintf("The crawl %s, after %s. The figures and the score describe only those, and the rest of the site may have faults that are not listed.",
		why, termtext.Count(about.PagesRequested, "page"))
}

type overview struct {
	// Gauge is empty when there is no page to judge.
	Gauge   template.HTML
	Verdict string
	Trend   Trend
	// Severities count the findings, and Figures describe the site.
	Severities, Figures []Tile
}

// Tile is a key figure, for the template "tile". Class gives it a dot in a tone, and Href makes it a link.
type Tile struct {
	Name, Value, Class, Href string
	Trend                    Trend
}

// tile returns a count with the trend of a key, which leads to the rows that it counts.
func (b *builder) tile(name string, n int, key string, rows store.Query) Tile {
	return Tile{Name: name, Value: termtext.Number(n), Href: b.hrefUnlessNone(n, rows), Trend: b.trends.Figure(key)}
}

func (b *builder) overview() overview {
	s, a := b.summary, b.audit
	severity := func(name string, n int, s audit.Severity) Tile {
		t := b.tile(name, n, string(s)+"s", store.From("findings").With("severity", store.Eq, s))
		t.Class = string(s)
		return t
	}
	indexable := 0
	for _, t := range s.Indexability {
		if t.Name == report.Indexable {
			indexable = t.Count
		}
	}
	load := Tile{Name: "Median load time", Value: "–"}
	if s.LoadTimes.Pages > 0 {
		load.Value, load.Trend = termtext.Millis(s.LoadTimes.Load.P50), b.trends.Figure("load_p50_ms")
		load.Href = b.href(timedPages())
	}
	o := overview{
		Verdict: "No page to judge", Trend: b.trends.Figure("health"),
		Severities: []Tile{
			severity("Errors", a.Errors, audit.Error), severity("Warnings", a.Warnings, audit.Warning),
			severity("Notices", a.Notices, audit.Notice),
		},
		Figures: []Tile{
			b.tile("Pages found", s.Pages.Total, "pages_total", allPages()), b.tile("Indexable pages", indexable, "indexability_indexable", indexablePages()), load,
		},
	}
	if a.Health != nil {
		var tone chart.Tone
		o.Verdict, tone = Verdict(*a.Health)
		o.Gauge = chart.Gauge(*a.Health, tone)
	}
	return o
}

// Verdict puts a health score into words and a tone.
func Verdict(health int) (string, chart.Tone) {
	switch {
	case health >= report.GoodHealth:
		return "In good health", chart.Good
	case health >= report.FairHealth:
		return "Needs attention", chart.Fair
	default:
		return "Needs urgent work", chart.Bad
	}
}
