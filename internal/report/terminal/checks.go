package terminal

import (
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Checks prints the catalogue, by topic.
func Checks(p *tt.Printer, checks []audit.Check) {
	var rows [][]tt.Cell
	for i, c := range checks {
		if i == 0 || c.Topic != checks[i-1].Topic {
			rows = append(rows, []tt.Cell{tt.Styled(tt.Bold, c.Topic)})
		}
		title := c.Title
		for _, t := range c.Thresholds {
			title += fmt.Sprintf(" [%s=%s]", t.Name, t.DefaultText())
		}
		rows = append(rows, []tt.Cell{tt.Text("  " + c.ID), severityCell(c.Severity), tt.Text(title)})
	}
	p.Table(0, rows)
	p.Line()
	p.Paragraph(0, tt.Dim, tt.Count(len(checks), "check")+", with their thresholds in brackets. crawlgauge checks ID explains one.")
}

// Check prints one check in full.
func Check(p *tt.Printer, c audit.Check) {
	p.Line(severityCell(c.Severity), tt.Text("  "), tt.Styled(tt.Bold, c.Title), tt.Styled(tt.Dim, "  "+c.ID+", "+c.Topic))
	view{Printer: p}.whyAndFix(c)
	var rows [][]tt.Cell
	for _, t := range c.Thresholds {
		rows = append(rows, []tt.Cell{tt.Styled(tt.Dim, "Threshold:"), tt.Text(fmt.Sprintf("--threshold %s=%s (%s)", t.Name, t.DefaultText(), t.Unit))})
	}
	p.Line()
	p.Table(2, append(rows,
		[]tt.Cell{tt.Styled(tt.Dim, "Its findings:"), tt.Text("crawlgauge audit latest --check " + c.ID)},
		[]tt.Cell{tt.Styled(tt.Dim, "Leave it out:"), tt.Text(fmt.Sprintf("--mute %s, or --mute %[1]s=PATTERN", c.ID))},
	))
}
