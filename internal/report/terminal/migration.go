package terminal

import (
	"github.com/crawlgauge/crawlgauge/internal/report"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Migration prints how many listed URLs had each outcome, and those that need a look.
func Migration(p *tt.Printer, m *report.Migration) {
	v := view{p, m.Crawl.URL.Origin()}
	v.Line(tt.Styled(tt.Bold, m.Crawl.Name), tt.Text("  "+tt.Count(m.URLs.Total, "listed URL")))
	if text, next, style := ending(m.Crawl); next != "" {
		v.Line(tt.Styled(style, text+" To go on: "), tt.Text(next))
	}
	v.Line()
	var rows [][]tt.Cell
	for _, o := range m.Outcomes {
		if o.Count > 0 {
			rows = append(rows, []tt.Cell{severityCell(o.Severity), tt.Text(o.Outcome), tt.Figure(o.Count), tt.Styled(tt.Dim, o.Meaning)})
		}
	}
	v.Table(2, rows)
	urls := m.URLs.Items
	for _, o := range m.Outcomes {
		if o.Count == 0 || o.Sound() {
			continue
		}
		v.Heading(o.Outcome, tt.Count(o.Count, "URL"))
		shown := 0
		for ; len(urls) > 0 && urls[0].Outcome == o.Outcome; urls, shown = urls[1:], shown+1 {
			v.Line(tt.Styled(tt.Cyan, "  "+v.url(urls[0].URL)), tt.Styled(tt.Dim, "  "+urls[0].Evidence))
		}
		v.leftOut(o.Count-shown, "--limit 0")
	}
	if m.Gate != nil {
		v.Line()
		v.verdictLine(m.Gate)
	}
}
