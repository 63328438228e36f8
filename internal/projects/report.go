package projects

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"
)

// repeatGap is how long an error that work in the background runs into again and again is left unsaid.
const repeatGap = time.Minute

// repeats remembers when each recent error was logged.
type repeats struct {
	mu   sync.Mutex
	said map[string]time.Time
}

func (r *repeats) isNews(message string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.said, func(_ string, at time.Time) bool { return time.Since(at) > repeatGap })
	if _, said := r.said[message]; said {
		return false
	}
	if r.said == nil {
		r.said = map[string]time.Time{}
	}
	r.said[message] = time.Now()
	return true
}

// report logs an error of work in the background, unless closing or the loss of a lease has caused it.
func (m *Manager) report(err error) {
	if err != nil && m.life.Err() == nil && !errors.Is(err, context.Canceled) && m.logged.isNews(err.Error()) {
		m.options.Log(err)
	}
}
