package crawling_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/browsertest"
	"github.com/crawlgauge/crawlgauge/internal/clustertest"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// hold makes the fourth page never answer, and tells of each request for it.
func (l *lab) hold() <-chan bool {
	reached := make(chan bool, 100)
	l.site.Set("/3", sitetest.Page{Handler: func(_ http.ResponseWriter, r *http.Request) {
		reached <- true
		<-r.Context().Done()
	}})
	return reached
}

func TestACrawlIsPausedResumedAndStoppedWithoutAScript(t *testing.T) {
	l := newLab(t)
	reached := l.hold()
	path := l.submit(l.Get(l.path)).Path
	<-reached
	l.Begun(1)
	page := l.Get(path)
	equal(t, "buttons", page.Text("#live button"), "Pause\nStop and use what we have")
	equal(t, "the refresh link", page.Attr("#refresh", "href"), path)
	contains(t, l.submit(l.Get(l.path)).Text(".callout"), "Watch that crawl")

	equal(t, "state", l.settle(l.Post(path+"/pause", nil)).State, projects.Paused)
	equal(t, "paused", l.Get(path).Text("#live h2, #live button, #live dd"), "Paused\nResume\nStop and use what we have\n3")
	equal(t, "the run with other limits", l.submit(l.Get(l.Get(path).Attr("#live a", "href")), "max-pages", "8").Path, path)
	<-reached
	run := l.settle(l.Post(path+"/stop", nil))
	equal(t, "pages", run.Pages, 3)
	equal(t, "where it goes on to", l.Get(path).Path, "/crawls/"+run.Crawl)
	equal(t, "where a stale button leads", l.Post(path+"/pause", nil).Path, "/crawls/"+run.Crawl)
	for _, unknown := range []string{"/runs/99", "/runs/x", "/projects/x/crawl", "/crawls/x/resume"} {
		equal(t, unknown, l.Get(unknown).Status, http.StatusNotFound)
	}
}

func TestAQueuedCrawlSaysWhichWorkerItWaitsFor(t *testing.T) {
	if !clustertest.Rerunning() {
		t.Skip("only a cluster has workers")
	}
	l := newLab(t)
	const reason = "It waits for a worker with the label de, and none is running."
	contains(t, l.submit(l.Get(l.path), "worker-label", "de").Text("[role=status]"), reason)
	contains(t, l.Get("/projects/"+l.project).Text(".home-run"), reason)
}

func TestAFailureLeadsBackToTheFilledForm(t *testing.T) {
	l := newLab(t)
	l.site.Set("/", sitetest.Page{Status: http.StatusUnauthorized})
	run := l.settle(l.submit(l.Get(l.path), "max-pages", "7", "name", "Launch"))
	page := l.Get(fmt.Sprint("/runs/", run.ID))
	contains(t, page.Text("[role=status]"), "give a name and password with “Site login”")
	fields := l.Get(page.Attr("#live a.primary", "href")).Fields("main form")
	equal(t, "fields", []string{fields.Get("max-pages"), fields.Get("name")}, []string{"7", "Launch"})
}

func TestACrawlAtItsLimitIsResumedWithAHigherOne(t *testing.T) {
	l := newLab(t)
	id := l.Crawl(l.project, "max-pages=3")
	page := l.Get("/crawls/" + id + "/resume")
	contains(t, page.Text(".lead"), "stopped at its “Page limit”")
	equal(t, "wrong fields", l.submit(page, "max-pages", "lots").Attr("[aria-invalid]", "name"), "max-pages")
	equal(t, "pages", l.settle(l.submit(page, "max-pages", "5")).Pages, 5)
	run := l.settle(l.submit(l.Get(page.Path), "max-pages", ""))
	equal(t, "crawl and pages", fmt.Sprint(run.Crawl, run.Pages), fmt.Sprint(id, 10))
}

func TestTheLiveScreenKeepsTheFocusAndOutlastsAnAbsentServer(t *testing.T) {
	l := newLab(t)
	target, err := url.Parse(l.URL)
	must(t, err)
	var away atomic.Bool
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if away.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		(&httputil.ReverseProxy{Rewrite: func(p *httputil.ProxyRequest) { p.SetURL(target) }}).ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)
	b := browsertest.Open(t, front.URL)
	l.hold()
	path := l.submit(l.Get(l.path)).Path
	b.Visit(t, path)
	b.Await(t, `document.querySelector("path.live-response")`)
	b.Eval(t, `(pause = document.querySelector("#live button")).focus(), before = document.querySelector("#live dl").textContent`)
	b.Await(t, `document.querySelector("#live dl").textContent != before`)
	b.Expect(t, `[document.activeElement == pause, document.querySelector("#live dd").textContent]`, "true,3")
	b.ExpectQuiet(t)

	away.Store(true)
	b.Await(t, `document.getElementById("away").checkVisibility()`)
	away.Store(false)
	b.Await(t, `!document.getElementById("away").checkVisibility()`)
	run := l.settle(l.Post(path+"/stop", nil))
	b.Await(t, fmt.Sprintf("location.pathname == %q", "/crawls/"+run.Crawl))
}

func TestAResumedCrawlKeepsItsPassword(t *testing.T) {
	l := newLab(t, "user=ann:s3cret")
	l.site.Set("/4", sitetest.Page{Handler: func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "s3cret" {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, `<html><a href="/5">on</a>`)
	}})
	page := l.Get("/crawls/" + l.Crawl(l.project, "max-pages=2") + "/resume")
	equal(t, "pages", l.settle(l.submit(page, "max-pages", "")).Pages, 10)
}
