package monitor_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/clustertest"
	"github.com/crawlgauge/crawlgauge/internal/monitor"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/servertest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/web"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

const token = "0123456789abcdef"

// ask sends a request to a new server of a Manager, which has a token, and wants a status and some lines or parts of them.
func ask(t *testing.T, m *projects.Manager, url, login string, status int, wanted ...string) string {
	t.Helper()
	watch := monitor.New(m, "v1.2.3", func(error) {})
	app := web.Handler(m, web.Options{Access: web.Access{Token: token}, Health: http.HandlerFunc(watch.ServeHealth), Metrics: watch.Metrics(true)})
	request, answer := httptest.NewRequestWithContext(t.Context(), http.MethodGet, url, nil), httptest.NewRecorder()
	request.Header.Set("Authorization", login)
	if app.ServeHTTP(answer, request); answer.Code != status {
		t.Errorf("%s: status %d, want %d", url, answer.Code, status)
	}
	for _, part := range wanted {
		if !strings.Contains(answer.Body.String(), part) {
			t.Errorf("%s lacks %q:\n%s", url, part, answer.Body)
		}
	}
	return answer.Body.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const healthURL, metricsURL = "http://balancer.test/healthz", "http://localhost/metrics"

func TestOneMachineIsWatched(t *testing.T) {
	t.Parallel()
	a := apptest.Start(t)
	a.Crawled(sitetest.Pages{"/": {Links: []string{"/a", "/b"}}, "/a": {}, "/b": {}})
	ask(t, a.Manager, healthURL, "", 200, `{"status":"ok","checks":{"database":"ok"}}`)
	ask(t, a.Manager, metricsURL, "", 401, "token")
	metrics := ask(t, a.Manager, metricsURL, "Bearer "+token, 200,
		"\ncrawlgauge_pages_total 3\n", `crawlgauge_runs{state="done"} 1`, `crawlgauge_runs{state="queued"} 0`, `crawlgauge_build_info{version="v1.2.3"} 1`, "go_goroutines")
	if strings.Contains(metrics, "shop.test") {
		t.Error("a metric names the site")
	}
	must(t, a.Manager.Close())
	ask(t, a.Manager, healthURL, "", 503, `{"status":"failing","checks":{"database":"failing"}}`)
	ask(t, a.Manager, metricsURL, "Bearer "+token, 200, `crawlgauge_healthy{check="database"} 0`)
}

func TestAClusterIsWatchedAsTheManualSays(t *testing.T) {
	t.Parallel()
	c := clustertest.New(t, servertest.Postgres(t))
	o := projects.Options{Workspace: &workspace.Workspace{Dir: t.TempDir()}, Parallel: 3}
	m := c.Open(o)
	ask(t, m, healthURL, "", 503, `"lease":"failing"`)
	must(t, m.Serve(t.Context()))
	c.Work(o, projects.Worker{})
	must(t, m.Grant(t.Context(), 50, ""))
	must(t, m.SetCredits(t.Context(), true))
	p, err := m.AddProject(t.Context(), "", apptest.Start(t).Values("url=shop.test", "max-pages=20", "worker-label=nowhere"))
	must(t, err)
	_, err = m.Start(t.Context(), projects.Request{Project: p.ID})
	must(t, err)
	ask(t, m, healthURL, "", 200, `{"status":"ok","checks":{"database":"ok","lease":"ok","storage":"ok"}}`)
	metrics := ask(t, m, metricsURL, "Bearer "+token, 200, "\ncrawlgauge_servers 1\n", "\ncrawlgauge_workers 1\n", "\ncrawlgauge_worker_places 3\n",
		`crawlgauge_runs{state="queued"} 1`, `crawlgauge_credits{state="available"} 30`, `crawlgauge_credits{state="reserved"} 20`)

	manual, err := os.ReadFile("../../docs/monitoring.md")
	must(t, err)
	name := regexp.MustCompile(`crawlgauge_[a-z_]+`)
	for _, pair := range [][2]string{{metrics, string(manual)}, {string(manual), metrics}} {
		for _, metric := range name.FindAllString(pair[0], -1) {
			if !regexp.MustCompile(metric + `\b`).MatchString(pair[1]) {
				t.Errorf("%s is either not served or not in docs/monitoring.md", metric)
			}
		}
	}
	must(t, os.Remove(filepath.Join(c.Storage, "cluster-id")))
	ask(t, m, healthURL, "", 503, `"storage":"failing"`)
}
