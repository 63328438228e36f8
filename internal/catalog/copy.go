package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrNotEmpty says that a catalog has been used.
var ErrNotEmpty = errors.New("the database has projects or credits already; import into a new one")

// rowsAtOnce keeps a statement's parameters far below PostgreSQL's 65,535.
const rowsAtOnce = 500

// tables names those that both databases have, each after those it refers to.
func tables() []string {
	return []string{"projects", "crawls", "runs", "credits", "ledger", "schedules", "schedule_counter", "schedule_turns"}
}

// CheckEmpty fails with ErrNotEmpty if a catalog holds anything that CopyFrom would replace.
func (q Queries) CheckEmpty(ctx context.Context) error {
	used, err := value[bool](ctx, q, "SELECT EXISTS (SELECT 1 FROM projects) OR EXISTS (SELECT 1 FROM ledger)")
	if err == nil && used {
		return ErrNotEmpty
	}
	return err
}

// CopyFrom fills an empty catalog in PostgreSQL with all rows of one in SQLite, under the same ids.
func (tx *Tx) CopyFrom(ctx context.Context, source *Tx) error {
	if err := tx.CheckEmpty(ctx); err != nil {
		return err
	}
	for _, table := range tables() {
		if err := tx.copyTable(ctx, source, table); err != nil {
			return fmt.Errorf("copying the %s: %w", table, err)
		}
	}
	// The ledger names runs that have been deleted, so no id may be given again.
	for _, table := range []string{"runs", "ledger"} {
		last, err := value[int64](ctx, source.Queries, "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = $1", table)
		if err == nil {
			err = tx.exec(ctx, "SELECT setval(pg_get_serial_sequence($1, 'id'), $2, FALSE)", table, last+1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) copyTable(ctx context.Context, source *Tx, table string) error {
	type column struct{ name, kind string }
	columns, err := all(ctx, source.Queries, func(c *column) []any { return []any{&c.name, &c.kind} }, "SELECT name, type FROM pragma_table_info($1)", table)
	if err != nil {
		return err
	}
	rows, err := all(ctx, source.Queries, func(row *[]any) []any {
		for _, c := range columns {
			switch c.kind {
			case "BOOLEAN": // SQLite gives truth values as numbers.
				*row = append(*row, new(bool))
			case "TEXT":
				*row = append(*row, new(string))
			default:
				*row = append(*row, new(*int64))
			}
		}
		return *row
	}, "SELECT * FROM "+table)
	if err == nil {
		err = tx.exec(ctx, "DELETE FROM "+table)
	}
	for some := range slices.Chunk(rows, rowsAtOnce) {
		if err == nil {
			err = tx.exec(ctx, "INSERT INTO "+table+" VALUES "+placeholders(len(some), len(columns)), slices.Concat(some...)...)
		}
	}
	return err
}

// placeholders returns ($1, $2), ($3, $4) for two rows of two columns.
func placeholders(rows, columns int) string {
	var list strings.Builder
	for i := range rows * columns {
		separator := ", "
		if i%columns == 0 {
			separator = "), ("
		}
		fmt.Fprintf(&list, "%s$%d", separator, i+1)
	}
	return strings.TrimPrefix(list.String(), "), ") + ")"
}
