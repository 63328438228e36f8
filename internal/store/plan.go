package store

import (
	"fmt"
	"slices"
	"strings"
)

// plan is a query that fits its table.
type plan struct {
	table      Table
	columns    []Column
	conditions []condition
	// search holds a condition for each column that is searched, of which one must hold.
	search []condition
	// sort has no name for the table's own order.
	sort       Column
	descending bool
}

// Check reports why a query does not fit the table, if it does not.
func (t Table) Check(q Query) error {
	_, err := t.plan(q)
	return err
}

func (t Table) plan(q Query) (p plan, err error) {
	if len(q.Filters) > maxFilters {
		return p, wrongQuery("a table takes up to %d filters; remove some", maxFilters)
	}
	if len(q.Search) > maxValueBytes || slices.ContainsFunc(q.Filters, func(f Filter) bool { return len(f.Value) > maxValueBytes }) {
		return p, wrongQuery("a search or a filter's value has up to %d bytes; shorten it", maxValueBytes)
	}
	p.table = t
	if p.columns, err = t.choose(q.Columns); err != nil {
		return p, err
	}
	for _, f := range q.Filters {
		c, err := t.condition(f)
		if err != nil {
			return p, err
		}
		p.conditions = append(p.conditions, c)
	}
	if q.Search != "" {
		for _, c := range t.Searched() {
			p.search = append(p.search, condition{c, Has, q.Search})
		}
	}
	var name string
	if name, p.descending = strings.CutPrefix(q.Sort, "-"); q.Sort != "" {
		p.sort, err = t.Column(name)
	}
	return p, err
}

// Searched lists the columns that a search looks in.
func (t Table) Searched() []Column {
	names := []string{"url", "title", "description", "h1", "source", "target", "anchor", "check", "evidence", "name", "final_url"}
	searched := slices.DeleteFunc(slices.Clone(t.Columns), func(c Column) bool { return c.Type != Text || !slices.Contains(names, c.Name) })
	if len(searched) == 0 {
		return t.Columns[:1]
	}
	return searched
}

// clauses lists what must hold, each as conditions of which one must.
func (p plan) clauses() [][]condition {
	clauses := slices.Collect(slices.Chunk(p.conditions, 1))
	if p.search != nil {
		clauses = append(clauses, p.search)
	}
	return clauses
}

// from returns the SQL from FROM up to the order, naming the rows t, with the values of its placeholders.
func (p plan) from(lens *Lens) (sql string, args []any) {
	// SQLite computes only the columns that are used.
	sql = " FROM (" + p.table.selection(lens, p.table.AllColumns()) + ") t WHERE true"
	for _, c := range p.conditions {
		condition, values := c.sql()
		sql, args = sql+" AND "+condition, append(args, values...)
	}
	var either []string
	for _, c := range p.search {
		condition, values := c.sql()
		either, args = append(either, condition), append(args, values...)
	}
	if either != nil {
		sql += " AND (" + strings.Join(either, " OR ") + ")"
	}
	return sql, args
}

func (p plan) orderBy() string {
	if p.sort.Name == "" {
		return " ORDER BY " + p.table.order
	}
	direction := "ASC"
	if p.descending {
		direction = "DESC"
	}
	return fmt.Sprintf(" ORDER BY t.%s %s NULLS LAST, %s", quoteName(p.sort.Name), direction, p.table.order)
}

func (p plan) selected(specialCodes bool) string {
	selected := make([]string, len(p.columns))
	for i, c := range p.columns {
		selected[i] = "t." + quoteName(c.Name)
		if specialCodes && c.Name == p.table.status {
			selected[i], p.columns[i].Type = specialCode(p.table), Any
		}
	}
	return "SELECT " + strings.Join(selected, ", ")
}
