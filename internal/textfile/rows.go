package textfile

import (
	"iter"
	"strings"
)

// oneColumn stands for the separator of a file that is not a table.
const oneColumn = 0

// row is one line of a table, or several when a quoted cell holds line breaks.
type row struct {
	line int
	// cells are trimmed and unquoted. The next row overwrites them.
	cells []string
	// quoted says that some cell stood in quotes, and unclosed that a quote was never closed.
	quoted, unclosed bool
}

func (r row) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

// width counts the cells up to the last one that holds something.
func (r row) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// rows splits text as spreadsheets write it, leaving out blank rows, comments and Excel's "sep=" line.
// encoding/csv would either refuse a quote inside a typed cell or let an open quote swallow the file unseen.
func rows(text string, separator byte) iter.Seq[row] {
	return func(yield func(row) bool) {
		var cells []string
		for rest, line := text, 1; rest != ""; {
			first, after, _ := strings.Cut(rest, "\n")
			if isFiller(Trim(first)) {
				rest, line = after, line+1
				continue
			}
			r := row{line: line, cells: cells[:0]}
			after = r.read(rest, separator)
			line += strings.Count(rest[:len(rest)-len(after)], "\n")
			rest, cells = after, r.cells
			if (r.width() > 0 || r.unclosed) && !yield(r) {
				return
			}
		}
	}
}

// isFiller reports whether a line holds no value: it is blank, a comment, a spreadsheet's empty row, or
// the fence of a Markdown block.
func isFiller(line string) bool {
	_, declares := declaredSeparator(line)
	return declares || strings.HasPrefix(line, "```") || strings.HasPrefix(strings.TrimPrefix(line, `"`), "#") ||
		strings.Trim(line, ",;\t\" ") == ""
}

func declaredSeparator(line string) (separator byte, ok bool) {
	line = strings.Trim(line, `" `)
	if len(line) < 4 || !strings.EqualFold(line[:4], "sep=") {
		return 0, false
	}
	if len(line) == 4 { // a tab, trimmed away
		return '\t', true
	}
	return line[4], strings.Contains(separators, line[4:5]) && strings.Trim(line[4:], separators) == ""
}

// read takes one row off the text and returns what follows it.
func (r *row) read(text string, separator byte) (rest string) {
	for {
		cell, after, quoted := r.readQuoted(text, separator)
		if !quoted {
			end := 0
			for end < len(text) && text[end] != '\n' && text[end] != separator {
				end++
			}
			cell, after = text[:end], text[end:]
		}
		r.cells = append(r.cells, Trim(cell))
		if after == "" {
			return ""
		}
		if text = after[1:]; after[0] == '\n' {
			return text
		}
	}
}

// readQuoted takes a cell in quotes off the text. Quotes that do not enclose the whole cell are its content.
func (r *row) readQuoted(text string, separator byte) (cell, rest string, ok bool) {
	padding := func(c rune) bool { return c != '\n' && c != rune(separator) && IsBlank(c) }
	// ="…" is how exports keep Excel from reformatting a cell.
	body, opens := strings.CutPrefix(strings.TrimPrefix(strings.TrimLeftFunc(text, padding), "="), `"`)
	if !opens {
		return "", "", false
	}
	end := closingQuote(body)
	if end < 0 {
		r.unclosed = true
		return "", "", false
	}
	cell, rest = body[:end], strings.TrimLeftFunc(body[end+1:], padding)
	if strings.HasPrefix(rest, "#") {
		comment, _, _ := strings.Cut(rest, "\n")
		rest = rest[len(comment):]
	}
	if rest != "" && rest[0] != '\n' && rest[0] != separator {
		r.unclosed = r.unclosed || strings.Contains(cell, "\n")
		return "", "", false
	}
	r.quoted = true
	return strings.ReplaceAll(cell, `""`, `"`), rest, true
}

// closingQuote finds the first quote that is not doubled, or returns -1.
func closingQuote(s string) int {
	for at := 0; ; at += 2 {
		i := strings.IndexByte(s[at:], '"')
		if i < 0 {
			return -1
		}
		if at += i; !strings.HasPrefix(s[at+1:], `"`) {
			return at
		}
	}
}
