package pace

import "sync"

// Hosts keeps one pace per host, shared by all crawls in the process. It is safe for concurrent use.
type Hosts struct {
	mu    sync.Mutex // taken before any host's
	hosts map[string]*host
}

// NewHosts returns a set with no hosts in it.
func NewHosts() *Hosts {
	return &Hosts{hosts: make(map[string]*host)}
}

// Join returns a crawl's gate to the named host. Names are compared byte for byte. The crawl's own
// limits always hold, and all crawls together stay within the host's pace.
func (h *Hosts) Join(name string, l Limits) *Gate {
	h.mu.Lock()
	defer h.mu.Unlock()
	shared := h.hosts[name]
	if shared == nil {
		shared = &host{name: name, schedule: newSchedule()}
		h.hosts[name] = shared
	}
	shared.mu.Lock()
	defer shared.mu.Unlock()
	g := &Gate{hosts: h, host: shared, share: shared.schedule.join(l)}
	shared.gates = append(shared.gates, g)
	return g
}
