package monitor

import (
	"context"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

// Metrics returns the handler of the metrics of this process. With shared it adds those that are the same on every
// server. No metric names a site.
func (m *Monitor) Metrics(shared bool) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), collector(m.own))
	if shared {
		registry.MustRegister(collector(m.shared))
	}
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

// collector reads its metrics at each scrape.
type collector func(sink)

func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(metrics chan<- prometheus.Metric) { c(metrics) }

type sink chan<- prometheus.Metric

// add takes at most one label, as its name and value.
func (s sink) add(kind prometheus.ValueType, name, help string, value float64, label ...string) {
	half := len(label) / 2
	s <- prometheus.MustNewConstMetric(prometheus.NewDesc("crawlgauge_"+name, help, label[:half], nil), kind, value, label[half:]...)
}

func (s sink) gauge(name, help string, value float64, label ...string) {
	s.add(prometheus.GaugeValue, name, help, value, label...)
}

func (s sink) counter(name, help string, value int64, label ...string) {
	s.add(prometheus.CounterValue, name, help, float64(value), label...)
}

func (m *Monitor) own(s sink) {
	s.gauge("build_info", "Always 1, with the version as its label.", 1, "version", m.version)
	for name, state := range m.look().Checks {
		s.gauge("healthy", "1 while a check of /healthz passes, and else 0.", map[string]float64{ok: 1}[state], "check", name)
	}
	effort := m.manager.Effort()
	s.gauge("own_runs", "Runs that this process has now.", float64(effort.Runs))
	s.counter("pages_total", "Pages that this process has crawled.", effort.Pages)
	const saves = "Uploads of a crawl's state by this worker."
	s.counter("snapshots_total", saves, effort.Saves, "result", "saved")
	s.counter("snapshots_total", saves, effort.FailedSaves, "result", "failed")
}

func (m *Monitor) shared(s sink) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	load, err := m.manager.Load(ctx)
	if err != nil {
		return // crawlgauge_healthy says so, which a failed scrape could not.
	}
	for _, state := range []projects.State{projects.Queued, projects.Running, projects.Paused, projects.Done, projects.Failed, projects.Cancelled} {
		s.gauge("runs", "Runs by state. Those of deleted projects no longer count.", float64(load.Runs[state]), "state", string(state))
	}
	s.gauge("oldest_queued_run_seconds", "The age of the oldest run in the queue, or 0.", load.OldestQueued.Seconds())
	s.gauge("schedules_overdue", "Schedules whose time has come and whose run has not been started.", float64(load.Overdue))
	if load.Credits.On {
		const credits = "Page credits, while they are on."
		s.gauge("credits", credits, float64(load.Credits.Available), "state", "available")
		s.gauge("credits", credits, float64(load.Credits.Reserved), "state", "reserved")
		s.gauge("credits", credits, float64(load.Credits.Charged), "state", "charged")
	}
	if m.manager.InCluster() {
		s.gauge("servers", "Servers whose lease holds.", float64(load.Servers))
		s.gauge("workers", "Workers whose lease holds.", float64(load.Workers))
		s.gauge("worker_places", "Crawls that those workers can run at once.", float64(load.Places))
	}
}
