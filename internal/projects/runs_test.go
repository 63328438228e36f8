package projects_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func TestARunIsPausedResumedStoppedAndTakenUpAgain(t *testing.T) {
	w, ctx := newTeam(t), t.Context()
	site := w.site("shop.test")
	p := w.project(site)
	third, openThird := site.hold(3)
	fifth, openFifth := site.hold(5)
	run := got(w.start(p))
	<-third
	w.until(run, crawling)
	if live := got(w.Project(ctx, p)).Run; live.State != projects.Running || live.Progress.Phase != projects.Crawling || live.Crawl == "" {
		t.Errorf("under way it is %+v", live)
	}
	_, err := w.start(p)
	w.refused(err, projects.ErrConflict, "is running")
	w.rests(got(w.Pause(ctx, run.ID)), projects.Paused, 3)

	openThird()
	w.same("the same run goes on", got(w.Resume(ctx, run.ID)).ID, run.ID)
	<-fifth
	run = w.rests(got(w.Stop(ctx, run.ID)), projects.Done, 5)
	w.same("ending", run.Ending, store.Interrupted)
	w.same("what it has is usable", got(w.Crawl(ctx, run.Crawl)).Figures.Indexable, 5)

	openFifth()
	again := w.rests(got(w.Resume(ctx, run.ID)), projects.Done, chainPages)
	w.same("crawl", again.Crawl, run.Crawl)
	w.same("requests for stored pages", []int{site.Count("/2"), site.Count("/4")}, []int{1, 1})
	_, err = w.Resume(ctx, again.ID)
	w.refused(err, projects.ErrConflict, "complete")
}

func TestProgressHasThePaceAndNotices(t *testing.T) {
	w, ctx := newTeam(t), t.Context()
	now := time.Date(2030, 2, 3, 4, 5, 6, 0, time.UTC)
	w.options.Now = func() time.Time { return now }
	w.restart()
	site := w.site("shop.test")
	site.hold(3)
	run := got(w.start(w.project(chain{url: "shop.test"})))
	w.same("the clock", run.Created, now)
	for ; run.Pages < 3 && !run.State.Ended(); run = got(w.Manager.Run(ctx, run.ID)) {
		time.Sleep(10 * time.Millisecond)
	}
	if p := run.Progress; p == nil || len(p.Samples) == 0 || p.Samples[0].Parallel < 1 || !strings.Contains(strings.Join(p.Notices, ""), "trying http") {
		t.Errorf("got %+v with %+v", run, p)
	}
}

func TestALimitedShellCrawlIsResumed(t *testing.T) {
	oneMachine(t, "crawls from the shell")
	w, ctx := newTeam(t), t.Context()
	id := w.shell("url="+w.site("shop.test").url, "max-pages=3", "cookie=a=hush")
	_, err := w.ResumeCrawl(ctx, id, settingsOf("max-pages=6"))
	w.problem(err, "cookie")
	_, err = w.ResumeCrawl(ctx, id, settingsOf("cookie=none"))
	w.problem(err, "max-pages")
	_, err = w.ResumeCrawl(ctx, id, settingsOf("exclude=/x"))
	w.problem(err, "exclude")
	w.rests(got(w.ResumeCrawl(ctx, id, settingsOf("max-pages=6", "cookie=a=hush"))), projects.Done, 6)
	w.rests(got(w.ResumeCrawl(ctx, id, settingsOf("max-pages=none"))), projects.Done, chainPages)
}

func TestASiteThatDoesNotAnswerFailsTheRunUntilItDoes(t *testing.T) {
	w, ctx := newTeam(t), t.Context()
	p := w.project(chain{url: "http://shop.test/"})
	run := w.rests(got(w.start(p)), projects.Failed, 0)
	if !strings.Contains(run.Message, "shop.test") || run.Crawl != "" || run.Ended == nil {
		t.Errorf("got %+v", run)
	}
	w.same("the project shows it", got(w.Project(ctx, p)).Run, run)
	w.site("shop.test")
	w.rests(got(w.Resume(ctx, run.ID)), projects.Done, chainPages)
	w.same("and then no longer", got(w.Project(ctx, p)).Run == nil, true)
}

func TestRunsWaitForAPlace(t *testing.T) {
	w, ctx := newTeam(t), t.Context()
	w.options.Parallel = 1
	w.restart()
	a, b, c := w.site("a.test"), w.site("b.test"), w.site("c.test")
	reached, open := a.hold(2)
	first := got(w.start(w.project(a)))
	<-reached
	second, third := got(w.start(w.project(b))), got(w.start(w.project(c)))
	w.rests(got(w.Stop(ctx, third.ID)), projects.Cancelled, 0)
	w.same("state", got(w.Manager.Run(ctx, second.ID)).State, projects.Queued)
	w.same("requests", len(b.Requests())+len(c.Requests()), 0)
	open()
	w.rests(first, projects.Done, chainPages)
	w.rests(second, projects.Done, chainPages)
}

func TestARestartedServerGoesOnWithWhatWasRunning(t *testing.T) {
	oneMachine(t, "runs but those of workers")
	w, ctx := newTeam(t), t.Context()
	w.must(w.Serve(ctx))
	w.refused(w.another().Serve(ctx), projects.ErrConflict, "another server")
	a, b := w.site("a.test"), w.site("b.test")
	inA, openA := a.hold(3)
	inB, openB := b.hold(3)
	running := got(w.Start(ctx, projects.Request{Project: w.project(a, "cookie=a=hush"), Schedule: 7}))
	paused := got(w.start(w.project(b)))
	<-inA
	<-inB
	// Another process leaves the server's runs alone, but can ask it to pause one.
	shell := w.another()
	w.rests(got(shell.Pause(ctx, paused.ID)), projects.Paused, 3)
	w.must(shell.Close())
	w.must(w.Close())
	openA()
	openB()

	w.Manager = w.another()
	w.same("with no server", got(w.Manager.Run(ctx, running.ID)).State, projects.Running)
	_, err := w.another().Start(ctx, projects.Request{Project: running.Project})
	w.refused(err, projects.ErrConflict, "only while crawlgauge serve runs")
	ended := make(chan projects.Run, 2)
	w.OnEnd(func(_ context.Context, r projects.Run) { ended <- r })
	w.must(w.Serve(ctx))
	if r := <-ended; r.ID != running.ID || r.Schedule != 7 || r.Ending != store.Complete || got(w.Crawl(ctx, r.Crawl)).Schedule != 7 {
		t.Errorf("the hook got %+v", r)
	}
	w.same("requests for a stored page", a.Count("/2"), 1)
	for _, r := range a.Requests() {
		w.same("the cookie for "+r.Target, r.Header.Get("Cookie"), "a=hush")
	}
	w.rests(paused, projects.Paused, 3)
	w.rests(got(w.Stop(ctx, paused.ID)), projects.Done, 3)
	w.same("the next end", (<-ended).ID, paused.ID)
}

func TestTheRunOfAnotherProcessIsItsOwnAndEndsWithIt(t *testing.T) {
	oneMachine(t, "runs but those of workers")
	w, ctx := newTeam(t), t.Context()
	site := w.site("shop.test")
	reached, _ := site.hold(3)
	shell := w.another()
	run := got(shell.Start(ctx, projects.Request{Project: w.project(site)}))
	<-reached
	ended := make(chan projects.Run, 1)
	w.OnEnd(func(_ context.Context, r projects.Run) { ended <- r })
	w.must(w.Serve(ctx))
	if r := got(w.Manager.Run(ctx, run.ID)); r.State != projects.Running || r.Progress != nil {
		t.Errorf("the server sees %+v", r)
	}
	w.must(shell.Close())
	w.same("told", (<-ended).ID, run.ID)
	w.rests(run, projects.Done, 3)
}

func TestAPausedRunEndsWhenItsCrawlIsDeleted(t *testing.T) {
	w, ctx := newTeam(t), t.Context()
	site := w.site("shop.test")
	reached, _ := site.hold(3)
	run := got(w.start(w.project(site)))
	<-reached
	run = w.rests(got(w.Pause(ctx, run.ID)), projects.Paused, 3)
	if w.shared == nil {
		got(w.Workspace.Delete(ctx, run.Crawl))
	} else {
		w.must(w.DeleteCrawl(ctx, run.Crawl))
	}
	w.same("no run is left open", got(w.Project(ctx, run.Project)).Run == nil, true)
}

func TestStartSavesSettingsAndLaysThemOverTheDefaults(t *testing.T) {
	w, ctx := newTeam(t), t.Context()
	site, network := w.site("shop.test"), w.options.Network
	w.options.Defaults = settingsOf("max-pages=4", "cookie=mine=hush")
	w.options.Network.LookupHost = sitetest.NewInternet().LookupHost
	w.options.NetworkFor = func(u weburl.URL) (fetch.Network, bool) { return network, u.Host() == "shop.test" }
	w.restart()
	p := w.project(site, "exclude=/2")
	first := w.rests(got(w.Start(ctx, projects.Request{Project: p})), projects.Done, 2)
	w.rests(got(w.Start(ctx, projects.Request{Project: p, Values: settingsOf("name=Once", "previous="+first.Crawl, "timeout=9s"), Save: true})), projects.Done, 4)
	w.same("saved", got(w.Project(ctx, p)).Settings.Values, projects.Texts{"url": {site.url}, "timeout": {"9s"}})
	w.same("the config's cookie", site.Requests()[0].Header.Get("Cookie"), "")
}
