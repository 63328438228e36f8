package search

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
)

// database is one connection that is kept for good, so it goes on reading its file when another takes the name.
// It serves one goroutine at a time.
type database struct {
	db       *sql.DB
	prepared map[string]*sql.Stmt
}

// connector has a driver of its own, which nothing else can have added to.
type connector struct{ dsn string }

func (c connector) Connect(context.Context) (driver.Conn, error) { return c.Driver().Open(c.dsn) }
func (connector) Driver() driver.Driver                          { return &sqlite.Driver{} }

// connect opens a file with SQLite's URI options. Without a path it is a temporary database, of which nothing is
// left however the process ends.
func connect(path, options string) *database {
	dsn := url.URL{Scheme: "file", RawQuery: options}
	if path != "" {
		if abs, err := filepath.Abs(path); err == nil {
			path = abs
		}
		dsn.Path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	}
	db := sql.OpenDB(connector{dsn.String()})
	db.SetMaxOpenConns(1)
	return &database{db: db, prepared: map[string]*sql.Stmt{}}
}

func (d *database) close() error { return d.db.Close() }

// prepare checks the context, which the driver never sees: it would start a goroutine for each statement, and
// drop the connection after an interruption.
func (d *database) prepare(ctx context.Context, statement string) (stmt *sql.Stmt, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if stmt = d.prepared[statement]; stmt == nil {
		stmt, err = d.db.PrepareContext(context.WithoutCancel(ctx), statement)
		d.prepared[statement] = stmt
	}
	return stmt, err
}

func (d *database) exec(ctx context.Context, statement string, args ...any) error {
	stmt, err := d.prepare(ctx, statement)
	if err == nil {
		_, err = stmt.ExecContext(context.WithoutCancel(ctx), args...)
	}
	return err
}

// each runs a query and calls scan on every row. Scan must not use the database.
func (d *database) each(ctx context.Context, query string, scan func(*sql.Rows) error, args ...any) error {
	stmt, err := d.prepare(ctx, query)
	if err != nil {
		return err
	}
	rows, err := stmt.QueryContext(context.WithoutCancel(ctx), args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// row scans the row that a query finds by its key, and leaves the destinations alone if there is none.
func (d *database) row(ctx context.Context, query string, key any, into ...any) error {
	return d.each(ctx, query, func(rows *sql.Rows) error { return rows.Scan(into...) }, key)
}

// rowsAtOnce is how many small rows one statement inserts. Running a statement costs more than such a row.
const rowsAtOnce = 32

// inserter adds rows to a table.
type inserter struct {
	db      *database
	table   string
	columns int
	args    []any
}

func (in *inserter) add(ctx context.Context, row ...any) error {
	if in.columns, in.args = len(row), append(in.args, row...); len(in.args) < rowsAtOnce*len(row) {
		return nil
	}
	return in.flush(ctx)
}

func (in *inserter) flush(ctx context.Context) error {
	if len(in.args) == 0 {
		return nil
	}
	row := "(?" + strings.Repeat(",?", in.columns-1) + ")"
	err := in.db.exec(ctx, "INSERT INTO "+in.table+" VALUES "+row+strings.Repeat(","+row, len(in.args)/in.columns-1), in.args...)
	in.args = in.args[:0]
	return err
}
