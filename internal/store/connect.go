package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
)

// connector gives each database a driver of its own, so that the functions and virtual tables of one
// crawl are not registered for the whole process.
type connector struct {
	driver *sqlite.Driver
	dsn    string
	// prelude is the SQL that each new connection runs first.
	prelude string
}

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.driver.Open(c.dsn)
	if err != nil {
		return nil, err
	}
	if _, err := conn.(driver.ExecerContext).ExecContext(ctx, c.prelude, nil); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

func (c connector) Driver() driver.Driver { return c.driver }

func connect(path, mode string, pragmas ...string) *sql.DB {
	return sql.OpenDB(newConnector(path, mode, pragmas...))
}

func newConnector(path, mode string, pragmas ...string) connector {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	dsn := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: url.Values{"mode": {mode}}.Encode(),
	}
	c := connector{driver: &sqlite.Driver{}, dsn: dsn.String(), prelude: "PRAGMA busy_timeout(5000);"}
	for _, pragma := range pragmas {
		c.prelude += "PRAGMA " + pragma + ";"
	}
	return c
}

// each runs a query and calls scan on every row.
func (f *File) each(ctx context.Context, query string, scan func(*sql.Rows) error, args ...any) error {
	rows, err := f.db.QueryContext(ctx, query, args...)
	if err != nil {
		return f.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return f.explain(err)
		}
	}
	return f.explain(rows.Err())
}

// row runs a query for one row. Such queries come by the thousand, so each is prepared once. They are too
// short to be worth the goroutine with which the driver watches a context.
func (f *File) row(ctx context.Context, query string, args ...any) *sql.Row {
	if ctx.Err() != nil {
		return f.db.QueryRowContext(ctx, query, args...)
	}
	ctx = context.WithoutCancel(ctx)
	prepared, known := f.prepared.Load(query)
	if !known {
		stmt, err := f.db.PrepareContext(ctx, query)
		if err != nil {
			return f.db.QueryRowContext(ctx, query, args...)
		}
		prepared, _ = f.prepared.LoadOrStore(query, stmt)
	}
	return prepared.(*sql.Stmt).QueryRowContext(ctx, args...)
}
