package export

import (
	"bufio"
	"io"
	"strings"
)

// writeCSV writes RFC 4180 with line feeds. encoding/csv would write a lone null as a blank line, which
// readers skip.
func writeCSV(w io.Writer, t *table) error {
	out := bufio.NewWriterSize(w, bufferBytes)
	cells := make([]string, len(t.columns))
	writeCells := func() error {
		line := out.AvailableBuffer()
		for _, cell := range cells {
			line = append(appendCSV(line, cell, len(cells) == 1), ',')
		}
		line[len(line)-1] = '\n'
		_, err := out.Write(line)
		return err
	}
	for i, c := range t.columns {
		cells[i] = inert(c.Name)
	}
	if err := writeCells(); err != nil {
		return err
	}
	err := t.each(func(row []any) error {
		for i, value := range row {
			cells[i] = plain(t.columns[i].Type, value)
			if _, isText := value.(string); isText {
				cells[i] = inert(cells[i])
			}
		}
		return writeCells()
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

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
