package projects

import (
	"context"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
)

// OnEnd has the server call hook for each run that ends, in whichever process and also while no server is
// up. Calls come one at a time, and again if the server stops during one. Add hooks before Serve.
func (m *Manager) OnEnd(hook func(context.Context, Run)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.hooks = append(m.hooks, hook)
}

// Serve makes this process the one server of the data folder until Close, and continues the runs of the
// one before. It returns at once, and comes before any run is started. A cluster may have several servers.
func (m *Manager) Serve(ctx context.Context) error {
	if m.cluster != nil {
		return m.serveCluster(ctx)
	}
	m.mu.Lock()
	err := failure(ErrConflict, "this process serves or has started runs already")
	if m.owner == "" {
		err = m.take(theServer)
	}
	m.mu.Unlock()
	if err != nil {
		return err
	}
	runs, err := m.Catalog.Runs(ctx, catalog.RunFilter{Active: true})
	if err != nil {
		return err
	}
	for _, r := range slices.Backward(runs) {
		if r.Owner == theServer {
			m.launch(r.ID, theServer)
		}
	}
	m.working.Go(m.attend)
	m.working.Go(func() {
		// So that the first list does not wait for figures.
		_, err := m.crawls(m.life)
		m.report(err)
	})
	return nil
}

// attend does the server's chores until it closes.
func (m *Manager) attend() {
	for m.life.Err() == nil {
		m.report(m.endOrphans(m.life))
		m.report(m.ifLeading(m.life, m.tell))
		select {
		case <-m.life.Done():
		case <-m.ended:
		case <-time.After(lookEvery):
		}
	}
}

func (m *Manager) tell(ctx context.Context) error {
	runs, err := m.Catalog.UntoldRuns(ctx)
	if err != nil {
		return err
	}
	m.mu.Lock()
	hooks := m.hooks
	m.mu.Unlock()
	for _, r := range runs {
		for _, hook := range hooks {
			hook(ctx, m.describeRun(r))
		}
		if err := m.Catalog.MarkTold(ctx, r.ID); err != nil {
			return err
		}
	}
	return nil
}
