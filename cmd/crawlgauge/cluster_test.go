//go:build unix

package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/servertest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// The cases share one PostgreSQL server. They mostly wait for leases, so all run at once, whatever -parallel says.
func TestCluster(t *testing.T) {
	t.Parallel()
	admin := servertest.Postgres(t)
	var cases sync.WaitGroup
	defer cases.Wait()
	for name, test := range map[string]func(*fleet){
		"a killed worker is taken over":                 killedWorkerIsTakenOver,
		"a killed worker is taken over through S3":      func(f *fleet) { killedWorkerIsTakenOver(f.onBucket()) },
		"a cut-off worker leaves the site and rejoins":  cutOffWorkerLeavesTheSiteAndRejoins,
		"a frozen worker changes nothing and rejoins":   frozenWorkerChangesNothingAndRejoins,
		"a worker that missed its loss changes nothing": workerThatMissedItsLossChangesNothing,
		"a worker with a full disk steps aside":         workerWithAFullDiskStepsAside,
		"a terminated worker hands over":                terminatedWorkerHandsOver,
		"all recovers when the database is back":        allRecoversWhenTheDatabaseIsBack,
		"any server steers a run":                       anyServerSteersARun,
		"a run waits for its label":                     runWaitsForItsLabel,
		"a site has one crawl at a time":                siteHasOneCrawlAtATime,
		"a server without storage steps aside":          serverWithoutStorageStepsAside,
		"a command outwaits the database":               commandOutwaitsTheDatabase,
		"two servers fire a schedule once":              twoServersFireAScheduleOnce,
	} {
		cases.Go(func() { t.Run(name, func(t *testing.T) { test(newFleet(t, admin)) }) })
	}
}

func (f *fleet) onBucket() *fleet {
	s3 := servertest.Seaweed(f)
	f.storage, f.env, f.stored = "s3://"+s3.Bucket+"/cluster", s3.Environ(), func() []string { return s3.Keys(f, "cluster/crawls/") }
	return f
}

func anyServerSteersARun(f *fleet) {
	one, other, site := f.server("one"), f.server("other"), f.ladder()
	f.worker("worker")
	third, seventh := site.hold(3), site.hold(7)
	one.chargeCredits()
	r := one.crawl(site.URL)
	at := func(pages int) func(projects.Run) bool {
		return func(r projects.Run) bool {
			return r.Worker == "worker" && r.Progress != nil && r.Progress.Phase == projects.Crawling && r.Progress.Pages == pages
		}
	}
	other.await(r, "shows 3 pages of progress", at(3))
	f.until("the worker is at the gate", third.reached.Load)

	other.steer(r, "pause")
	one.await(r, "is paused", func(r projects.Run) bool { return r.State == projects.Paused && r.Pages == 3 })
	f.until("the worker has left the site", third.left.Load)

	other.steer(r, "resume")
	one.await(r, "shows 7 pages of progress", at(7))
	f.until("the worker is at the gate", seventh.reached.Load)

	other.steer(r, "stop")
	r = one.await(r, "is stopped", func(r projects.Run) bool {
		return r.State == projects.Done && r.Ending == "interrupted" && r.Pages == 7
	})
	one.wantLedger(r, "reserve -40", "settle +37", "reserve -37", "settle +33")
	if site.Count("/2") != 1 || site.Count("/8") != 0 {
		f.Errorf("/2 was requested %d times, and /8 %d times", site.Count("/2"), site.Count("/8"))
	}
	for _, server := range []*machine{one, other} {
		const query = `{"query": "SELECT count(*) AS pages FROM pages WHERE title LIKE 'Rung%'"}`
		if got := ask[struct{ Rows []struct{ Pages int } }](server, http.MethodPost, "/crawls/"+r.Crawl+"/sql", query).Rows; got[0].Pages != 7 {
			f.Errorf("a server reads %v pages of the stopped crawl", got)
		}
	}
}

// waiting holds of a run that is queued for a reason.
func waiting(reason string) func(projects.Run) bool {
	return func(r projects.Run) bool { return r.State == projects.Queued && strings.Contains(r.WaitsFor, reason) }
}

func runWaitsForItsLabel(f *fleet) {
	web, site := f.server("web"), f.ladder()
	f.worker("french", "--label=fr")
	gate, r := site.hold(5), web.crawl(site.URL, `"worker_label": "de"`)
	// The queue is in order, so the worker has passed over the first run when it does a later one.
	web.awaitDone(web.crawl(f.ladder().URL))
	if web.await(r, "waits for its label", waiting("label de")); len(site.Requests()) > 0 {
		f.Errorf("a worker without the label made %d requests", len(site.Requests()))
	}
	f.worker("german", "--label=at", "--label=de")
	web.await(r, "is with the worker that has the label", func(r projects.Run) bool { return r.Worker == "german" })
	gate.open()
	web.awaitDone(r)
}

func siteHasOneCrawlAtATime(f *fleet) {
	web, site := f.server("web"), f.ladder()
	f.worker("one")
	f.worker("other")
	gate, first := site.hold(5), web.crawl(site.URL)
	f.until("a worker is at the gate", gate.reached.Load)
	moved := sitetest.Serve(f, sitetest.Pages{"/": {Redirect: site.URL + "/"}})
	twin, redirected := web.crawl(site.URL), web.crawl(moved.URL, fmt.Sprintf(`"also_host": [%q]`, site.Addr()))
	// The free worker has looked at both when it does a later run.
	web.awaitDone(web.crawl(f.ladder().URL))
	web.await(twin, "waits for the site", waiting("same site"))
	web.await(redirected, "waits for the site", waiting("same site"))
	if site.Count("/") != 1 {
		f.Fatalf("%d crawls have begun on the site", site.Count("/"))
	}
	gate.open()
	for _, r := range []projects.Run{first, twin, redirected} {
		web.await(r, "is done", func(r projects.Run) bool { return r.State == projects.Done && r.Ending == "complete" })
	}
	var climbed, want []string
	for _, r := range site.Requests() {
		if len(r.Target) == len("/1") && !r.IsProbe() {
			climbed = append(climbed, r.Target)
		}
	}
	for i := range 3 * (ladderPages - 1) {
		want = append(want, rung(1+i%(ladderPages-1)))
	}
	if fmt.Sprint(climbed) != fmt.Sprint(want) {
		f.Errorf("the three crawls did not follow each other: %v", climbed)
	}
}

func twoServersFireAScheduleOnce(f *fleet) {
	leader, other := f.server("leader", shortLease), f.server("other")
	f.worker("worker")
	// A crawl that fails is worth a message. Its receiver is slower than the schedulers' round, so a second sender would have time.
	site := sitetest.Serve(f, sitetest.Pages{})
	hook := sitetest.Serve(f, sitetest.Pages{"/hook": {Delay: 2500 * time.Millisecond}})
	id := ask[struct{ ID int }](other, http.MethodPost, "/projects/"+other.project(site.URL)+"/schedules",
		fmt.Sprintf(`{"repeat": "quarterly", "first_run": "%d-01-01T03:00", "zone": "UTC", "webhook": "%s/hook"}`, time.Now().Year()+2, hook.URL)).ID
	fire := func(turns int) {
		f.sql("UPDATE schedules SET due = $1", time.Now().Add(-time.Minute).UnixMilli())
		var history struct{ Runs projects.ScheduleRunList }
		f.until(fmt.Sprint("turn ", turns, " is over"), func() bool {
			history = ask[struct{ Runs projects.ScheduleRunList }](other, http.MethodGet, fmt.Sprintf("/schedules/%d/history", id), "")
			return history.Runs.Total >= turns && len(history.Runs.Items[0].Steps) > 0
		})
		runs := ask[struct{ Total int }](other, http.MethodGet, "/runs", "").Total
		if history.Runs.Total != turns || runs != turns || hook.Count("/hook") != turns {
			f.Fatalf("want %d of each, got %d runs, %d messages and %+v", turns, runs, hook.Count("/hook"), history.Runs)
		}
	}
	fire(1)
	leader.kill()
	fire(2)
}

func serverWithoutStorageStepsAside(f *fleet) {
	share := filepath.Join(f.TempDir(), "share")
	must(f, os.Symlink(f.storage, share))
	oldest, other := f.server("oldest", shortLease, "--storage", share), f.server("other")
	f.worker("worker")
	must(f, os.Remove(share))
	r := other.awaitDone(other.crawl(f.ladder().URL))
	f.until("it has left", func() bool { return slices.Equal(f.machines(), []string{"other", "worker"}) })
	if status, answer := oldest.request(http.MethodPost, "/api/v1/crawls/"+r.Crawl+"/sql", `{"query": "SELECT 1"}`); status != http.StatusServiceUnavailable {
		f.Errorf("without its storage the API says %d %s", status, answer)
	}
	must(f, os.Symlink(f.storage, share))
	oldest.awaitHealth(http.StatusOK)
}

func commandOutwaitsTheDatabase(f *fleet) {
	network, site, log := f.relay(), f.ladder(), filepath.Join(f.TempDir(), "log")
	gate, project := site.hold(5), f.server("web").project(site.URL)
	f.worker("worker")
	command := start(f, slices.Concat([]string{"env"}, f.variables(),
		[]string{"sh", "-c", `exec crawlgauge "$@" 2>"$0"`, log, "project", "crawl", project, network.flag})...)
	says := func(phrase string) {
		f.until("the command says "+phrase, func() bool {
			said, _ := os.ReadFile(log) // The shell may not have made it yet.
			return strings.Contains(string(said), phrase)
		})
	}
	says("has the crawl")
	network.down()
	says("Waiting, since the database does not answer")
	network.bringUp(f.Context())
	gate.open()
	if code := command.wait(); code != 0 {
		f.Errorf("it exited with %d", code)
	}
}
