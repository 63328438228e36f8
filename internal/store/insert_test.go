package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// withTable returns a new file that also has a table t of two columns.
func withTable(t *testing.T) *File {
	t.Helper()
	f, err := Create(t.Context(), filepath.Join(t.TempDir(), "crawl"), Info{Settings: []byte("{}")})
	if err == nil {
		t.Cleanup(func() { _ = f.Close() })
		_, err = f.db.ExecContext(t.Context(), "CREATE TABLE t (a, b)")
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func wantRows(t *testing.T, f *File, want []string) {
	t.Helper()
	var got []string
	err := f.each(t.Context(), "SELECT quote(a) || ' ' || quote(b) FROM t ORDER BY rowid", func(rows *sql.Rows) error {
		got = append(got, "")
		return rows.Scan(&got[len(got)-1])
	})
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %.40q (%v), want %.40q", got, err, want)
	}
}

func TestRowsAreStoredAsTheyAreGiven(t *testing.T) {
	fills := []func(*cells){
		func(c *cells) { c.text("").blob([]byte{}) },
		func(c *cells) { c.someText("").blob(nil) },
		func(c *cells) { c.int(0).someInt(0) },
		func(c *cells) { c.float(0.5).bool(true) },
		func(c *cells) { c.text("hidden").when(false).text("é") },
	}
	want := []string{"'' X''", "NULL NULL", "0 NULL", "0.5 1", "NULL 'é'"}
	// These fill several statements and a part of one, and move the room while earlier values are in it.
	for n := range 2 * rowsAtOnce {
		long := strings.Repeat(string(rune('a'+n%26)), 40*n*n)
		fills = append(fills, func(c *cells) { c.text(long).blob([]byte(long)) })
		want = append(want, fmt.Sprintf("'%s' X'%X'", long, long))
	}
	f := withTable(t)
	err := f.transact(t.Context(), func(tx *transaction) error {
		return insert(t.Context(), tx, "t", slices.Values(fills), func(fill func(*cells), row *cells) { fill(row) })
	})
	if err != nil {
		t.Fatal(err)
	}
	wantRows(t, f, want)
}

func TestATransactionThatEndsBadlyLeavesNothing(t *testing.T) {
	failure := errors.New("it failed")
	for name, c := range map[string]struct {
		end  func(context.CancelFunc) error
		want error
	}{
		"error":  {func(context.CancelFunc) error { return failure }, failure},
		"cancel": {func(cancel context.CancelFunc) error { cancel(); return nil }, context.Canceled},
		"panic":  {func(context.CancelFunc) error { panic(failure) }, failure},
	} {
		t.Run(name, func(t *testing.T) {
			f := withTable(t)
			add := func(ctx context.Context, n int64, end func() error) (err error) {
				defer func() {
					if cause, panicked := recover().(error); panicked {
						err = cause
					}
				}()
				return f.transact(ctx, func(tx *transaction) error {
					err := insert(ctx, tx, "t", slices.Values([]int64{n}), func(n int64, row *cells) { row.int(n).int(n) })
					return errors.Join(err, end())
				})
			}
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if err := add(ctx, 1, func() error { return c.end(cancel) }); !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
			if err := add(t.Context(), 2, func() error { return nil }); err != nil {
				t.Error(err)
			}
			wantRows(t, f, []string{"2 2"})
		})
	}
}
