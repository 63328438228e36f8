package htmlreport

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/compare"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// allChanges is the command that lists every change.
const allChanges = "crawlgauge compare PREVIOUS CRAWL --limit 0"

// changes is what differs from the previous crawl.
type changes struct {
	Date     string
	Warnings []string
	Tiles    []Tile
	// Findings are in the open, and Details a click away.
	Findings, Details []*table
}

func (b *builder) changes() *changes {
	c := b.trends.comparison
	f, u := c.Findings, c.URLs
	count := func(name string, n int) Tile { return Tile{Name: name, Value: termtext.Number(n)} }
	changed := &changes{
		Date: date(c.Old.Started),
		Tiles: []Tile{
			count("Findings fixed", f.Fixed.Total), count("New findings", f.New.Total), count("Still open", f.Unchanged),
			count("URLs added", u.Added.Total), count("URLs gone", u.Gone.Total), count("URLs changed", u.Changed.Total),
		},
		Findings: filled(b.changedFindings("Fixed", "", f.Fixed), b.changedFindings("New findings", "", f.New)),
		Details: filled(
			b.changedFindings("Not checked again", "Found last time. This crawl cannot tell whether they are fixed.", f.NotRechecked),
			b.changedFindings("Checked for the first time", "The previous crawl could not have found them.", f.NewlyChecked),
			b.changedURLs(u), b.urlList("URLs added", "", u.Added), b.urlList("URLs gone", "Nothing links to them any more.", u.Gone),
			b.urlList("URLs not reached this time", "They may still be there.", u.NotReached),
			b.urlList("URLs reached for the first time", "They may have been there all along.", u.NewlyReached),
			b.movedFigures(c.Trends),
		),
	}
	if changed.Date == date(c.New.Started) {
		changed.Date += c.Old.Started.Local().Format(", 15:04")
	}
	for _, w := range c.Warnings {
		changed.Warnings = append(changed.Warnings, clip(plainWarning(w), textLength))
	}
	if !c.Comparable {
		changed.Warnings = append(changed.Warnings, "The crawls did not cover the same ground, so no trends stand beside the figures.")
	}
	return changed
}

func (b *builder) changedFindings(title, remark string, list compare.FindingList) *table {
	checks := audit.ChecksByID()
	tones := map[audit.Severity]chart.Tone{audit.Error: chart.Bad, audit.Warning: chart.Fair, audit.Notice: chart.Quiet}
	return fill(b, table{
		Title: title, Remark: remark, Columns: []column{words("Finding"), words("URL and what was found")}, Total: list.Total, Rest: allChanges,
	}, list.Items, func(f compare.Finding) row {
		return row{
			lines(line{Tag: capitalised(string(f.Severity)), Tone: tones[f.Severity], Text: checks[f.Check].Title, Href: b.toCheck(f.Check)}),
			lines(b.link(f.URL), minor(b.evidence(f.URL, cmp.Or(reasonName(f.Reason), f.Evidence)))),
		}
	})
}

func (b *builder) urlList(title, remark string, list excerpt.List[compare.URL]) *table {
	return fill(b, table{Title: title, Remark: remark, Columns: []column{words("URL"), words("Kind")}, Total: list.Total, Rest: allChanges},
		list.Items, func(u compare.URL) row {
			kind := text(capitalised(string(u.Kind)))
			if u.Reason != "" {
				kind.Lines = append(kind.Lines, minor(reasonName(u.Reason)))
			}
			return row{lines(b.answered(u.Status, u.URL)), kind}
		})
}

func (b *builder) changedURLs(urls *compare.URLs) *table {
	list, remark := urls.Changed, ""
	if urls.ChangedMinor > minorRows {
		if b.to == nil {
			list.Items = list.Items[:min(len(list.Items), list.Total-urls.ChangedMinor+minorRows)]
		}
		remark = termtext.Number(urls.ChangedMinor) + " of them are pages that are not indexable, such as filtered lists."
	}
	value := func(v string) string { return clip(cmp.Or(v, "none"), urlLength) }
	return fill(b, table{Title: "URLs changed", Remark: remark, Columns: []column{words("URL"), words("Before → now")}, Total: list.Total, Rest: allChanges},
		list.Items, func(u compare.Changed) row {
			return row{b.url(u.URL), some(u.Changes, len(u.Changes), func(c compare.Change) line {
				l := line{Tag: capitalised(strings.ReplaceAll(c.Field, "_", " ")), Tone: chart.Quiet, Text: value(c.Old) + " → " + value(c.New)}
				if c.Old == c.New {
					l.Text = "changed, and still " + value(c.New)
				}
				return l
			})}
		})
}

func (b *builder) movedFigures(all []report.Trend) *table {
	// Of the figures that are neither good nor bad, only the totals are worth a client's time.
	totals := []string{"pages_total", "resources_total", "external_total", "links_internal", "links_external"}
	moved := slices.DeleteFunc(slices.Clone(all), func(t report.Trend) bool {
		return !newsworthy(t) || t.Verdict == report.Moved && t.Topic != "Status codes" && t.Topic != "Indexability" && !slices.Contains(totals, t.Key)
	})
	sorted := func(c cell, value float64) cell {
		c.Sort = strconv.FormatFloat(value, 'f', -1, 64)
		return c
	}
	return fill(b, table{Title: "Figures that moved", Columns: heads("Figure", "Before", "Now", "Change"), Total: len(moved), Rest: allChanges},
		moved, func(t report.Trend) row {
			shown := NewTrend(t)
			return row{
				text(t.Label), sorted(figure(quantity(*t.Old, t.Unit)), *t.Old), sorted(figure(quantity(*t.New, t.Unit)), *t.New),
				sorted(cell{Lines: []line{{Tag: shown.Text, Tone: shown.Tone}}, Numeric: true}, *t.Change),
			}
		})
}

// capitalised is for the program's own words, which are ASCII.
func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
