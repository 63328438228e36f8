package terminal

import (
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/report"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Priorities prints the health score and the things to fix first. URLs on origin are shown as paths.
func Priorities(p *tt.Printer, result *audit.Result, origin string) {
	v := view{p, origin}
	v.Line()
	v.healthLine(result)
	found := result.Found()
	if len(found) == 0 {
		return
	}
	v.Heading("Fix first", "")
	for i, o := range first(found) {
		severity := severityCell(o.Severity)
		severity.Text = fmt.Sprintf("%-7s", severity.Text)
		v.Line(tt.Text(fmt.Sprintf("  %d  ", i+1)), severity, tt.Text("  "+o.Title), tt.Styled(tt.Dim, "  "+findingExtent(o)))
		if len(o.Examples) > 0 {
			const indent = "              "
			f := o.Examples[0]
			// The URL stays whole, so that it can be copied.
			room := max(v.Width-len(indent)-tt.Width(v.url(f.URL))-len("  "), textWidth/2)
			v.Line(tt.Text(indent), tt.Styled(tt.Cyan, v.url(f.URL)), tt.Styled(tt.Dim, "  "+tt.Fit(v.shortEvidence(f.Evidence), room)))
		}
	}
}

func (v view) healthLine(r *audit.Result) {
	score := tt.Styled(tt.Dim, "unknown")
	if r.Health != nil {
		switch score.Text = fmt.Sprintf("%d of 100", *r.Health); {
		case *r.Health >= report.GoodHealth:
			score.Style = tt.Green
		case *r.Health >= report.FairHealth:
			score.Style = tt.Yellow
		default:
			score.Style = tt.Red
		}
	}
	v.Line(tt.Styled(tt.Bold, "Health "), score, tt.Text("  "+severityCounts(r.Counts)))
}

func severityCounts(c audit.Counts) string {
	return tt.Count(c.Errors, "error") + ", " + tt.Count(c.Warnings, "warning") + ", " + tt.Count(c.Notices, "notice")
}

func severityCell(s audit.Severity) tt.Cell {
	return tt.Styled(map[audit.Severity]tt.Style{audit.Error: tt.Red, audit.Warning: tt.Yellow, audit.Notice: tt.Blue}[s], string(s))
}

// findingExtent counts a check's findings, and the indexable pages they touch if those are more.
func findingExtent(o audit.Outcome) string {
	text := tt.Count(o.Findings, "finding")
	if o.PagesTouched > o.Findings {
		text += " touching " + tt.Count(o.PagesTouched, "indexable page")
	}
	return text
}

// shortEvidence shortens the site's own URLs to their path.
func (v view) shortEvidence(evidence string) string {
	return strings.ReplaceAll(evidence, " "+v.origin+"/", " /")
}
