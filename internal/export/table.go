package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

// sampleRows is how many rows are looked at to judge a column's width or type.
const sampleRows = 1000

// table is a stream of rows. Its columns' names differ by more than case.
type table struct {
	name    string
	columns []store.Column
	source  store.Stream

	ahead  [][]any
	count  int
	closed bool
	err    error
}

// sample returns the first rows, which each still visits.
func (t *table) sample() [][]any {
	const maxBytes = 4 << 20
	if t.ahead != nil {
		return t.ahead
	}
	for size := 0; len(t.ahead) < sampleRows && size < maxBytes; {
		row := t.source.Next()
		if row == nil {
			break
		}
		t.ahead, size = append(t.ahead, slices.Clone(row)), size+textBytes(row)
	}
	return t.ahead
}

// each visits every row. It fails when they end early, so that no format finishes a part as if it were whole.
func (t *table) each(visit func(row []any) error) error {
	for {
		var row []any
		if t.count < len(t.ahead) {
			row = t.ahead[t.count]
		} else if row = t.source.Next(); row == nil {
			return t.close()
		}
		if err := visit(row); err != nil {
			return err
		}
		t.count++
	}
}

func (t *table) close() error {
	if !t.closed {
		t.closed, t.err = true, t.source.Close()
	}
	return t.err
}

// resultTable gives the columns of a query's result distinct names, and lists their type again. Booleans
// stay 0 and 1: indexable is a boolean in pages and a count in levels, and the values cannot tell which.
func resultTable(rows *store.Rows, public []store.Table) *table {
	t := &table{name: "query", columns: slices.Clone(rows.Columns), source: rows}
	for i, c := range t.columns {
		namedLikeList := slices.ContainsFunc(public, func(p store.Table) bool {
			return slices.ContainsFunc(p.Columns, func(p store.Column) bool { return p.Type == store.List && strings.EqualFold(p.Name, c.Name) })
		})
		if namedLikeList && !slices.ContainsFunc(t.sample(), func(row []any) bool { return row[i] != nil && !isList(row[i]) }) {
			t.columns[i].Type = store.List
		}
	}
	distinguish(t.columns)
	return t
}

// distinguish numbers the repeats of a name, passing over the names that other columns have.
func distinguish(columns []store.Column) {
	taken, seen := map[string]bool{}, map[string]bool{}
	for _, c := range columns {
		taken[strings.ToLower(c.Name)] = true
	}
	for i, c := range columns {
		name := c.Name
		for n := 2; (c.Name == "" || seen[strings.ToLower(c.Name)]) && taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s_%d", c.Name, n)
		}
		columns[i].Name, taken[strings.ToLower(name)], seen[strings.ToLower(c.Name)] = name, true, true
	}
}
