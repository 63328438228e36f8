package store

import (
	"cmp"
	"context"
	"encoding/binary"
	"iter"
	"slices"
)

const (
	// findingIndexes find a URL's findings, and let a page of the findings table be read without sorting them all.
	findingIndexes = `CREATE INDEX IF NOT EXISTS finding_rows_by_id ON finding_rows (id);
	CREATE INDEX IF NOT EXISTS finding_rows_unchecked ON finding_rows (unchecked) WHERE unchecked;
	CREATE UNIQUE INDEX IF NOT EXISTS check_results_by_severity ON check_results (` + severityRank + ", check_id)"
	// Up to cachedURLs those indexes fit in SQLite's cache, so they are filled while the audit is still at work.
	cachedURLs = 30_000
)

// checkRows says where the findings of one check are stored, and holds their IDs.
type checkRows struct {
	first, last int64
	found       []byte
}

// SaveFindings replaces the audit. Findings must come check by check, and are read back in the order given. results is
// called after the last of them; if it fails, the audit stays as it was.
func (f *File) SaveFindings(ctx context.Context, findings iter.Seq[Finding], results func() ([]CheckResult, error)) error {
	lastID, err := f.lastID(ctx)
	if err != nil {
		return err
	}
	start := "DROP INDEX IF EXISTS finding_rows_by_id; DROP INDEX IF EXISTS finding_rows_unchecked; DELETE FROM check_results; DELETE FROM finding_rows;"
	if lastID <= cachedURLs {
		start += findingIndexes
	}
	return f.transact(ctx, func(tx *transaction) error {
		if _, err := tx.ExecContext(ctx, start); err != nil {
			return err
		}
		checks, rows := map[string]*checkRows{}, int64(0)
		err := insert(ctx, tx, "finding_rows", findings, func(f Finding, row *cells) {
			// An emptied table numbers its rows from 1.
			rows++
			check := checks[f.Check]
			if check == nil {
				check = &checkRows{first: rows}
				checks[f.Check] = check
			}
			if check.last = rows; f.ID != 0 && !f.Unchecked {
				check.found = binary.AppendUvarint(check.found, uint64(f.ID))
			}
			row.text(f.Check).int(int64(f.ID)).text(string(f.URL)).when(f.ID == 0).text(f.Evidence).someInt(int64(f.Cluster)).bool(f.Unchecked)
		})
		if err != nil {
			return err
		}
		all, err := results()
		if err != nil {
			return err
		}
		err = insert(ctx, tx, "check_results", slices.Values(all), func(r CheckResult, row *cells) {
			check := cmp.Or(checks[r.Check], &checkRows{})
			row.text(r.Check).text(r.Severity).int(int64(r.Judged)).text(r.Skipped).int(check.first).int(check.last).blob(check.found)
		})
		if err == nil {
			_, err = tx.ExecContext(ctx, findingIndexes)
		}
		return err
	})
}
