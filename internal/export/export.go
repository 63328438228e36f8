// Package export writes tables as streams, in formats for spreadsheets and programs.
package export

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

// Format is a way to write a table.
type Format struct {
	Name string
	// Extensions select it when a file is named and no format.
	Extensions []string
	// Binary says that it is not for a terminal.
	Binary bool
	open   func(w io.Writer, table string, columns []store.Column) (sink, error)
}

// sink takes rows whose values are nil or of the Go type that store.Type names.
type sink interface {
	write(row []any) error
	close() error
}

// Formats lists the formats. The first is the default.
func Formats() []Format {
	return []Format{
		{Name: "csv", Extensions: []string{".csv"}, open: openCSV},
		{Name: "jsonl", Extensions: []string{".jsonl", ".ndjson"}, open: openJSONL},
	}
}

// FormatNames lists the names of the formats.
func FormatNames() []string {
	var names []string
	for _, f := range Formats() {
		names = append(names, f.Name)
	}
	return names
}

// Choose returns the format with a name, or without one the format that a file's extension suggests.
func Choose(name, file string) (Format, error) {
	formats := Formats()
	for _, f := range formats {
		if strings.EqualFold(f.Name, name) || name == "" && slices.Contains(f.Extensions, strings.ToLower(filepath.Ext(file))) {
			return f, nil
		}
	}
	if name == "" {
		return formats[0], nil
	}
	return Format{}, fmt.Errorf("there is no format %q; choose one of %s", name, strings.Join(FormatNames(), ", "))
}

// Write writes all rows, closes them and returns their number.
func (f Format) Write(w io.Writer, table string, rows *store.Rows) (int, error) {
	out, err := f.open(w, table, rows.Columns)
	if err != nil {
		return 0, errors.Join(err, rows.Close())
	}
	count := 0
	for row := rows.Next(); row != nil && err == nil; row = rows.Next() {
		err = out.write(row)
		count++
	}
	if readErr := rows.Close(); err == nil {
		err = readErr
	}
	if closeErr := out.close(); err == nil {
		err = closeErr
	}
	return count, err
}
