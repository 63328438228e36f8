package store

import (
	"cmp"
	"context"
	"database/sql"
	"iter"
	"strings"
)

// rowsAtOnce is how many rows one statement inserts. Running a statement costs as much as a small row.
const rowsAtOnce = 16

// insertAll inserts rows by a statement that ends in the placeholders of one. Cancelling is checked between
// statements: handing the context to the driver would start a goroutine for each.
func insertAll(ctx context.Context, tx *sql.Tx, statement string, rows iter.Seq[[]any]) (err error) {
	quick := context.WithoutCancel(ctx)
	// For a statement of several rows that may abort, SQLite first copies each page it changes to a temporary
	// file. OR FAIL spares that, and an error rolls the transaction back anyway. OR REPLACE goes row by row.
	atOnce := 1
	if rest, plain := strings.CutPrefix(statement, "INSERT INTO"); plain {
		statement, atOnce = "INSERT OR FAIL INTO"+rest, rowsAtOnce
	}
	times := func(n int) string {
		return statement + strings.Repeat(", "+statement[strings.LastIndexByte(statement, '('):], n-1)
	}
	var full *sql.Stmt
	var args []any
	count := 0
	for row := range rows {
		if args, count = append(args, row...), count+1; count < atOnce {
			continue
		}
		if full == nil {
			// The transaction's end closes it.
			if full, err = tx.PrepareContext(quick, times(count)); err != nil {
				return err
			}
		}
		if _, err := full.ExecContext(quick, args...); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		args, count = args[:0], 0
	}
	if count > 0 {
		_, err = tx.ExecContext(quick, times(count), args...)
	}
	return err
}

// insertEach inserts the row that each item gives.
func insertEach[T any](ctx context.Context, tx *sql.Tx, statement string, items []T, row func(T) []any) error {
	return insertAll(ctx, tx, statement, func(yield func([]any) bool) {
		for _, item := range items {
			if !yield(row(item)) {
				return
			}
		}
	})
}

// orNull stores a zero value as null.
func orNull[T comparable](value T) any {
	var zero T
	return nullUnless(value != zero, value)
}

func nullUnless(known bool, value any) any {
	if !known {
		return nil
	}
	return value
}
