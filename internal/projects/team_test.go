package projects_test

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/clustertest"
	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// team is a data folder and the made-up sites that can be reached from it.
type team struct {
	*testing.T
	*projects.Manager
	options  projects.Options
	internet *sitetest.Internet
	sites    int
	// shared is nil on one machine. Else stopWorker ends its worker.
	shared     *clustertest.Cluster
	stopWorker func()
}

func newTeam(t *testing.T) *team {
	t.Parallel()
	return teamOn(t, clustertest.Shared(t))
}

// teamOn makes a team on a cluster with one worker, or on one machine for nil.
func teamOn(t *testing.T, shared *clustertest.Cluster) *team {
	n, dir := sitetest.NewInternet(), t.TempDir()
	w := &team{T: t, internet: n, options: projects.Options{
		Workspace: &workspace.Workspace{Dir: filepath.Join(dir, "data")}, KeyFile: filepath.Join(dir, "config", "secret.key"),
		Network: fetch.Network{LookupHost: n.LookupHost, Dial: n.Dial, RootCAs: n.CertPool(), RetryWait: time.Millisecond},
		Log:     func(err error) { t.Errorf("logged: %v", err) },
	}}
	if w.shared = shared; shared != nil {
		w.options.Key = sharedKey
		w.stopWorker = w.shared.Work(w.options, projects.Worker{})
	}
	w.Manager = w.another()
	return w
}

const sharedKey = "the same on every machine of the cluster"

// TestOnPostgreSQL runs all other tests again, with the catalog in PostgreSQL and a worker for the runs.
func TestOnPostgreSQL(t *testing.T) { clustertest.Rerun(t, ".") }

// oneMachine skips a test of what a cluster does not have.
func oneMachine(t *testing.T, what string) {
	if clustertest.Rerunning() {
		t.Skip("a cluster has no " + what)
	}
}

// another opens the data folder as a further process would.
func (w *team) another() *projects.Manager {
	if w.shared != nil {
		return w.shared.Open(w.options)
	}
	m := got(projects.Open(w.Context(), w.options))
	w.Cleanup(func() { _ = m.Close() })
	return m
}

// restart closes the Manager and serves with a new one. A worker is replaced too.
func (w *team) restart() {
	if w.must(w.Close()); w.shared != nil {
		w.stopWorker()
		w.stopWorker = w.shared.Work(w.options, projects.Worker{})
	}
	w.Manager = w.another()
	w.must(w.Serve(w.Context()))
}

func (w *team) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func got[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (w *team) same(what string, got, want any) {
	w.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (w *team) refused(err, kind error, phrase string) {
	w.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), phrase) {
		w.Errorf("got %v, want %v with %q", err, kind, phrase)
	}
}

func (w *team) problem(err error, setting string) {
	w.Helper()
	if problems := setup.Problems(err); len(problems) != 1 || problems[0].Setting != setting {
		w.Errorf("got %v, want one problem with %s", err, setting)
	}
}

// settingsOf reads pairs such as "max-pages=5".
func settingsOf(pairs ...string) (values setup.Values) {
	texts := map[string][]string{}
	for _, pair := range pairs {
		name, text, _ := strings.Cut(pair, "=")
		texts[name] = append(texts[name], text)
		got(0, values.Set(name, texts[name]...))
	}
	return values
}

// chain is a site of chainPages pages, each of which links to the next.
type chain struct {
	*sitetest.Site
	url string
}

const chainPages = 8

func (w *team) site(host string) chain {
	pages := sitetest.Pages{"/": {Title: "Home", Links: []string{"/1"}}}
	for i := 1; i < chainPages; i++ {
		pages[fmt.Sprint("/", i)] = sitetest.Page{Title: fmt.Sprint("Page ", i), Links: []string{fmt.Sprint("/", min(i+1, chainPages-1))}}
	}
	site := sitetest.Serve(w.T, pages)
	w.sites++
	w.internet.Add(host+":80", fmt.Sprint("127.0.1.", w.sites), site)
	return chain{site, "http://" + host + "/"}
}

// hold keeps the answer for page n back until open is called. reached is closed when it is asked for.
func (c chain) hold(n int) (reached chan struct{}, open func()) {
	reached, opened := make(chan struct{}), make(chan struct{})
	reach := sync.OnceFunc(func() { close(reached) })
	c.Set(fmt.Sprint("/", n), sitetest.Page{Handler: func(w http.ResponseWriter, r *http.Request) {
		reach()
		select {
		case <-opened:
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprintf(w, `<a href="/%d">next</a>`, n+1)
		case <-r.Context().Done():
		}
	}})
	return reached, sync.OnceFunc(func() { close(opened) })
}

func (w *team) project(site chain, pairs ...string) string {
	return got(w.AddProject(w.Context(), "", settingsOf(append(pairs, "url="+site.url)...))).ID
}

func (w *team) start(project string, pairs ...string) (*projects.Run, error) {
	return w.Start(w.Context(), projects.Request{Project: project, Changes: settingsOf(pairs...)})
}

// rests waits for a run, which must come to rest in a state with so many pages.
func (w *team) rests(run *projects.Run, state projects.State, pages int) *projects.Run {
	w.Helper()
	if run = got(w.Wait(w.Context(), run.ID)); run.State != state || run.Pages != pages {
		w.Fatalf("got %+v, want it %s with %d pages", run, state, pages)
	}
	return run
}

// until returns a run once something holds of it. A worker's news takes a moment to reach a server.
func (w *team) until(run *projects.Run, holds func(*projects.Run) bool) *projects.Run {
	w.Helper()
	for run = got(w.Manager.Run(w.Context(), run.ID)); !holds(run); run = got(w.Manager.Run(w.Context(), run.ID)) {
		if run.State.Ended() {
			w.Fatalf("it has ended as %+v", run)
		}
		time.Sleep(10 * time.Millisecond)
	}
	return run
}

func crawling(r *projects.Run) bool {
	return r.Crawl != "" && r.Progress != nil && r.Progress.Phase == projects.Crawling
}

func (w *team) crawled(project string, pairs ...string) string {
	w.Helper()
	return w.rests(got(w.start(project, pairs...)), projects.Done, chainPages).Crawl
}

// shell crawls as the crawl command does, and returns the id.
func (w *team) shell(pairs ...string) string {
	job := workspace.Job{Values: settingsOf(pairs...), Options: crawl.Options{Hosts: pace.NewHosts(), Network: w.options.Network}}
	return strings.TrimSuffix(filepath.Base(got(w.Workspace.Crawl(w.Context(), job)).Path), workspace.Extension)
}

// stored returns the ids of the crawl files in the data folder or the storage, once that is swept.
func (w *team) stored() (ids []string) {
	if w.shared == nil {
		return got(w.Workspace.IDs())
	}
	w.must(w.Sweep(w.Context()))
	for _, path := range got(filepath.Glob(filepath.Join(w.shared.Storage, "crawls", "*"))) {
		name := strings.TrimSuffix(filepath.Base(path), workspace.Extension)
		ids = append(ids, strings.TrimSuffix(name, filepath.Ext(name)))
	}
	return ids
}
