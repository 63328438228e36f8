package export

import (
	"io"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Aligned is the format for reading in a terminal. The first rows decide how wide each column is, and no
// value is cut: a wider one pushes the rest of its row aside.
func Aligned(p *termtext.Printer) Format {
	return Format{Name: "table", write: func(w io.Writer, t *table) error {
		widths, numeric := measure(t)
		line := make([]termtext.Cell, len(t.columns))
		writeLine := func(style termtext.Style, text func(column int) string) error {
			for i := range line {
				cell := termtext.Clean(text(i))
				switch padding := strings.Repeat(" ", max(widths[i]-termtext.Width(cell), 0)); {
				case numeric[i]:
					cell = padding + cell
				case i < len(line)-1:
					cell += padding
				}
				if i > 0 {
					cell = "  " + cell
				}
				line[i] = termtext.Styled(style, cell)
			}
			p.Line(line...)
			_, err := p.WriteTo(w)
			return err
		}
		if err := writeLine(termtext.Bold, func(i int) string { return t.columns[i].Name }); err != nil {
			return err
		}
		return t.each(func(row []any) error {
			return writeLine(termtext.Plain, func(i int) string { return Plain(t.columns[i].Type, row[i]) })
		})
	}}
}

// measure returns how many characters wide each column is in the first rows, and whether it has no text there.
func measure(t *table) (widths []int, numeric []bool) {
	// One long value must not push the other columns out of sight.
	const maxWidth = 80
	for i, c := range t.columns {
		width, texts := termtext.Width(termtext.Clean(c.Name)), false
		for _, row := range t.sample() {
			width = max(width, termtext.Width(termtext.Clean(Plain(c.Type, row[i]))))
			texts = texts || textBytes(row[i:i+1]) > 0
		}
		widths, numeric = append(widths, min(width, maxWidth)), append(numeric, !texts)
	}
	return widths, numeric
}
