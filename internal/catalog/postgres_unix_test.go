//go:build unix

package catalog

import (
	"errors"
	"syscall"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/servertest"
)

// A backend that is stopped is like a connection that a failover has left without a word.
func TestATransactionGivesUpOnASilentConnection(t *testing.T) {
	ctx := t.Context()
	c, err := OpenPostgres(ctx, servertest.Postgres(t))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = c.Close() }()
	c.DB.SetMaxOpenConns(1)
	var backend int
	silence := func(q Queries) (err error) {
		if backend, err = value[int](ctx, q, "SELECT pg_backend_pid()"); err != nil {
			return err
		}
		c.patience = 100 * time.Millisecond
		return syscall.Kill(backend, syscall.SIGSTOP)
	}
	wakeUp := func() { _ = syscall.Kill(backend, syscall.SIGCONT) }
	nothing := func(*Tx) error { return nil }
	for moment, transact := range map[string]func() error{
		"BEGIN":  func() error { return errors.Join(silence(c.Queries), c.Tx(ctx, nothing)) },
		"COMMIT": func() error { return c.Tx(ctx, func(tx *Tx) error { return silence(tx.Queries) }) },
	} {
		// Without a bound of their own, these would wait for longer than this.
		wake := time.AfterFunc(txPatience/5, wakeUp)
		if err := transact(); !errors.Is(err, ErrUnreachable) {
			t.Errorf("silence at %s gives %v", moment, err)
		}
		wake.Stop()
		wakeUp()
		c.patience = queryPatience
		if err := c.Tx(ctx, nothing); err != nil {
			t.Errorf("after silence at %s: %v", moment, err)
		}
	}
}
