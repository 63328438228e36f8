package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/audit/gate"
	"github.com/crawlgauge/crawlgauge/internal/report"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Audit prints an audit by priority. With all, it lists every finding instead of the first of each check.
func Audit(p *tt.Printer, a *report.Audited, all bool) {
	v := view{p, a.Crawl.URL.Origin()}
	v.Line(tt.Styled(tt.Bold, a.Crawl.Name), tt.Text("  "), tt.Styled(tt.Cyan, a.Crawl.URL.Display()))
	v.healthLine(a.Result)
	v.baselineLine(a.Baseline)
	checks, unknown := audit.ChecksByID(), a.Unknown()
	for _, o := range a.Found() {
		findings, count := unknown[o.Check].Items, unknown[o.Check].Total
		switch {
		case all:
			findings = slices.DeleteFunc(slices.Clone(a.Findings), func(f gate.Finding) bool { return f.Check != o.Check })
		case count == 0:
			continue
		case a.Baseline != nil:
			findings = first(findings)
		default:
			findings = nil
			for _, f := range o.Examples {
				findings = append(findings, gate.Finding{Finding: f})
			}
		}
		v.Line()
		v.Line(severityCell(o.Severity), tt.Text("  "), tt.Styled(tt.Bold, o.Title), tt.Styled(tt.Dim, "  "+o.Check+", "+extentAgainst(a, o, count)))
		v.whyAndFix(checks[o.Check])
		for _, f := range findings {
			v.auditFinding(f)
		}
		if count > len(findings) {
			v.Line(tt.Styled(tt.Dim, fmt.Sprintf("    and %s more: crawlgauge audit %s --check %s", tt.Number(count-len(findings)), tt.Word(a.Crawl.Ref()), o.Check)))
		}
	}
	v.unjudged(a.Checks)
	if a.Gate != nil {
		v.Line()
		v.verdictLine(a.Gate)
	}
}

// Gate prints a gate's verdict in short, with the first findings that failed it.
func Gate(p *tt.Printer, a *report.Audited) {
	v := view{p, a.Crawl.URL.Origin()}
	v.baselineLine(a.Baseline)
	unknown := a.Unknown()
	for _, o := range a.Found() {
		if findings := unknown[o.Check]; findings.Total > 0 && a.Fails(findings.Items[0]) {
			v.Line(severityCell(o.Severity), tt.Text("  "), tt.Styled(tt.Bold, o.Title), tt.Styled(tt.Dim, "  "+o.Check+", "+a.Count(findings.Total)))
			for _, f := range first(findings.Items) {
				v.auditFinding(f)
			}
		}
	}
}

func (v view) verdictLine(g *gate.Verdict) {
	style := tt.Red
	if g.Outcome == gate.Passed {
		style = tt.Green
	}
	v.Paragraph(0, style, g.Message)
}

func extentAgainst(a *report.Audited, o audit.Outcome, unknown int) string {
	if a.Baseline == nil {
		return findingExtent(o)
	}
	return fmt.Sprintf("%s of %s", a.Count(unknown), tt.Number(o.Findings))
}

func (v view) baselineLine(b *gate.Baseline) {
	if b == nil {
		return
	}
	text := fmt.Sprintf("Against the baseline: %s new, %s known, %s fixed", tt.Number(b.New), tt.Number(b.Known), tt.Number(b.Fixed))
	if b.NotRechecked > 0 {
		text += fmt.Sprintf(", %s not rechecked", tt.Number(b.NotRechecked))
	}
	if b.NewlyChecked > 0 {
		text += fmt.Sprintf(". The baseline could not have found %s of the new", tt.Number(b.NewlyChecked))
	}
	v.Paragraph(0, tt.Plain, text+".")
}

func (v view) whyAndFix(c audit.Check) {
	v.Paragraph(2, tt.Plain, "Why: "+c.Why)
	v.Paragraph(2, tt.Plain, "Fix: "+c.Fix)
}

// auditFinding never wraps, so that no line of a CI log begins with a page's own words.
func (v view) auditFinding(f gate.Finding) {
	mark := tt.Text("    ")
	if f.New != nil && *f.New {
		mark = tt.Styled(tt.Red, "    new ")
	}
	v.Line(mark, tt.Styled(tt.Cyan, v.url(f.URL)), tt.Styled(tt.Dim, "  "+v.shortEvidence(f.Evidence)))
}

// unjudged names what was not checked, and counts the checks that found nothing.
func (v view) unjudged(outcomes []audit.Outcome) {
	var rows [][]tt.Cell
	counts, last := map[audit.Status]int{}, ""
	for _, o := range outcomes {
		counts[o.Status]++
		if o.Note == "" {
			continue
		}
		note := v.shortEvidence(o.Note)
		if o.Unchecked > 0 {
			note = tt.Count(o.Unchecked, "URL") + ", such as: " + note
		}
		if note == last {
			note = "likewise"
		} else {
			last = note
		}
		rows = append(rows, []tt.Cell{tt.Text(o.Check), tt.Styled(tt.Dim, note)})
	}
	if len(rows) > 0 {
		v.Heading("Not checked", "wholly or in part")
		v.Table(2, rows)
	}
	var parts []string
	for _, s := range []audit.Status{audit.Found, audit.Passed, audit.NotApplicable, audit.NotChecked, audit.Muted} {
		if name := strings.ReplaceAll(string(s), "-", " "); counts[s] > 0 {
			parts = append(parts, tt.Number(counts[s])+" "+strings.Replace(name, "found", "found something", 1))
		}
	}
	v.Line()
	v.Paragraph(0, tt.Dim, fmt.Sprintf("%s: %s.", tt.Count(len(outcomes), "check"), strings.Join(parts, ", ")))
}
