package projects_test

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/calendar"
	"github.com/crawlgauge/crawlgauge/internal/clustertest"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/notify"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

const hookURL = "https://chat.test/hooks/s3cret"

// planner is a server with a simulated clock, a project of shop.test, and a chat server for webhooks.
type planner struct {
	*projects.Manager
	t          *testing.T
	options    projects.Options
	clock      atomic.Int64
	shop, chat *sitetest.Site
	project    string
	schedule   int64
	shared     *clustertest.Cluster
	stopWorker func()

	mu    sync.Mutex
	heard []notify.Message
}

func newPlanner(t *testing.T, settings ...string) *planner {
	t.Parallel()
	p, internet := &planner{t: t}, sitetest.NewInternet()
	p.setClock("2028-01-01T00:00:00Z")
	p.shop = sitetest.ServeTLS(t, sitetest.Pages{"/": {Title: "Shop", Links: []string{"/a", "/b"}}, "/a": {Title: "A"}, "/b": {Title: "B"}})
	p.chat = sitetest.ServeTLS(t, sitetest.Pages{"/hooks/s3cret": {Handler: func(_ http.ResponseWriter, r *http.Request) {
		var m notify.Message
		if err := json.NewDecoder(r.Body).Decode(&m); err != nil {
			t.Error(err)
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.heard = append(p.heard, m)
	}}})
	internet.Add("shop.test:443", "203.0.113.1", p.shop)
	internet.Add("chat.test:443", "203.0.113.2", p.chat)
	p.options = projects.Options{
		Workspace: &workspace.Workspace{Dir: t.TempDir()}, KeyFile: filepath.Join(t.TempDir(), "key"),
		Network: fetch.Network{LookupHost: internet.LookupHost, Dial: internet.Dial, RootCAs: internet.CertPool(), RetryWait: time.Millisecond},
		Now:     func() time.Time { return time.Unix(p.clock.Load(), 0) },
	}
	if p.shared = clustertest.Shared(t); p.shared != nil {
		p.options.Key = sharedKey
	}
	p.restart()
	t.Cleanup(func() { p.must(p.Close()) })
	project, err := p.AddProject(t.Context(), "Shop", p.values(append(settings, "url=https://shop.test/", "max-rate=0")...))
	p.must(err)
	p.project = project.ID
	return p
}

func (p *planner) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *planner) values(settings ...string) (values setup.Values) {
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		p.must(values.Set(name, value))
	}
	return values
}

func (p *planner) restart() {
	var err error
	if p.Manager != nil {
		p.must(p.Close())
	}
	if p.shared == nil {
		p.Manager, err = projects.Open(p.t.Context(), p.options)
	} else {
		if p.stopWorker != nil {
			p.stopWorker()
		}
		p.Manager, p.stopWorker = p.shared.Open(p.options), p.shared.Work(p.options, projects.Worker{})
	}
	p.must(err)
	p.must(p.Serve(p.t.Context()))
}

func (p *planner) setClock(moment string) {
	now, err := time.Parse(time.RFC3339, moment)
	p.must(err)
	p.clock.Store(now.Unix())
}

// add makes the schedule under test, which is daily at 03:00 UTC unless it has a rule.
func (p *planner) add(r projects.ScheduleRequest) {
	p.t.Helper()
	if r.Project, r.Webhook = p.project, new(hookURL); r.Repeat == "" {
		r.Rule = calendar.Rule{Repeat: "daily", FirstRun: "2028-01-01T03:00", Zone: "UTC"}
	}
	s, err := p.CreateSchedule(p.t.Context(), r)
	p.must(err)
	p.schedule = s.ID
}

func (p *planner) history() projects.ScheduleHistory {
	p.t.Helper()
	h, err := p.ScheduleHistory(p.t.Context(), p.schedule, 0)
	p.must(err)
	return h
}

// settle lets the scheduler work until nothing is left to do, and returns the last run.
func (p *planner) settle() projects.ScheduleRun {
	p.t.Helper()
	for {
		p.must(p.AdvanceSchedules(p.t.Context()))
		last := p.history().Schedule.LastRun
		switch {
		case last == nil:
			return projects.ScheduleRun{}
		case last.Outcome != projects.ScheduleRunning:
			p.must(p.AdvanceSchedules(p.t.Context()))
			return *p.history().Schedule.LastRun
		}
		_, err := p.Wait(p.t.Context(), last.Run)
		p.must(err)
	}
}

// nextDay returns the run of a daily schedule, a day later.
func (p *planner) nextDay() projects.ScheduleRun {
	p.t.Helper()
	p.clock.Add(24 * 60 * 60)
	return p.settle()
}

// hold keeps the shop's answer for a page back. It returns once the crawl that start begins has asked for it.
func (p *planner) hold(start func()) (release func()) {
	asked, released := make(chan struct{}), make(chan struct{})
	reached, release := sync.OnceFunc(func() { close(asked) }), sync.OnceFunc(func() { close(released) })
	p.t.Cleanup(release)
	p.shop.OnRequest(func(r sitetest.Request) {
		if r.Target == "/a" {
			reached()
			<-released
		}
	})
	start()
	<-asked
	return release
}

func (p *planner) messages() []notify.Message {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.heard)
}

func (p *planner) read(path ...string) string {
	p.t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	p.must(err)
	return string(data)
}

// dialAlso adds a loopback port of the test's own to the made-up internet.
func (p *planner) dialAlso(port int) func(context.Context, netip.AddrPort) (net.Conn, error) {
	return func(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
		if addr.Addr().IsLoopback() && int(addr.Port()) == port {
			return new(net.Dialer).DialContext(ctx, "tcp", addr.String())
		}
		return p.options.Network.Dial(ctx, addr)
	}
}

// stopped returns a run that was started by hand and stopped halfway.
func (p *planner) stopped() projects.ScheduleRun {
	var run projects.ScheduleRun
	var err error
	defer p.hold(func() {
		run, err = p.RunScheduleNow(p.t.Context(), p.schedule)
		p.must(err)
	})()
	_, err = p.Stop(p.t.Context(), run.Run)
	p.must(err)
	return p.settle()
}
