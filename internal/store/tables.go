package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// Type is what a column holds. Any value may also be null.
type Type uint8

// The types, with the Go type of their values.
const (
	Any     Type = iota // int64, float64 or string
	Text                // string
	Integer             // int64
	Real                // float64
	Boolean             // int64, 0 or 1
	List                // string, a JSON array of strings
	Time                // string, RFC 3339
)

// String returns the type's name in the docs.
func (t Type) String() string {
	return [...]string{"any", "text", "integer", "number", "boolean", "list", "time"}[t]
}

// Column is a column of a public table or of a query's result.
type Column struct {
	Name string
	Type Type
	Help string
	sql  string
}

// Table is a public table: a view over the stored ones, which are free to change under it.
type Table struct {
	Name    string
	Help    string
	Columns []Column
	// Extras can be filtered by, sorted by and chosen, but are not among all columns, and SQL does not see them.
	Extras []Column

	from, where, groupBy, order string
	// shown is the condition that a lens with a filter adds.
	shown string
	// status and statusOf name the status column and the URL column that it describes.
	status, statusOf string
}

// Tables lists the public tables, with these custom columns in pages.
func Tables(extracted ...string) []Table {
	return []Table{
		pagesTable(extracted), resourcesTable(), externalTable(), linksTable(), redirectsTable(), findingsTable(),
		duplicatesTable(), levelsTable(), groupsTable(), parametersTable(), sitemapsTable(), sitemapURLsTable(), paceTable(),
	}
}

// TableNamed returns a public table or all_urls, with these custom columns in pages.
func TableNamed(name string, extracted ...string) (Table, error) {
	var names []string
	for _, t := range Tables(extracted...) {
		if strings.EqualFold(t.Name, name) {
			return t, nil
		}
		names = append(names, t.Name)
	}
	if t := everyURLTable(); t.Name == name {
		return t, nil
	}
	return Table{}, wrongQuery("there is no table %q; choose one of %s", name, strings.Join(names, ", "))
}

// AllColumns lists the columns, and then the extras whose name no custom column has taken.
func (t Table) AllColumns() []Column {
	all := slices.Clone(t.Columns)
	for _, extra := range t.Extras {
		if !slices.ContainsFunc(t.Columns, func(c Column) bool { return strings.EqualFold(c.Name, extra.Name) }) {
			all = append(all, extra)
		}
	}
	return all
}

// Column returns the column or extra with a name.
func (t Table) Column(name string) (Column, error) {
	for _, c := range slices.Concat(t.Columns, t.Extras) {
		if strings.EqualFold(c.Name, strings.TrimSpace(name)) {
			return c, nil
		}
	}
	return Column{}, wrongQuery("%s has no column %q; choose from %s", t.Name, name, t.columnNames())
}

// createView returns the SQL that makes the table for one connection.
func (t Table) createView(lens *Lens) string {
	return "CREATE TEMP VIEW " + quoteName(t.Name) + " AS " + t.selection(lens, t.Columns) + ";"
}

func (t Table) selection(lens *Lens, chosen []Column) string {
	columns := make([]string, len(chosen))
	for i, c := range chosen {
		columns[i] = c.sql + " AS " + quoteName(c.Name)
	}
	view := fmt.Sprintf("SELECT %s FROM %s WHERE true", strings.Join(columns, ", "), t.from)
	if t.where != "" {
		view += " AND " + t.where
	}
	if t.shown != "" && lens.filters() {
		view += " AND " + t.shown
	}
	if t.groupBy != "" {
		view += " GROUP BY " + t.groupBy
	}
	return view
}

func quoteName(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// urlOf is the SQL for the URL with an ID.
func urlOf(id string) string { return "(SELECT url FROM urls WHERE id = " + id + ")" }

// timeOf is the SQL for Unix milliseconds as RFC 3339.
func timeOf(millis string) string {
	return "strftime('%Y-%m-%dT%H:%M:%SZ', " + millis + " / 1000, 'unixepoch')"
}

// linkTypeName is the SQL for the name of a stored link type.
func linkTypeName(number string) string {
	sql := "CASE " + number
	for t := page.LinkA; t <= page.LinkCSS; t++ {
		sql += fmt.Sprintf(" WHEN %d THEN '%s'", t, t)
	}
	return sql + " END"
}
