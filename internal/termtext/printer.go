package termtext

import (
	"io"
	"strings"
)

// Style is an SGR parameter. The basic colours follow the user's theme, light or dark.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Blue   Style = "34"
	Cyan   Style = "36"
)

// Cell is a piece of text in a style.
type Cell struct {
	Text  string
	Style Style
	// Right aligns it to the right of its column.
	Right bool
}

// Text returns a plain cell.
func Text(text string) Cell { return Cell{Text: text} }

// Styled returns a cell in a style.
func Styled(style Style, text string) Cell { return Cell{Text: text, Style: style} }

// Figure returns a cell with a number.
func Figure(n int) Cell { return Cell{Text: Number(n), Right: true} }

// Printer lays text out. All that it is given is cleaned, so only its own styles reach the terminal.
type Printer struct {
	// Colour allows styles, and Width is what paragraphs are wrapped to.
	Colour bool
	Width  int

	out strings.Builder
}

// WriteTo writes what has been printed.
func (p *Printer) WriteTo(w io.Writer) (int64, error) {
	n, err := io.WriteString(w, p.out.String())
	p.out.Reset()
	return int64(n), err
}

func (p *Printer) paint(style Style, clean string) string {
	if !p.Colour || style == Plain || clean == "" {
		return clean
	}
	return "\x1b[" + string(style) + "m" + clean + "\x1b[0m"
}

// Line prints cells one after another.
func (p *Printer) Line(cells ...Cell) {
	for _, c := range cells {
		p.out.WriteString(p.paint(c.Style, Clean(c.Text)))
	}
	p.out.WriteByte('\n')
}

// Heading starts a section, with a remark unless that is empty.
func (p *Printer) Heading(title, remark string) {
	p.Line()
	if remark != "" {
		remark = "  " + remark
	}
	if Width(title+remark) > p.Width {
		p.Line(Styled(Bold, title))
		p.Paragraph(2, Dim, remark)
		return
	}
	p.Line(Styled(Bold, title), Styled(Dim, remark))
}

// Paragraph prints wrapped text, indented by a number of spaces.
func (p *Printer) Paragraph(indent int, style Style, text string) {
	for _, line := range Wrap(text, max(p.Width-indent, 20)) {
		p.Line(Text(strings.Repeat(" ", indent)), Styled(style, line))
	}
}

// Table prints rows in aligned columns, indented by a number of spaces. A row's last cell does not widen
// its column unless it is aligned right, so one long URL leaves the others alone.
func (p *Printer) Table(indent int, rows [][]Cell) {
	var widths []int
	for _, row := range rows {
		for i, c := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if i < len(row)-1 || c.Right {
				widths[i] = max(widths[i], Width(Clean(c.Text)))
			}
		}
	}
	for _, row := range rows {
		line := strings.Repeat(" ", indent)
		for i, c := range row {
			text := Clean(c.Text)
			padding := strings.Repeat(" ", max(widths[i]-Width(text), 0))
			if c.Right {
				line += padding + p.paint(c.Style, text) + "  "
			} else {
				line += p.paint(c.Style, text) + padding + "  "
			}
		}
		p.out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

// Bar is one row of a bar chart.
type Bar struct {
	Label string
	Value int
	Style Style
	Note  string
}

// barWidth is the length of the longest bar in columns, where there is room.
const barWidth = 24

// Bars prints a bar chart. Any value above 0 shows.
func (p *Printer) Bars(bars []Bar) {
	top, labels := 1, 0
	for _, b := range bars {
		top, labels = max(top, b.Value), max(labels, Width(Clean(b.Label)))
	}
	const gaps, leastBar, leastNote = 8, 6, 8
	room := p.Width - labels - len(Number(top)) - gaps
	width := min(max(room/2, leastBar), barWidth)
	rows := make([][]Cell, len(bars))
	for i, b := range bars {
		eighths := (b.Value*width*8 + top - 1) / top
		bar := strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
		rows[i] = []Cell{Text(b.Label), Figure(b.Value), Styled(b.Style, bar), Styled(Dim, Fit(b.Note, max(room-width, leastNote)))}
	}
	p.Table(2, rows)
}
