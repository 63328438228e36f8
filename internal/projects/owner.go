package projects

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
)

// theServer owns a run whichever process is the server, so the next one goes on with it. Any other process
// has a name of its own. Each holds a lock file, which the system releases when it dies.
const theServer = "server"

// lookEvery is how soon a process notices what another has done.
const lookEvery = 500 * time.Millisecond

func (m *Manager) lockOf(owner string) string {
	return filepath.Join(m.Workspace.Dir, owner+".lock")
}

// take makes this process an owner. The caller holds mu.
func (m *Manager) take(owner string) error {
	lock := flock.New(m.lockOf(owner))
	switch got, err := lock.TryLock(); {
	case err != nil:
		return fmt.Errorf("cannot write to the data folder: %w", err)
	case !got:
		return failure(ErrConflict, "another server is using the data folder %s; use that one, stop it, or name another folder with --data-dir", m.Workspace.Dir)
	}
	m.owner, m.presence = owner, lock
	return nil
}

// self returns the name under which this process owns runs.
func (m *Manager) self() (owner string, err error) {
	if m.cluster != nil {
		return nobody, nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.owner == "" {
		err = m.take("process-" + rand.Text())
	}
	return m.owner, err
}

func (m *Manager) leave() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.presence == nil {
		return
	}
	_ = m.presence.Unlock()
	if m.owner != theServer {
		_ = os.Remove(m.presence.Path())
	}
}

// endOrphans stops the runs of shell commands and assistants that have died, which frees their credits. In a
// cluster it finds other workers for those of workers that have.
func (m *Manager) endOrphans(ctx context.Context) error {
	if m.cluster != nil {
		return m.reassign(ctx)
	}
	runs, err := m.Catalog.Runs(ctx, catalog.RunFilter{Active: true})
	if err != nil {
		return err
	}
	for _, r := range runs {
		if r.Owner == theServer {
			continue
		}
		lock := flock.New(m.lockOf(r.Owner), flock.SetFlag(os.O_RDONLY))
		free, err := lock.TryRLock()
		_ = lock.Unlock()
		if !free && !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err := m.rest(ctx, r.ID, r.Owner, outcome{}); err != nil {
			return err
		}
		_ = os.Remove(lock.Path())
	}
	return nil
}
