// Package catalog is the database of projects, runs, schedules and credits: a SQLite file in the data folder, or the
// PostgreSQL database of a cluster. Both take the same SQL, and several processes may use either at once.
package catalog

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
)

//go:embed *.sql
var scripts embed.FS

// migrations names the scripts that make each version from the one before. Only ever add to it.
func migrations() []string { return []string{"schema.sql", "schedule.sql"} }

// ErrNoRow says that there is no row with that id.
var ErrNoRow = sql.ErrNoRows

// Catalog is an open catalog. It is safe for concurrent use.
type Catalog struct {
	Queries
	DB *sql.DB
	// turn lets one transaction of this process wait for PostgreSQL's lock, so that the others leave it connections.
	// It is nil for SQLite.
	turn chan struct{}
}

// Close closes the catalog.
func (c *Catalog) Close() error { return c.DB.Close() }

// checkVersion refuses a schema that a later release has made.
func checkVersion(version int, scripts []string) error {
	if version > len(scripts) {
		return fmt.Errorf("it has catalog version %d and this crawlgauge reads up to %d; install a newer crawlgauge", version, len(scripts))
	}
	return nil
}

// runScripts runs migrations as dialect rewrites them.
func (tx *Tx) runScripts(ctx context.Context, names []string, dialect func(string) string) error {
	for _, name := range names {
		script, err := scripts.ReadFile(name)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, dialect(string(script))); err != nil {
			return err
		}
	}
	return nil
}
