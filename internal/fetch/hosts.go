package fetch

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const (
	// externalParallel caps requests to a host whose owner did not ask for the crawl.
	externalParallel = 2
	// maxHeadFaults is how often a GET may contradict a HEAD before the host gets no more HEADs.
	maxHeadFaults = 3
)

// hosts holds what one crawl knows of each host.
type hosts struct {
	setup  *setup.Setup
	paces  *pace.Hosts
	dialer *dialer

	mu     sync.Mutex // taken before any host's
	byName map[string]*host
	closed atomic.Bool
}

// host is a name with its port. On their default ports, http and https are one host.
type host struct {
	headFaults atomic.Int32
	needsHTTP1 atomic.Bool
	// These say that the scheme's port has answered, so that a refusal there is news.
	answeredHTTP, answeredHTTPS atomic.Bool

	mu sync.Mutex
	// A host can change roles, as when the start page redirects to its twin. Gates join on first use.
	own, external *pace.Gate
	delay         time.Duration
}

func newHosts(s *setup.Setup, paces *pace.Hosts, d *dialer) *hosts {
	return &hosts{setup: s, paces: paces, dialer: d, byName: map[string]*host{}}
}

func (hs *hosts) get(u weburl.URL) *host {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	h := hs.byName[u.Host()]
	if h == nil {
		h = &host{}
		hs.byName[u.Host()] = h
	}
	return h
}

func (hs *hosts) gate(h *host, u weburl.URL, own bool) (*pace.Gate, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if hs.closed.Load() {
		return nil, pace.ErrLeft
	}
	gate := &h.external
	if own {
		gate = &h.own
	}
	if *gate == nil {
		*gate = hs.paces.Join(u.Host(), hs.limits(u, own))
		(*gate).SetDelay(h.delay)
	}
	return *gate, nil
}

func (hs *hosts) limits(u weburl.URL, own bool) pace.Limits {
	s := hs.setup
	l := pace.Limits{MaxParallel: s.MaxParallel, MaxRate: s.MaxRate}
	if !own && !slices.Contains(s.ResourceHosts, u.Host()) {
		l.MaxParallel = min(l.MaxParallel, externalParallel)
	}
	if !s.MaxRateGiven && hs.dialer.onLoopback(u) {
		l.MaxRate = 0
	}
	return l
}

func (hs *hosts) close() {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	hs.closed.Store(true)
	for _, h := range hs.byName {
		h.mu.Lock()
		for _, gate := range h.gates() {
			gate.Leave()
		}
		h.mu.Unlock()
	}
}

// gates lists those that have joined, the site's own first. The caller holds mu.
func (h *host) gates() []*pace.Gate {
	return slices.DeleteFunc([]*pace.Gate{h.own, h.external}, func(g *pace.Gate) bool { return g == nil })
}

func (h *host) setDelay(d time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.delay = d
	for _, gate := range h.gates() {
		gate.SetDelay(d)
	}
}

func (h *host) status() pace.Status {
	h.mu.Lock()
	defer h.mu.Unlock()
	if gates := h.gates(); len(gates) > 0 {
		return gates[0].Status()
	}
	return pace.Status{Parallel: 1, Gap: h.delay, State: pace.StateRampingUp}
}

func (h *host) answersHead() bool { return h.headFaults.Load() < maxHeadFaults }

func (h *host) answered(u weburl.URL) *atomic.Bool {
	if isHTTPS(u) {
		return &h.answeredHTTPS
	}
	return &h.answeredHTTP
}

func isHTTPS(u weburl.URL) bool { return u.Scheme() == "https" }
