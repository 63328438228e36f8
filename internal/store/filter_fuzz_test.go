package store

import (
	"database/sql"
	"strings"
	"testing"
	"unicode/utf8"
)

// A filter is run by SQLite on most tables, and by Go on the links.
func FuzzAFilterMeansTheSameInSQL(f *testing.F) {
	for op := range uint8(8) {
		f.Add(op, `50%_\'; --`, `a 50%_\'; -- B`, int64(50))
		f.Add(op, " 2e2 ", "", int64(200))
	}
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		f.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	table := Table{Name: "t", Columns: []Column{{Name: "text", Type: Text}, {Name: "number", Type: Integer}}}
	f.Fuzz(func(t *testing.T, op uint8, typed, text string, number int64) {
		// Stored text is UTF-8 without NUL, and counts are exact as floats.
		text, number = strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\x00", ""), number%(1<<53)
		for i, cell := range []any{text, number} {
			column, ops := table.Columns[i], table.Columns[i].Type.Ops()
			c, err := table.condition(Filter{column.Name, ops[int(op)%len(ops)], typed})
			if err != nil || !utf8.ValidString(typed) {
				continue
			}
			where, args := c.sql()
			if strings.Contains(where, "contains_folded") { // that is Go's own function
				continue
			}
			for _, value := range []any{cell, nil} {
				var want bool
				query := "WITH t AS (SELECT ? AS " + column.Name + ") SELECT count(*) FROM t WHERE " + where
				if err := db.QueryRowContext(t.Context(), query, append([]any{value}, args...)...).Scan(&want); err != nil {
					t.Fatal(err)
				}
				if got := c.matcher()(value); got != want {
					t.Errorf("%#v %s %q is %t in Go and %t in SQL", value, c.op, typed, got, want)
				}
			}
		}
	})
}
