package terminal

import (
	"cmp"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/compare"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/report"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Comparison prints what changed between two crawls.
func Comparison(p *tt.Printer, c *report.Comparison) {
	v, older := view{p, c.New.URL.Origin()}, view{p, c.Old.URL.Origin()}
	v.Table(0, [][]tt.Cell{comparedCrawl("Old", c.Old), comparedCrawl("New", c.New)})
	v.compareWarnings(c)
	v.Line()
	v.changeCounts(c)
	v.figureTrends(c)
	v.checkTrends(c)
	v.findingChanges("New findings", "", c.Findings.New)
	older.findingChanges("Fixed findings", "", c.Findings.Fixed)
	v.urlChanges("Added", "linked now, and not before", c.URLs.Added)
	older.urlChanges("Gone", "no longer linked", c.URLs.Gone)
	v.changedURLs(c.URLs)
	older.urlChanges("Not reached", "by the new crawl, so they may still be there", c.URLs.NotReached)
	older.findingChanges("Not rechecked", "so they may not be fixed", c.Findings.NotRechecked)
	v.urlChanges("Newly reached", "the old crawl missed them, so they may not be new", c.URLs.NewlyReached)
	v.findingChanges("Newly checked", "the old crawl could not have found them", c.Findings.NewlyChecked)
}

func comparedCrawl(label string, a report.About) []tt.Cell {
	_, _, style := ending(a)
	return []tt.Cell{
		tt.Styled(tt.Bold, label), tt.Text(a.Started.Local().Format("2006-01-02 15:04")), {Text: tt.Count(a.PagesRequested, "page"), Right: true},
		tt.Styled(style, a.Ending), tt.Styled(tt.Cyan, tt.Fit(a.URL.Display(), textWidth)), tt.Text(tt.Fit(a.Name, textWidth)),
	}
}

func (v view) compareWarnings(c *report.Comparison) {
	for _, w := range c.Warnings {
		v.Paragraph(0, tt.Yellow, w.Message)
	}
}

func (v view) changeCounts(c *report.Comparison) {
	sentence := func(label string, always int, counts []int, names ...string) []tt.Cell {
		var parts []string
		for i, n := range counts {
			if n > 0 || i < always {
				parts = append(parts, tt.Number(n)+" "+names[i])
			}
		}
		return []tt.Cell{tt.Text(label), tt.Text(strings.Join(parts, ", "))}
	}
	u, f := c.URLs, c.Findings
	v.Table(2, [][]tt.Cell{
		sentence("URLs", 4, []int{u.Added.Total, u.Gone.Total, u.Changed.Total, u.Unchanged, u.NotReached.Total, u.NewlyReached.Total},
			"added", "gone", "changed", "unchanged", "not reached", "newly reached"),
		sentence("Findings", 3, []int{f.New.Total, f.Fixed.Total, f.Unchanged, f.NotRechecked.Total, f.NewlyChecked.Total},
			"new", "fixed", "unchanged", "not rechecked", "newly checked"),
	})
}

func countAnd(count, remark string) string { return strings.TrimSuffix(count+"; "+remark, "; ") }

func (v view) findingChanges(title, remark string, l compare.FindingList) {
	if l.Total == 0 {
		return
	}
	v.Heading(title, countAnd(severityCounts(l.Counts), remark))
	var rows [][]tt.Cell
	for _, f := range l.Items {
		rows = append(rows, []tt.Cell{severityCell(f.Severity), tt.Text(f.Check), tt.Text(v.url(f.URL) + "  " + tt.Fit(cmp.Or(bracketed(f.Reason), v.shortEvidence(f.Evidence)), textWidth))})
	}
	v.Table(2, rows)
	v.leftOut(l.Omitted(), "--limit 0")
}

func bracketed(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}

func (v view) urlChanges(title, remark string, l excerpt.List[compare.URL]) {
	if l.Total == 0 {
		return
	}
	v.Heading(title, countAnd(tt.Count(l.Total, "URL"), remark))
	var rows [][]tt.Cell
	for _, u := range l.Items {
		rows = append(rows, []tt.Cell{tt.Styled(statusStyle(u.Status), u.Status), tt.Text(v.url(u.URL) + "  " + bracketed(u.Reason))})
	}
	v.Table(2, rows)
	v.leftOut(l.Omitted(), "--limit 0")
}

func (v view) changedURLs(u *compare.URLs) {
	if u.Changed.Total == 0 {
		return
	}
	var fields []string
	for _, f := range u.ChangedFields {
		if f.Count > 0 {
			fields = append(fields, f.Field+" "+tt.Number(f.Count))
		}
	}
	if u.ChangedMinor > 0 {
		fields = append(fields, tt.Number(u.ChangedMinor)+" not indexable, listed last")
	}
	v.Heading("Changed", countAnd(tt.Count(u.Changed.Total, "URL"), strings.Join(fields, ", ")))
	for _, c := range u.Changed.Items {
		v.Line(tt.Text("  "), tt.Styled(tt.Cyan, v.url(c.URL)))
		var rows [][]tt.Cell
		for _, change := range c.Changes {
			rows = append(rows, []tt.Cell{tt.Styled(tt.Dim, change.Field), tt.Text(v.changeText(change))})
		}
		v.Table(6, rows)
	}
	v.leftOut(u.Changed.Omitted(), "--limit 0")
}

func (v view) changeText(c compare.Change) string {
	if c.Old == c.New {
		return "other text, still " + c.New
	}
	value := func(text string) string {
		switch {
		case text == "":
			return "none"
		case c.Field == "title", c.Field == "description":
			return "“" + tt.Fit(text, urlWidth) + "”"
		case c.Field == "canonical", c.Field == "redirect_to":
			return v.url(weburl.URL(text))
		default:
			return text
		}
	}
	return value(c.Old) + " → " + value(c.New)
}
