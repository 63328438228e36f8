// Package apptest runs the whole web app on a temporary folder and a made-up internet, for tests only.
package apptest

import (
	"fmt"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/clustertest"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/web"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// App is a running server. It stops when its test ends, and an error of its own fails the test.
type App struct {
	// URL is its origin.
	URL      string
	Manager  *projects.Manager
	Internet *sitetest.Internet

	t     testing.TB
	sites int
}

// Start starts the app without a login. Its crawls reach only the sites added with Site. Under clustertest.Rerun
// it is a server of a cluster with one worker.
func Start(t testing.TB, adjust ...func(*projects.Options)) *App {
	t.Helper()
	a := &App{t: t, Internet: sitetest.NewInternet()}
	log := func(err error) { t.Errorf("the server logged: %v", err) }
	options := projects.Options{
		Workspace: &workspace.Workspace{Dir: t.TempDir()}, KeyFile: filepath.Join(t.TempDir(), "key"), Log: log,
		Network: fetch.Network{
			LookupHost: a.Internet.LookupHost, Dial: a.Internet.Dial, RootCAs: a.Internet.CertPool(),
			RetryWait: time.Millisecond, Getenv: func(string) string { return "" },
		},
	}
	for _, f := range adjust {
		f(&options)
	}
	if shared := clustertest.Shared(t); shared != nil {
		options.Key = strings.Repeat("key ", 10)
		shared.Work(options, projects.Worker{})
		a.Manager = shared.Open(options)
	} else {
		var err error
		a.Manager, err = projects.Open(t.Context(), options)
		a.must(err)
		t.Cleanup(func() { a.must(a.Manager.Close()) })
	}
	a.must(a.Manager.Serve(t.Context()))
	server := httptest.NewServer(web.Handler(a.Manager, web.Options{Log: options.Log}))
	t.Cleanup(server.Close)
	a.URL = server.URL
	return a
}

func (a *App) must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

// Site puts pages at https://HOST/. The host must end in .test.
func (a *App) Site(host string, pages sitetest.Pages) *sitetest.Site {
	site := sitetest.ServeTLS(a.t, pages)
	a.sites++
	a.Internet.Add(host+":443", fmt.Sprint("203.0.113.", a.sites), site)
	return site
}

// Values reads settings written as name=value.
func (a *App) Values(settings ...string) setup.Values {
	a.t.Helper()
	var all setup.Values
	for _, setting := range settings {
		var one setup.Values
		name, value, _ := strings.Cut(setting, "=")
		a.must(one.Set(name, value))
		all = one.Over(all)
	}
	return all
}

// Project adds a project for a host, with no cap on its rate, and returns its id.
func (a *App) Project(host string, settings ...string) string {
	a.t.Helper()
	p, err := a.Manager.AddProject(a.t.Context(), "", a.Values(settings...).Over(a.Values("url=https://"+host+"/", "max-rate=0")))
	a.must(err)
	return p.ID
}

// Crawl crawls a project to the end, with settings laid over its own, and returns the crawl's id.
func (a *App) Crawl(project string, settings ...string) string {
	a.t.Helper()
	run, err := a.Manager.Start(a.t.Context(), projects.Request{Project: project, Changes: a.Values(settings...)})
	a.must(err)
	run, err = a.Manager.Wait(a.t.Context(), run.ID)
	if a.must(err); run.Crawl == "" {
		a.t.Fatalf("the run made no crawl: %+v", run)
	}
	// In a cluster this fetches the copy, which a screen would wait only so long for.
	_, err = a.Manager.Workspace.PathOf(run.Crawl)
	a.must(err)
	return run.Crawl
}

// Begun returns a run once the server knows its crawl, which in a cluster takes a moment.
func (a *App) Begun(id int64) *projects.Run {
	a.t.Helper()
	for {
		run, err := a.Manager.Run(a.t.Context(), id)
		if a.must(err); run.Crawl != "" || run.State.Ended() {
			return run
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// Crawled makes a project of pages at https://shop.test/, crawls it, and returns the crawl's id.
func (a *App) Crawled(pages sitetest.Pages, settings ...string) string {
	a.t.Helper()
	a.Site("shop.test", pages)
	return a.Crawl(a.Project("shop.test"), settings...)
}
