package web_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/web"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func large(o *projects.Options) { o.Workspace.LargeFrom = 1 }

func heavy(o *projects.Options) { o.Workspace.HeavyFrom = 1 }

func startCrawled(t *testing.T, weight func(*projects.Options)) (a *apptest.App, id string) {
	t.Parallel()
	a = apptest.Start(t, weight)
	return a, a.Crawled(sitetest.Pages{"/": {Title: "Home", Links: []string{"/a"}}, "/a": {}})
}

// settled asks again, as a browser does, for as long as the screen says that it is working.
func settled(a *apptest.App, path string) apptest.Answer {
	for {
		if p := a.Get(path); p.Status != http.StatusAccepted {
			return p
		}
	}
}

func TestAScreenOfAHeavyCrawlSaysThatItIsWorkingAndComesBack(t *testing.T) {
	a, id := startCrawled(t, heavy)
	taken, release := make(chan struct{}), make(chan struct{})
	go func() {
		_ = a.Manager.Shelf.Read(t.Context(), id, "", func(*workspace.Held) error {
			close(taken)
			<-release
			return nil
		})
	}()
	<-taken
	p := a.Get("/crawls/" + id + "/levels")
	close(release)
	if p.Status != http.StatusAccepted || p.Header.Get("Refresh") != "1" || p.Text("h1") != "Levels" || p.Text("[role=status] h2") != "Working it out" {
		t.Errorf("while the crawl is busy: %d, Refresh %q, %s", p.Status, p.Header.Get("Refresh"), p.Text("main"))
	}
	for screen, want := range map[string]int{"/levels": 200, "/sitemap": 200, "/robots": 200, "/bots": 200, "/levels?only=none": 404, "/sitemap?format=x": 422} {
		if p := settled(a, "/crawls/"+id+screen); p.Status != want || len(p.Find("progress")) > 0 {
			t.Errorf("%s: %d, want %d: %s", screen, p.Status, want, p.Text("main"))
		}
	}
}

// reopen makes a crawl one that runs.
func reopen(t *testing.T, a *apptest.App, id string) *store.File {
	path, _ := a.Manager.Workspace.PathOf(id)
	writer, err := store.OpenToWrite(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	info, _ := writer.Info(t.Context())
	if err := writer.Reopen(t.Context(), info.Name, info.Settings); err != nil {
		t.Fatal(err)
	}
	return writer
}

func TestAHeavyRunningCrawlIsStillShown(t *testing.T) {
	a, id := startCrawled(t, heavy)
	writer := reopen(t, a, id)
	defer func() { _ = writer.Close() }()
	if p := a.Get("/crawls/" + id + "/tables/pages"); p.Status != http.StatusOK || len(p.Find("tbody tr")) != 2 {
		t.Errorf("%d, %s", p.Status, p.Text("main"))
	}
}

func TestAServerPreparesTheShellsNewestCrawlsOnce(t *testing.T) {
	a, earlier := startCrawled(t, func(*projects.Options) {})
	c, err := a.Manager.Crawl(t.Context(), earlier)
	if err != nil {
		t.Fatal(err)
	}
	later := a.Crawl(c.Project, "previous="+earlier)
	server, err := projects.Open(t.Context(), projects.Options{Workspace: &workspace.Workspace{Dir: a.Manager.Workspace.Dir, HeavyFrom: 1}})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = server.Close() }()
	var told []string
	for range 2 {
		web.Prepare(t.Context(), server, time.Hour, func(c report.About) { told = append(told, c.ID) })
	}
	if !slices.Equal(told, []string{later, earlier}) {
		t.Errorf("it prepared %v, want %s and %s", told, later, earlier)
	}
}

func TestAScreenOfALargeRunningCrawlWaitsForItsEnd(t *testing.T) {
	a, id := startCrawled(t, large)
	writer := reopen(t, a, id)
	for _, screen := range []string{"", "/tables/pages", "/sitemap", "/search"} {
		if p := a.Get("/crawls/" + id + screen); p.Text("[role=status] h2") != "The crawl is still running" {
			t.Errorf("%s: %d, %s", screen, p.Status, p.Text("main"))
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	if p := settled(a, "/crawls/"+id); p.Text("h1") != "Overview" || p.Status != http.StatusOK {
		t.Errorf("after the crawl: %d, %s", p.Status, p.Text("main"))
	}
}
