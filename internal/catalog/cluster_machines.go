package catalog

import (
	"context"
	"database/sql/driver"
	"fmt"
	"strings"
	"time"
)

// Identity is the one row of cluster.
type Identity struct {
	ID string
	// Marked says that the storage has been given the ID.
	Marked bool
}

// Identity returns that of a cluster.
func (q Queries) Identity(ctx context.Context) (Identity, error) {
	return one(ctx, q, func(i *Identity) []any { return []any{&i.ID, &i.Marked} }, "SELECT id, marked FROM cluster")
}

// MarkStorage records that the storage has been given the cluster's id.
func (q Queries) MarkStorage(ctx context.Context) error {
	return q.exec(ctx, "UPDATE cluster SET marked = TRUE")
}

// Words is a list of texts without spaces, as one column holds it.
type Words []string

// Value implements driver.Valuer.
func (w Words) Value() (driver.Value, error) { return strings.Join(w, " "), nil }

// Scan implements sql.Scanner.
func (w *Words) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("a list of words is stored as %T", column)
	}
	*w = strings.Fields(text)
	return nil
}

// Machine is a row of machines.
type Machine struct {
	ID, Role, Name string
	Labels         Words
	// Crawls is how many a worker runs at once.
	Crawls       int
	Version, Key string
	Joined       int64
}

const (
	machineColumns = "id, role, name, labels, crawls, version, key, joined"
	alive          = "expires > clock_timestamp()"
)

func (m *Machine) fields() []any {
	return []any{&m.ID, &m.Role, &m.Name, &m.Labels, &m.Crawls, &m.Version, &m.Key, &m.Joined}
}

// Machines returns those whose lease holds, in the order in which they joined.
func (q Queries) Machines(ctx context.Context) ([]Machine, error) {
	return all(ctx, q, (*Machine).fields, "SELECT "+machineColumns+" FROM machines WHERE "+alive+" ORDER BY number")
}

// AddMachine adds a machine with its first lease, and forgets those whose lease has run out.
func (tx *Tx) AddMachine(ctx context.Context, m Machine, lease time.Duration) error {
	if err := tx.DropExpired(ctx); err != nil {
		return err
	}
	return tx.exec(ctx, "INSERT INTO machines ("+machineColumns+", expires) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, clock_timestamp() + make_interval(secs => $9))",
		append(m.fields(), lease.Seconds())...)
}

// RenewLease fails with ErrNoRow once a lease has run out. It waits for no transaction.
func (q Queries) RenewLease(ctx context.Context, machine string, lease time.Duration) error {
	_, err := value[string](ctx, q, "UPDATE machines SET expires = clock_timestamp() + make_interval(secs => $2) WHERE id = $1 AND "+alive+" RETURNING id",
		machine, lease.Seconds())
	return err
}

// DropMachine ends a machine's lease.
func (q Queries) DropMachine(ctx context.Context, id string) error {
	return q.exec(ctx, "DELETE FROM machines WHERE id = $1", id)
}

// DropExpired forgets the machines whose lease has run out, their unfinished uploads, and River's jobs that they had taken.
func (tx *Tx) DropExpired(ctx context.Context) error {
	if err := tx.exec(ctx, "DELETE FROM machines WHERE NOT "+alive); err != nil {
		return err
	}
	if err := tx.exec(ctx, "UPDATE files SET held = now(), holder = '' WHERE holder <> '' AND holder NOT IN (SELECT id FROM machines)"); err != nil {
		return err
	}
	return tx.exec(ctx, "DELETE FROM river_job WHERE state = 'running' AND "+jobTaker+" NOT IN (SELECT id FROM machines)")
}
