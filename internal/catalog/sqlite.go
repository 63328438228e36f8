package catalog

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// FileName is the catalog's name in the data folder.
const FileName = "catalog.db"

// applicationID spells "CRGC" in the file's header.
const applicationID = 0x43524743

var errForeign = errors.New("it is damaged or no crawlgauge catalog; restore it, or move it away to start with no projects")

// Open opens the catalog of a data folder, and makes or upgrades it if need be.
func Open(ctx context.Context, dir string) (*Catalog, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	// SQLite does not wait for another process that is turning on the write-ahead log.
	lock := flock.New(path + "-lock")
	if err == nil {
		err = lock.Lock()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write to the data folder (%w); name another with --data-dir", err)
	}
	defer func() { _ = lock.Unlock() }()
	dsn := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=foreign_keys(1)",
	}
	db, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return nil, err
	}
	c := &Catalog{Queries: Queries{db: db}, DB: db}
	if err = c.migrate(ctx, path); err != nil {
		if failure, ok := errors.AsType[*sqlite.Error](err); ok && (failure.Code() == sqlite3.SQLITE_NOTADB || failure.Code() == sqlite3.SQLITE_CORRUPT) {
			err = errForeign
		}
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), db.Close())
	}
	return c, nil
}

func (c *Catalog) migrate(ctx context.Context, path string) error {
	var application, version, tables int
	err := c.DB.QueryRowContext(ctx, "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version").
		Scan(&application, &version, &tables)
	switch known := len(migrations()); {
	case err != nil:
		return err
	case application != applicationID && (application != 0 || version != 0 || tables > 0):
		return errForeign
	case version >= known:
		return checkVersion(version, migrations())
	}
	// Some file systems have no permissions, and the secrets in it are encrypted anyway.
	_ = os.Chmod(path, 0o600)
	if _, err := c.DB.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return c.Tx(ctx, func(tx *Tx) error {
		if err := tx.runScripts(ctx, migrations()[version:], func(script string) string { return script }); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(migrations())))
		return err
	})
}
