package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/highlight"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func printAnswer(p *tt.Printer, r search.Request, answer *search.Answer, indexed int) {
	last := r.Offset + len(answer.Results)
	digits := len(fmt.Sprint(last))
	for i, result := range answer.Results {
		title := marked(cmp.Or(result.Title, "(no title)"), result.TitleMarks, tt.Bold)
		p.Line(append([]tt.Cell{tt.Styled(tt.Dim, fmt.Sprintf("%*d. ", digits, r.Offset+i+1))}, title...)...)
		p.Line(tt.Text(strings.Repeat(" ", digits+2)), tt.Styled(tt.Cyan, weburl.URL(result.URL).Display()))
		p.Flow(digits+2, marked(result.Snippet, result.SnippetMarks, tt.Plain)...)
		p.Line()
	}
	of := fmt.Sprintf("Found on %s of %s.", tt.Number(answer.Total), tt.Count(indexed, "page"))
	switch {
	case answer.Total == 0:
		p.Line(tt.Text(fmt.Sprintf("Nothing found in %s.", tt.Count(indexed, "page"))))
	case len(answer.Results) == 0:
		p.Line(tt.Text(of + " --offset is past the last of them."))
	case last < answer.Total:
		p.Line(tt.Text(of), tt.Styled(tt.Dim, fmt.Sprintf(" --offset %d shows the next.", last)))
	default:
		p.Line(tt.Text(of))
	}
	printCounts(p, answer.Groups, r.Group)
	if answer.Suggestion != "" {
		p.Line(tt.Text("Did you mean: "), tt.Styled(tt.Bold, answer.Suggestion))
	}
	if len(answer.Completions) > 0 {
		p.Paragraph(0, tt.Plain, "Completions: "+strings.Join(answer.Completions, ", "))
	}
}

func printCounts(p *tt.Printer, groups []search.GroupCount, chosen string) {
	var counts []string
	groups, others := workspace.LeadingGroups(groups, chosen)
	for _, g := range groups {
		counts = append(counts, fmt.Sprintf("%s (%s)", g.Name, tt.Number(g.Count)))
	}
	if others > 0 {
		counts = append(counts, "and "+tt.Number(others)+" more")
	}
	if len(counts) > 0 {
		p.Paragraph(0, tt.Plain, "By URL group: "+strings.Join(counts, ", "))
	}
}

// marked returns a text in a style, with the matching words highlighted.
func marked(text string, marks []search.Mark, style tt.Style) (cells []tt.Cell) {
	for _, piece := range highlight.Pieces(text, marks) {
		cell := tt.Styled(style, piece.Text)
		if piece.Marked {
			cell.Style = tt.Bold + ";" + tt.Yellow
		}
		cells = append(cells, cell)
	}
	return cells
}
