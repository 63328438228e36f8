package store

import (
	"context"
	"slices"
	"strings"
)

// onlyOfTargets reports whether an SQL condition on links says the same of all that have one target, as that for
// broken links does. A word in a string can make it say no needlessly.
func onlyOfTargets(links Table, where string) bool {
	where = strings.ToLower(where)
	return !strings.Contains(where, "random") && !slices.ContainsFunc(links.AllColumns(), func(c Column) bool {
		return c.Name != "target" && c.Name != "target_status" && strings.Contains(where, c.Name)
	})
}

// targetsWhere marks, by ID, the URLs for which such a condition holds.
func (r *Reader) targetsWhere(ctx context.Context, where string, lastID int) ([]bool, error) {
	where, err := oneStatement(where)
	if err != nil {
		return nil, err
	}
	const targets = `SELECT u.id AS "#", url AS target, (SELECT status FROM responses WHERE id = u.id) AS target_status FROM urls u`
	rows, err := r.run(ctx, r.db, `SELECT "#" FROM (`+targets+") t WHERE true AND ("+where+"\n)", nil, "")
	if err != nil {
		return nil, err
	}
	chosen := make([]bool, lastID+1)
	for row := rows.Next(); row != nil; row = rows.Next() {
		if id, _ := row[0].(int64); id > 0 && id <= int64(lastID) {
			chosen[id] = true
		}
	}
	return chosen, rows.Close()
}
