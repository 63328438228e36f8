// Package monitor answers those who watch a server or a worker: a health check, and metrics for Prometheus.
package monitor

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

const (
	// healthLife keeps strangers, who may ask, from loading the database or the storage.
	healthLife = time.Second
	// patience is below the timeouts that probes and scrapes usually have.
	patience = 3 * time.Second
)

// The words of a Health.
const (
	ok      = "ok"
	failing = "failing"
)

// Health is the answer of a health check. It gives no cause: that is in the process's log.
type Health struct {
	Status string            `json:"status"`
	Checks map[string]string `json:"checks"`
}

// Monitor watches one Manager.
type Monitor struct {
	manager *projects.Manager
	version string
	log     func(error)

	mu     sync.Mutex
	health Health
	looked time.Time
}

// New returns a Monitor. log is told why a check has begun to fail.
func New(m *projects.Manager, version string, log func(error)) *Monitor {
	return &Monitor{manager: m, version: version, log: log}
}

func (m *Monitor) look() Health {
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Since(m.looked) < healthLife {
		return m.health
	}
	// The answer is shared, so it does not end with the request that asked first.
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	now := Health{ok, map[string]string{}}
	for _, check := range m.manager.Health(ctx) {
		if now.Checks[check.Name] = ok; check.Err != nil {
			if now.Status, now.Checks[check.Name] = failing, failing; m.health.Checks[check.Name] != failing {
				m.log(check.Err)
			}
		}
	}
	m.health, m.looked = now, time.Now()
	return now
}

// ServeHealth answers 200 while the process has all that it needs, and else 503.
func (m *Monitor) ServeHealth(w http.ResponseWriter, _ *http.Request) {
	health := m.look()
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	if health.Status != ok {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_ = json.NewEncoder(w).Encode(health) // It fails only when the client has gone.
}
