package textfile

import (
	"fmt"
	"slices"
	"strings"
)

// Line is one value of a list, with the number of the line it stood on.
type Line struct {
	Number int
	Text   string
}

// Values reads a list of one value a line. A row that holds one of the headings, in any case, singular or
// plural, is a header. Of a table it takes the column under that heading, else the first. A comma or
// semicolon splits only a file that shows itself to be a table, so a regular expression stays whole.
func Values(name, text string, headings ...string) ([]Line, error) {
	l := layout{separator: findSeparator(text, func(sample []row, separator byte) bool {
		if separator == '\t' && most(sample, func(r row) bool { return r.cells[0] != "" && r.width() > 1 }) {
			return !strings.HasSuffix(sample[0].cells[0], ":") // "Name:<tab>value" is one value
		}
		return len(findHeader(sample, headings).cells) > 1 || most(sample, looksExported)
	})}
	header := findHeader(sample(text, l.separator), headings)
	l.header, l.headerLine, l.column = header.cells, header.line, max(namedColumn(header.cells, headings), 0)
	return l.read(name, text)
}

// findHeader returns the row that holds a heading, or the zero row. Only titles may stand above it, so that a
// value which happens to be a heading does not hide those before it.
func findHeader(sample []row, headings []string) row {
	wordAbove := false
	for i, r := range sample {
		switch first := r.cells[0]; {
		case i == 0 && len(sample) > 1 && slices.Contains(r.cells[:r.width()], "") && namedColumn(sample[1].cells, headings) >= 0:
			// Merged cells that group the headings below them.
		case namedColumn(r.cells, headings) >= 0 && (len(r.cells) > 1 || !wordAbove):
			return r
		case likeness(first) > 0, strings.HasPrefix(first, "*"), strings.HasPrefix(first, "re:"):
			return row{}
		case !strings.Contains(withoutComment(first), " "):
			wordAbove = true
		}
	}
	return row{}
}

// isTotal reports whether a table's row is the sum that reports end in.
func isTotal(r row) bool {
	label := strings.ToLower(strings.TrimSuffix(r.cells[0], ":"))
	return slices.Contains([]string{"total", "totals", "grand total", "summe", "gesamt", "totaal"}, label)
}

// read collects the values of the layout's column.
func (l layout) read(name, text string) ([]Line, error) {
	lines := make([]Line, 0, min(strings.Count(text, "\n"), len(text)/16)+1)
	total := 0 // the line of the last row, if that is a sum
	for r := range rows(text, l.separator) {
		if total = 0; len(l.header) > 1 && isTotal(r) {
			total = r.line
		}
		value := r.cell(l.column)
		switch {
		case r.unclosed, r.line > l.headerLine && strings.Contains(value, "\n"):
			return nil, &Error{File: name, Line: r.line, Message: "a quote opens here and is not closed on this line; close it or remove it"}
		case r.line <= l.headerLine, slices.Equal(r.cells, l.header): // joined exports repeat their header
			continue
		case len(l.header) > 1 && r.width() > len(l.header) && l.separator != '\t':
			return nil, &Error{File: name, Line: r.line, Message: fmt.Sprintf(
				"%d columns where the header has %d; put double quotes around a value that holds %q",
				r.width(), len(l.header), l.separator)}
		case value != "":
			lines = append(lines, Line{r.line, unwrap(withoutComment(value))})
		}
	}
	if last := len(lines) - 1; last >= 0 && lines[last].Number == total {
		lines = lines[:last]
	}
	return lines, nil
}

// withoutComment cuts a remark that follows the value: from a # that is the second word or a word by itself.
func withoutComment(value string) string {
	if space := strings.IndexAny(value, " \t"); space >= 0 && strings.HasPrefix(Trim(value[space:]), "#") &&
		!strings.HasSuffix(value[:space], ":") { // "X-Colour: #fff" is a header
		return Trim(value[:space])
	}
	value, _, _ = strings.Cut(value, " # ")
	return Trim(value)
}

// unwrap removes the quotes that word processors and mail programs put around a value.
func unwrap(value string) string {
	for _, pair := range [...][2]string{{"'", "'"}, {"“", "”"}, {"„", "“"}, {"‘", "’"}, {"<", ">"}} {
		if inner, ok := strings.CutPrefix(value, pair[0]); ok && strings.HasSuffix(inner, pair[1]) {
			return Trim(strings.TrimSuffix(inner, pair[1]))
		}
	}
	return value
}
