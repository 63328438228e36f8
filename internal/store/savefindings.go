package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"iter"
)

// findingIndexes find a URL's findings, and let a page of the findings table be read without sorting them all.
const findingIndexes = `CREATE INDEX finding_rows_by_id ON finding_rows (id);
	CREATE INDEX finding_rows_by_check ON finding_rows (check_id, unchecked);
	CREATE UNIQUE INDEX IF NOT EXISTS check_results_by_severity ON check_results (` + severityRank + ", check_id)"

// SaveFindings replaces the audit. Findings are read back in the order given. results is called after the last of
// them; if it fails, the audit stays as it was.
func (f *File) SaveFindings(ctx context.Context, findings iter.Seq[Finding], results func() ([]CheckResult, error)) error {
	return f.transact(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "DROP INDEX IF EXISTS finding_rows_by_id; DROP INDEX IF EXISTS finding_rows_by_check; DELETE FROM check_results; DELETE FROM finding_rows"); err != nil {
			return err
		}
		found := map[string][]byte{}
		err := insertAll(ctx, tx, "INSERT INTO finding_rows VALUES (?, ?, ?, ?, ?, ?)", func(yield func([]any) bool) {
			for f := range findings {
				if f.ID != 0 && !f.Unchecked {
					found[f.Check] = binary.AppendUvarint(found[f.Check], uint64(f.ID))
				}
				if !yield([]any{f.Check, int64(f.ID), nullUnless(f.ID == 0, string(f.URL)), f.Evidence, orNull(int64(f.Cluster)), f.Unchecked}) {
					return
				}
			}
		})
		if err != nil {
			return err
		}
		all, err := results()
		if err != nil {
			return err
		}
		err = insertEach(ctx, tx, "INSERT INTO check_results VALUES (?, ?, ?, ?, ?)", all, func(r CheckResult) []any {
			return []any{r.Check, r.Severity, r.Judged, r.Skipped, found[r.Check]}
		})
		if err == nil {
			_, err = tx.ExecContext(ctx, findingIndexes)
		}
		return err
	})
}
