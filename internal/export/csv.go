package export

import (
	"bufio"
	"io"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

// writeCSV writes RFC 4180 with line feeds. encoding/csv would write a lone null as a blank line, which
// readers skip.
func writeCSV(w io.Writer, t *table) error {
	out, alone := bufio.NewWriterSize(w, bufferBytes), len(t.columns) == 1
	writeRow := func(row []any) error {
		line := out.AvailableBuffer()
		for i, value := range row {
			switch text, isText := value.(string); {
			case isText && t.columns[i].Type != store.List && ordinary(text) && (text != "" || !alone):
				if likeFormula(text) {
					line = append(line, '\'')
				}
				line = append(line, text...)
			case isText:
				line = appendCSV(line, inert(Plain(t.columns[i].Type, value)), alone)
			case alone:
				line = appendCSV(line, Plain(t.columns[i].Type, value), alone)
			default:
				line = appendPlain(line, t.columns[i].Type, value)
			}
			line = append(line, ',')
		}
		line[len(line)-1] = '\n'
		_, err := out.Write(line)
		return err
	}
	var header []byte
	for _, c := range t.columns {
		header = append(appendCSV(header, inert(c.Name), alone), ',')
	}
	header[len(header)-1] = '\n'
	_, _ = out.Write(header) // A failed write fails all later ones.
	if err := t.each(writeRow); err != nil {
		return err
	}
	return out.Flush()
}

// ordinary reports whether text needs neither cleaning nor quotes.
func ordinary(text string) bool { return printableWithout(text, ',', '"', ';') }

// appendCSV adds an inert cell, which has no line break. A semicolon is quoted too, since spreadsheets may
// split at it, and what follows could be a formula.
func appendCSV(line []byte, cell string, alone bool) []byte {
	has := func(c byte) bool { return strings.IndexByte(cell, c) >= 0 }
	if !has(',') && !has('"') && !has(';') && (cell != "" || !alone) {
		return append(line, cell...)
	}
	return append(append(append(line, '"'), strings.ReplaceAll(cell, `"`, `""`)...), '"')
}

// writeMarkedCSV begins with the byte order mark by which Excel knows UTF-8.
func writeMarkedCSV(w io.Writer, t *table) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	return writeCSV(w, t)
}
