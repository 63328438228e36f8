package htmlreport

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// chartBars is as many bars as a chart has room for.
const chartBars = 8

// part is one subject of the structure analyses.
type part struct {
	ID, Title, Lead string
	Charts          []panel
	Tables          []*table
}

type panel struct {
	Title, Remark string
	Chart         template.HTML
}

// structure returns the parts, each without what is empty.
func (b *builder) structure() []part {
	parts := []part{b.shape(), b.groups(), b.links(), b.speed(), b.redirects(), b.duplicates(), b.parameters()}
	for i := range parts {
		p := &parts[i]
		p.Charts = slices.DeleteFunc(p.Charts, func(c panel) bool { return c.Chart == "" })
		p.Tables = filled(p.Tables...)
	}
	return slices.DeleteFunc(parts, func(p part) bool { return len(p.Charts)+len(p.Tables) == 0 })
}

// draw makes a chart of tallies, or nothing when all are 0. Those without room are summed up in the last bar.
func draw(kind func([]chart.Bar) template.HTML, tallies []report.Tally, tone func(string) chart.Tone) template.HTML {
	if !slices.ContainsFunc(tallies, func(t report.Tally) bool { return t.Count > 0 }) {
		return ""
	}
	var bars []chart.Bar
	for _, t := range tallies {
		if len(bars) < chartBars {
			bars = append(bars, chart.Bar{Label: clip(cmp.Or(plainName(t.Name), t.Name), nameLength), Value: t.Count, Tone: tone(t.Name)})
		} else {
			bars[chartBars-1] = chart.Bar{Label: "others", Value: bars[chartBars-1].Value + t.Count, Tone: chart.Quiet}
		}
	}
	return kind(bars)
}

func neutral(string) chart.Tone { return chart.Neutral }

func answerTone(answer string) chart.Tone {
	switch {
	case strings.HasPrefix(answer, "2"):
		return chart.Good
	case strings.HasPrefix(answer, "3"):
		return chart.Fair
	case answer == string(page.Skipped), answer == string(page.Pending):
		return chart.Quiet
	default:
		return chart.Bad
	}
}

func indexabilityTone(name string) chart.Tone {
	return cmp.Or(map[string]chart.Tone{report.Indexable: chart.Good, report.Error: chart.Bad, report.Redirect: chart.Fair}[name], chart.Quiet)
}

// byStatus names statuses for a chart, the commonest first.
func byStatus(tallies []report.Tally) template.HTML {
	named := slices.Clone(tallies)
	for i, t := range named {
		named[i].Name = statusName(t.Name)
	}
	slices.SortStableFunc(named, func(a, b report.Tally) int { return cmp.Compare(b.Count, a.Count) })
	return draw(chart.Bars, named, answerTone)
}

func levelTallies(levels []report.Level) []report.Tally {
	var tallies []report.Tally
	for _, l := range levels {
		if len(tallies) < chartBars {
			tallies = append(tallies, report.Tally{Name: strconv.Itoa(l.Level), Count: l.Pages})
		} else {
			last := &tallies[chartBars-1]
			last.Name, last.Count = strconv.Itoa(levels[chartBars-1].Level)+"+", last.Count+l.Pages
		}
	}
	return tallies
}

func (b *builder) shape() part {
	s := b.summary
	return part{
		ID: "shape", Title: "Depth and indexability",
		Lead: "Search engines visit pages near the entry page most often, and list only those that are indexable.",
		Charts: []panel{
			{"Pages by level", "Clicks from the entry page", draw(chart.Columns, levelTallies(s.Levels), neutral)},
			{"Status codes", "Pages requested, by their answer", byStatus(s.Statuses)},
			{"Indexability", "Pages, by what keeps them out of search", draw(chart.Bars, s.Indexability, indexabilityTone)},
		},
		Tables: []*table{
			fill(b, table{
				Title: "URLs that were not requested", Columns: []column{words("Reason"), words("Example"), {"URLs", true}},
				Total: len(s.Skipped), Rest: export("pages"),
			}, s.Skipped, func(k report.Skip) row {
				reason, example := lines(line{Text: skipName(k.Reason)}, minor(k.Detail)), b.link(k.Example)
				if k.Reason == page.IsAction {
					reason, example.Href = text(skipName(k.Reason)), ""
				}
				return row{reason, lines(example), number(k.Count)}
			}),
			fill(b, table{
				Title: "Crawl traps", Remark: "The largest spaces of URLs without end, which the crawl cut off.",
				Columns: []column{words("Pattern"), words("Began at"), {"URLs skipped", true}},
			}, s.Traps, func(t report.Trap) row {
				return row{lines(line{Text: clip(strings.TrimPrefix(t.Pattern, b.origin), urlLength)}, minor(t.Detail)), b.url(t.BeganAt), number(t.Skipped)}
			}),
		},
	}
}

func (b *builder) groups() part {
	p := part{ID: "groups", Title: "URL groups", Lead: "The same figures for each group of pages. Findings count for the group of the URL at fault."}
	groups, name, rest := b.analyses.Groups, "Group", export("groups")
	if groups.Total == 0 {
		if groups = b.analyses.Directories; groups.Total < 2 {
			return part{}
		}
		name, rest = "Directory", rest+" --group-by first-directory"
		p.Title, p.Lead = "Sections of the site", "Pages by their first directory. Findings count for the section of the URL at fault."
	}
	p.Tables = []*table{
		fill(b, table{
			Title: "Pages and findings", Total: groups.Total, Rest: rest,
			Columns: heads(name, "Pages", "Indexable", "2xx", "3xx", "4xx", "5xx", "Failed", "Errors", "Warnings", "Notices"),
		}, groups.Items, func(g report.GroupBreakdown) row {
			s, f, cells := g.Statuses, g.Findings, row{text(clip(g.Name, nameLength))}
			for _, n := range []int{g.Pages, g.Indexable, s.Success, s.Redirect, s.ClientError, s.ServerError, s.Failed, f.Errors, f.Warnings, f.Notices} {
				cells = append(cells, number(n))
			}
			return cells
		}),
		fill(b, table{
			Title: "Depth, links and speed", Total: groups.Total, Rest: rest,
			Columns: heads(name, "Mean level", "Deepest", "Mean link score", "Internal links", "External links", "Median load", "90% within"),
		}, groups.Items, func(g report.GroupBreakdown) row {
			deepest, median, most := unknown(), unknown(), unknown()
			if len(g.Levels) > 0 {
				deepest = number(g.Levels[len(g.Levels)-1].Level)
			}
			if g.Load != nil {
				median, most = duration(g.Load.P50), duration(g.Load.P90)
			}
			return row{
				text(clip(g.Name, nameLength)), decimal(g.MeanLevel), deepest, decimal(g.MeanLinkScore),
				number(g.InternalLinks), number(g.ExternalLinks), median, most,
			}
		}),
	}
	return p
}

func (b *builder) speed() part {
	t := b.summary.LoadTimes
	if t.Pages == 0 {
		return part{}
	}
	percentiles := func(p report.Percentiles) template.HTML {
		return chart.Bars([]chart.Bar{
			{Label: "Half of the pages", Value: wholeMillis(p.P50), Tone: chart.Neutral}, {Label: "90% of the pages", Value: wholeMillis(p.P90), Tone: chart.Neutral},
			{Label: "99% of the pages", Value: wholeMillis(p.P99), Tone: chart.Neutral}, {Label: "All pages", Value: wholeMillis(p.Max), Tone: chart.Neutral},
		})
	}
	return part{
		ID: "speed", Title: "Load times",
		Lead: "How long the server took to deliver the HTML of " + termtext.Count(t.Pages, "page") + " to the crawler, without images or scripts.",
		Charts: []panel{
			{"Pages by load time", "From the request to the last byte", draw(chart.Bars, t.Bands, neutral)},
			{"First byte", "Arrived within this many milliseconds", percentiles(t.FirstByte)},
			{"Last byte", "Arrived within this many milliseconds", percentiles(t.Load)},
		},
		Tables: []*table{fill(b, table{Title: "Slowest pages", Columns: heads("Page", "Load time")}, ranking(t.Slowest),
			func(slow report.Timed) row { return row{b.url(slow.URL), duration(slow.LoadMS)} })},
	}
}
