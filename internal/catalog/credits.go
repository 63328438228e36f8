package catalog

import "context"

// Credits is the one row of credits. What is granted and neither available nor charged is reserved.
type Credits struct {
	Enabled                     bool
	Available, Granted, Charged int64
}

func (c *Credits) fields() []any { return []any{&c.Enabled, &c.Available, &c.Granted, &c.Charged} }

// Credits returns the state of the credits.
func (q Queries) Credits(ctx context.Context) (Credits, error) {
	return one(ctx, q, (*Credits).fields, "SELECT enabled, available, granted, charged FROM credits")
}

// EnableCredits turns the credits on or off.
func (q Queries) EnableCredits(ctx context.Context, on bool) error {
	return q.exec(ctx, "UPDATE credits SET enabled = $1", on)
}

// The kinds of entry.
const (
	Grant   = "grant"
	Reserve = "reserve"
	Settle  = "settle"
)

// Entry is a row of the ledger.
type Entry struct {
	ID, At, Run                int64
	Kind, Project, Note        string
	Change, Charged, Available int64
}

func (e *Entry) fields() []any {
	return []any{&e.ID, &e.At, &e.Kind, &e.Change, &e.Charged, &e.Available, &e.Project, &e.Run, &e.Note}
}

// Book applies an entry to the credits and adds it to the ledger. One that would overdraw fails.
func (tx *Tx) Book(ctx context.Context, e Entry) (err error) {
	var granted int64
	if e.Kind == Grant {
		granted = e.Change
	}
	e.Available, err = value[int64](ctx, tx.Queries,
		"UPDATE credits SET available = available + $1, granted = granted + $2, charged = charged + $3 RETURNING available", e.Change, granted, e.Charged)
	if err != nil {
		return err
	}
	return tx.exec(ctx, "INSERT INTO ledger (at, kind, change, charged, available, project, run, note) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)", e.fields()[1:]...)
}

// Ledger returns entries, newest first, and how many there are in all. A limit of 0 is none.
func (q Queries) Ledger(ctx context.Context, limit, offset int) (entries []Entry, total int, err error) {
	if total, err = value[int](ctx, q, "SELECT count(*) FROM ledger"); err != nil {
		return nil, 0, err
	}
	entries, err = all(ctx, q, (*Entry).fields, "SELECT id, at, kind, change, charged, available, project, run, note FROM ledger"+paging(limit, offset))
	return entries, total, err
}
