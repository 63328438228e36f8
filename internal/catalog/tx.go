package catalog

import (
	"context"
	"database/sql"
	"strings"
	"time"
)

// Queries are what can be asked of the catalog, in a transaction or outside one.
type Queries struct {
	db interface {
		ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
		QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	}
	// patience bounds the wait for one statement if the database is across a network, and so may never answer. Else it is 0.
	patience time.Duration
}

func (q Queries) remote() bool { return q.patience > 0 }

// Tx is a transaction. No other one runs while it lasts, on any machine.
type Tx struct {
	Queries
	*sql.Tx
}

// Tx commits what change does, unless it fails. change must not begin another.
func (c *Catalog) Tx(ctx context.Context, change func(*Tx) error) error {
	if c.remote() {
		return c.remoteTx(ctx, change)
	}
	return c.transact(ctx, change)
}

func (c *Catalog) transact(ctx context.Context, change func(*Tx) error) error {
	// The beginning and the end have no context but the whole transaction's.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	step := func(statement func() error) error {
		if !c.remote() {
			return statement()
		}
		timer := time.AfterFunc(c.patience, cancel)
		err := statement()
		if !timer.Stop() && err != nil {
			err = context.DeadlineExceeded
		}
		return c.explain(err)
	}
	var tx *sql.Tx
	if err := step(func() (err error) { tx, err = c.DB.BeginTx(ctx, nil); return err }); err != nil {
		return err
	}
	defer func() { _ = step(tx.Rollback) }()
	if err := change(&Tx{Queries{tx, c.patience}, tx}); err != nil {
		return err
	}
	return step(tx.Commit)
}

func (q Queries) exec(ctx context.Context, query string, args ...any) error {
	ctx, cancel := q.bounded(ctx)
	defer cancel()
	_, err := q.db.ExecContext(ctx, query, storable(args)...)
	return q.explain(err)
}

// all reads each row of a query into the fields of a new T.
func all[T any](ctx context.Context, q Queries, fields func(*T) []any, query string, args ...any) ([]T, error) {
	ctx, cancel := q.bounded(ctx)
	defer cancel()
	rows, err := q.db.QueryContext(ctx, query, storable(args)...)
	if err != nil {
		return nil, q.explain(err)
	}
	defer rows.Close()
	var found []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		found = append(found, row)
	}
	return found, q.explain(rows.Err())
}

// one reads the first row of a query, or fails with ErrNoRow.
func one[T any](ctx context.Context, q Queries, fields func(*T) []any, query string, args ...any) (none T, _ error) {
	rows, err := all(ctx, q, fields, query, args...)
	if err != nil {
		return none, err
	} else if len(rows) == 0 {
		return none, ErrNoRow
	}
	return rows[0], nil
}

func itself[T any](v *T) []any { return []any{v} }

// value is one for a query of one column.
func value[T any](ctx context.Context, q Queries, query string, args ...any) (T, error) {
	return one(ctx, q, itself[T], query, args...)
}

// storable replaces what PostgreSQL refuses in text. It can come in a typed id, or in a site's words within a message.
func storable(args []any) []any {
	clean := make([]any, len(args))
	for i, arg := range args {
		if text, ok := arg.(*string); ok {
			arg = *text
		}
		if text, ok := arg.(string); ok {
			arg = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
		}
		clean[i] = arg
	}
	return clean
}
