package textfile

import (
	"slices"
	"strings"
)

const (
	// separators are those that spreadsheets and exports write, the least ambiguous first.
	separators = "\t;,|"
	// sampleRows is how many rows decide a file's layout: enough to get past any title and header.
	sampleRows = 50
)

// layout says where in a file the values stand.
type layout struct {
	separator byte
	column    int
	// header is nil when the file has none. Rows up to headerLine hold no values.
	header     []string
	headerLine int
}

// findSeparator returns the separator that the file declares, else the first by which it reads as a table.
func findSeparator(text string, isTable func(sample []row, separator byte) bool) byte {
	first, _, _ := strings.Cut(strings.TrimLeftFunc(text, IsBlank), "\n")
	if separator, ok := declaredSeparator(Trim(first)); ok {
		return separator
	}
	for _, separator := range []byte(separators) {
		if found := sample(text, separator); len(found) > 0 && isTable(found, separator) {
			return separator
		}
	}
	return oneColumn
}

func sample(text string, separator byte) []row {
	var found []row
	for r := range rows(text, separator) {
		r.cells = slices.Clone(r.cells)
		if found = append(found, r); len(found) == sampleRows {
			break
		}
	}
	return found
}

// most reports whether more than half of the rows pass a test.
func most(sample []row, test func(row) bool) bool {
	passed := 0
	for _, r := range sample {
		if test(r) {
			passed++
		}
	}
	return 2*passed > len(sample)
}

// looksExported reports whether a row has marks of a table that no single value has: a quoted cell beside
// another, or an empty last cell.
func looksExported(r row) bool {
	return len(r.cells) > 1 && (r.quoted || r.width() < len(r.cells))
}

// namedColumn finds the column under one of the headings, the earlier heading first, or returns -1.
func namedColumn(header, headings []string) int {
	for _, heading := range headings {
		named := func(cell string) bool {
			cell = strings.NewReplacer("_", " ", "-", " ", ":", "").Replace(strings.ToLower(cell))
			return strings.TrimSuffix(cell, "s") == strings.TrimSuffix(strings.ReplaceAll(heading, "-", " "), "s")
		}
		if column := slices.IndexFunc(header, named); column >= 0 {
			return column
		}
	}
	return -1
}
