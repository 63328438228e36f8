package projects_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/calendar"
	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/cluster"
	"github.com/crawlgauge/crawlgauge/internal/clustertest"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/storage"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// onlyCluster skips a test of what one machine does not have.
func onlyCluster(t *testing.T) {
	if !clustertest.Rerunning() {
		t.Skip("TestOnPostgreSQL runs this")
	}
}

func newCluster(t *testing.T) *team {
	onlyCluster(t)
	return newTeam(t)
}

// elsewhere opens a server with a data folder of its own.
func (w *team) elsewhere() *projects.Manager {
	o := w.options
	o.Workspace = &workspace.Workspace{Dir: w.TempDir()}
	return w.shared.Open(o)
}

func named(name string) func(*cluster.Options) { return func(o *cluster.Options) { o.Name = name } }

func TestACrawlWaitsForAWorkerWithItsLabels(t *testing.T) {
	w, ctx := newCluster(t), t.Context()
	w.stopWorker()
	german, plain := w.site("de.test"), w.site("plain.test")
	reached, open := german.hold(1)
	labelled, unlabelled := got(w.start(w.project(german, "worker-label=DE"))), got(w.start(w.project(plain)))
	rendered := got(w.start(w.project(w.site("app.test"), "worker-label=us", "render=true")))
	w.same("what they wait for", []string{unlabelled.WaitsFor, rendered.WaitsFor},
		[]string{"a worker, and none is running", "a worker with the labels us and chromium, and none is running"})

	w.shared.Work(w.options, projects.Worker{Labels: []string{"fr"}}, named("paris"))
	w.rests(unlabelled, projects.Done, chainPages)
	w.same("passed over", got(w.Manager.Run(ctx, labelled.ID)).WaitsFor, "a worker with the label de, and none is running")
	w.shared.Work(w.options, projects.Worker{Labels: []string{"de"}}, named("berlin"))
	<-reached
	w.same("its worker", got(w.Manager.Run(ctx, labelled.ID)).Worker, "berlin")
	status := got(w.Status(ctx))
	w.same("the status", fmt.Sprint(len(status.Runs), status.Machines[0].Running, status.Machines[1].Running), "2 0 1")
	open()
	w.rests(labelled, projects.Done, chainPages)
	w.rests(got(w.Pause(ctx, rendered.ID)), projects.Paused, 0)
	w.rests(got(w.Stop(ctx, rendered.ID)), projects.Cancelled, 0)
}

func TestListsFetchNothingAndAllServersSeeAChange(t *testing.T) {
	w, ctx := newCluster(t), t.Context()
	p := w.project(w.site("shop.test"))
	first, second := w.crawled(p), w.crawled(p)
	other := w.elsewhere()
	w.same("figures", got(other.Project(ctx, p)).Crawls[0].Figures.Indexable, chainPages)
	w.same("listed", len(got(other.List(ctx)).Crawls), 2)
	w.same("copies", got(other.Workspace.IDs()), []string(nil))

	seen := func() (filter, previous string) {
		w.must(other.Shelf.Read(ctx, second, "", func(h *workspace.Held) error {
			if filter = strings.Join(h.Values.Get("hide"), " "); h.Previous != nil {
				previous = h.Previous.ID
			}
			return h.PreviousError
		}))
		return filter, previous
	}
	seen()
	w.must(w.SetPrevious(ctx, second, first))
	w.same("listed with its comparison", got(w.elsewhere().Crawl(ctx, second)).Previous, first)
	w.must(w.Workspace.SaveLens(ctx, second, settingsOf("hide=/3")))
	filter, previous := seen()
	w.same("what the other server shows", []string{filter, previous}, []string{"/3", first})

	w.must(w.DeleteCrawl(ctx, first))
	_, previous = seen()
	w.same("compared with", previous, "")
	w.must(other.Sweep(ctx))
	w.same("files, and copies", [][]string{w.stored(), got(other.Workspace.IDs())}, [][]string{{second}, {second}})
	old := time.Now().AddDate(0, 0, -8)
	w.must(os.Chtimes(filepath.Join(other.Workspace.Dir, second+".crawl.from"), old, old))
	w.must(other.Sweep(ctx))
	w.same("copies after a week", got(other.Workspace.IDs()), []string(nil))
	seen()
}

const logLine = `203.0.113.9 - - [01/Mar/2026:10:00:0%d +0000] "GET /1 HTTP/1.1" 200 512 "-" "Googlebot/2.1"` + "\n"

func TestLogsAreSharedBetweenServers(t *testing.T) {
	w, ctx := newCluster(t), t.Context()
	id, other := w.crawled(w.project(w.site("shop.test"))), w.elsewhere()
	logs := got(w.StoreLog(ctx, id, "a.log", "", strings.NewReader(fmt.Sprintf(logLine, 1))))
	got(other.StoreLog(ctx, id, "b.log", "", strings.NewReader(fmt.Sprintf(logLine+logLine, 2, 3))))
	w.same("requests", []int64{got(w.Bots(ctx, id)).Load.Requests, got(other.Bots(ctx, id)).Load.Requests}, []int64{3, 3})
	w.must(other.DeleteLog(id, logs.Files[0].ID))
	w.same("after a deletion", got(w.Bots(ctx, id)).Load.Requests, int64(2))
	w.must(w.Sweep(ctx))
	w.same("files", len(got(os.ReadDir(filepath.Join(w.shared.Storage, "logs")))), 1)
	dir := got(w.Workspace.PathOf(id)) + workspace.LogsSuffix
	copies, old := filepath.Join(dir, "*"), time.Now().Add(-2*time.Hour)
	for _, path := range got(filepath.Glob(copies)) {
		w.must(os.Chtimes(path, old, old))
	}
	w.must(w.Sweep(ctx))
	w.same("this server's copies", got(filepath.Glob(copies)), []string{filepath.Join(dir, got(w.Logs(id)).Files[0].ID)})
}

// failing is a storage that can be away.
type failing struct {
	storage.Storage
	away *atomic.Bool
}

func (f failing) Put(ctx context.Context, key string, content io.Reader, size int64) error {
	if f.away.Load() {
		return errors.New("it is away")
	}
	return f.Storage.Put(ctx, key, content, size)
}

func TestACrawlOutlastsAStorageThatIsAway(t *testing.T) {
	w := newCluster(t)
	w.stopWorker()
	var away, logged atomic.Bool
	o := w.options
	o.Log = func(err error) { logged.Store(strings.Contains(err.Error(), "it is away")) }
	w.shared.Work(o, projects.Worker{}, func(o *cluster.Options) { o.Storage = failing{o.Storage, &away} })
	away.Store(true)
	site := w.site("shop.test")
	run := w.until(got(w.start(w.project(site))), func(r *projects.Run) bool {
		return r.Progress != nil && r.Progress.Phase == projects.Saving && strings.Contains(strings.Join(r.Progress.Notices, ""), "cannot write to the storage")
	})
	away.Store(false)
	run = w.rests(run, projects.Done, chainPages)
	w.same("logged, requests for a page", []any{logged.Load(), site.Count("/1")}, []any{true, 1})
	w.same("files", w.stored(), []string{run.Crawl})
}

func TestAWorkerThatCannotWriteToTheStorageDoesNotJoin(t *testing.T) {
	w := newCluster(t)
	var away atomic.Bool
	away.Store(true)
	m := w.shared.Open(w.options, func(o *cluster.Options) { o.Storage = failing{o.Storage, &away} })
	w.refused(m.Work(w.Context(), projects.Worker{}), projects.ErrUnreachable, "cannot write to the storage")
	w.refused(m.Health(w.Context())[1].Err, projects.ErrUnreachable, "cannot write to the storage")
	away.Store(false)
	w.must(m.Health(w.Context())[1].Err)
	w.same("files", w.stored(), []string(nil))
}

// hanging is a share that answers nothing while it is locked, whatever the context says.
type hanging struct {
	storage.Storage
	*sync.RWMutex
}

func (h hanging) Get(ctx context.Context, key string) (io.ReadCloser, error) {
	h.RLock()
	defer h.RUnlock()
	return h.Storage.Get(ctx, key)
}

func TestAShareThatHangsFailsTheHealthCheck(t *testing.T) {
	w := newCluster(t)
	var share sync.RWMutex
	m := w.shared.Open(w.options, func(o *cluster.Options) { o.Storage = hanging{o.Storage, &share} })
	share.Lock()
	defer share.Unlock()
	ctx, cancel := context.WithTimeout(w.Context(), 100*time.Millisecond)
	defer cancel()
	w.refused(m.Health(ctx)[1].Err, projects.ErrUnreachable, "the storage does not answer")
}

func TestALeadingServerWithoutADiskStepsDown(t *testing.T) {
	w, ctx := newCluster(t), t.Context()
	o := w.options
	o.Workspace, o.Log = &workspace.Workspace{Dir: filepath.Join(t.TempDir(), "a file")}, func(error) {}
	w.must(os.WriteFile(o.Workspace.Dir, nil, 0o600))
	oldest := w.shared.Open(o, named("oldest"))
	w.must(errors.Join(oldest.Serve(ctx), w.Serve(ctx)))
	rule := calendar.Rule{Repeat: "weekly", FirstRun: "2099-01-01T03:00", Zone: "UTC"}
	schedule := got(w.CreateSchedule(ctx, projects.ScheduleRequest{Project: w.project(w.site("shop.test")), SchedulePlan: projects.SchedulePlan{Rule: rule}}))
	got(w.RunScheduleNow(ctx, schedule.ID))
	scheduling, stop := context.WithCancel(ctx)
	var schedulers sync.WaitGroup
	defer schedulers.Wait()
	defer stop()
	schedulers.Go(func() { oldest.RunSchedules(scheduling, func(error) {}) })
	schedulers.Go(func() { w.RunSchedules(scheduling, w.options.Log) })
	for open := true; open; time.Sleep(50 * time.Millisecond) {
		open = len(got(w.Catalog.OpenTurns(ctx))) > 0
	}
}

func TestAWorkerWhoseShareIsNotMountedSavesNothingAndTakesNoRun(t *testing.T) {
	w := newCluster(t)
	w.stopWorker()
	mountPoint, bare, o := filepath.Join(t.TempDir(), "share"), t.TempDir(), w.options
	mount := func(folder string) {
		w.must(errors.Join(os.Symlink(folder, mountPoint+".new"), os.Rename(mountPoint+".new", mountPoint)))
	}
	mount(w.shared.Storage)
	o.Log = func(error) {}
	w.shared.Work(o, projects.Worker{}, func(o *cluster.Options) { o.Storage = got(storage.Open(mountPoint, nil)) })
	site := w.site("shop.test")
	reached, open := site.hold(3)
	run := got(w.start(w.project(site)))
	<-reached
	w.until(run, func(r *projects.Run) bool { return len(got(w.Project(w.Context(), r.Project)).Crawls) > 0 })
	mount(bare)
	open()
	w.until(run, func(r *projects.Run) bool {
		return r.Progress != nil && r.Progress.Phase == projects.Saving && strings.Contains(strings.Join(r.Progress.Notices, ""), "check that it is mounted")
	})

	next := got(w.start(w.project(w.site("blog.test"))))
	w.until(next, func(r *projects.Run) (passedOn bool) {
		w.must(w.Catalog.DB.QueryRowContext(w.Context(), "SELECT count(*) > 0 FROM river_job WHERE metadata ? 'snoozes'").Scan(&passedOn))
		return passedOn || r.State != projects.Queued
	})
	w.same("the next run", got(w.Manager.Run(w.Context(), next.ID)).State, projects.Queued)

	mount(w.shared.Storage)
	crawls := []string{w.rests(next, projects.Done, chainPages).Crawl, w.rests(run, projects.Done, chainPages).Crawl}
	w.same("files, and strays", []any{w.stored(), len(got(os.ReadDir(bare)))}, []any{crawls, 0})
}

func TestAWorkerThatLosesACrawlsFolderLeavesThatCrawlToAnother(t *testing.T) {
	w := newCluster(t)
	w.stopWorker()
	dir, o, site := t.TempDir(), w.options, w.site("shop.test")
	o.Log = func(error) {}
	w.shared.Work(o, projects.Worker{SaveEvery: 50 * time.Millisecond}, func(o *cluster.Options) { o.Dir, o.Lease = dir, time.Hour })
	reached, open := site.hold(3)
	run := got(w.start(w.project(site)))
	<-reached
	folder := filepath.Dir(got(filepath.Glob(filepath.Join(dir, "cluster-*", "work", "*", "*.crawl")))[0])
	blog := w.site("blog.test")
	alongside, goOn := blog.hold(3)
	neighbour := got(w.start(w.project(blog)))
	<-alongside

	w.must(os.Rename(folder, filepath.Join(dir, "gone")))
	w.until(run, func(r *projects.Run) bool { return r.State == projects.Queued })
	w.shared.Work(w.options, projects.Worker{})
	open()
	goOn()
	w.rests(run, projects.Done, chainPages)
	w.rests(neighbour, projects.Done, chainPages)
	w.same("the neighbour's requests for the page that it was at", blog.Count("/3"), 1)
}

func TestAFileThatTheStorageHasLostIsNamed(t *testing.T) {
	w, ctx := newCluster(t), t.Context()
	p := w.project(w.site("shop.test"))
	limited := w.rests(got(w.start(p, "max-pages=3")), projects.Done, 3).Crawl
	got(w.Workspace.PathOf(limited))
	stored := got(filepath.Glob(filepath.Join(w.shared.Storage, "crawls", "*")))[0]
	data := got(os.ReadFile(stored))
	data[len(data)/2]++
	w.must(os.WriteFile(stored, data, 0o600))
	_, err := w.elsewhere().Workspace.PathOf(limited)
	w.refused(err, cluster.ErrLost, "backup")
	run := w.rests(got(w.ResumeCrawl(ctx, limited, settingsOf("max-pages=none"))), projects.Failed, 3)
	w.same("the run says so", strings.Contains(run.Message, "damaged there"), true)
	w.same("the next is compared with none", got(w.Crawl(ctx, w.crawled(p, "previous="+limited, "conditional=true"))).Previous, "")
	w.must(w.elsewhere().DeleteCrawl(ctx, limited))
}

func TestACrawlThatKeepsLosingWorkersFailsAndIsChargedNothing(t *testing.T) {
	w, ctx := newCluster(t), t.Context()
	w.stopWorker()
	w.must(errors.Join(w.Grant(ctx, 30, ""), w.SetCredits(ctx, true)))
	run := got(w.start(w.project(w.site("shop.test"), "max-pages=20")))
	for losses := range 5 {
		w.same(fmt.Sprint("after ", losses), got(w.Manager.Run(ctx, run.ID)).State, projects.Queued)
		got(w.Catalog.DB.ExecContext(ctx, "UPDATE runs SET state = 'running', owner = 'a worker that has died'"))
		w.another()
	}
	w.same("the cause", strings.HasPrefix(w.rests(run, projects.Failed, 0).Message, "5 workers in turn were lost"), true)
	w.balance(30, 0, 0)
}

func TestAQueuedRunThatLosesItsJobGetsAnother(t *testing.T) {
	w, ctx := newCluster(t), t.Context()
	w.stopWorker()
	first, second := got(w.start(w.project(w.site("a.test")))), got(w.start(w.project(w.site("b.test"))))
	got(w.Catalog.DB.ExecContext(ctx, "DELETE FROM river_job WHERE id = 1"))
	got(w.Catalog.DB.ExecContext(ctx, "UPDATE river_job SET state = 'running', attempted_by = '{died before it took the run}'"))
	w.shared.Work(w.options, projects.Worker{})
	w.rests(first, projects.Done, chainPages)
	w.rests(second, projects.Done, chainPages)
}

func TestMachinesThatDoNotBelongAreRefused(t *testing.T) {
	w, ctx := newCluster(t), t.Context()
	for key, refusal := range map[string]string{"": "this machine has none", strings.Repeat("other ", 8): "has another key"} {
		w.options.Key = key
		m := w.elsewhere()
		for _, err := range []error{m.Serve(ctx), m.Work(ctx, projects.Worker{})} {
			if err == nil || !strings.Contains(err.Error(), refusal) || !strings.Contains(err.Error(), projects.KeyVariable) {
				t.Errorf("with the key %q: %v", key, err)
			}
		}
	}
	storeSecret := func(key string) error {
		w.options.Key = key
		_, err := w.elsewhere().AddProject(ctx, "", settingsOf("url=shop.test", "cookie=a=hush"))
		return err
	}
	w.refused(storeSecret(strings.Repeat("other ", 8)), projects.ErrRefused, "the worker test has another key")
	w.refused(storeSecret(""), projects.ErrRefused, "there is no key")
	w.stopWorker()
	w.shared.Work(w.options, projects.Worker{})
	w.refused(storeSecret(sharedKey), projects.ErrRefused, "the worker test has no key")
	w.refused(w.elsewhere().Serve(ctx), projects.ErrRefused, "the worker test has no key")

	another := clustertest.Shared(t)
	for refusal, o := range map[string]cluster.Options{
		"lacks this database's files": {Database: w.shared.Database, Storage: got(storage.Open(t.TempDir(), nil))},
		"belongs to another database": {Database: another.Database, Storage: got(storage.Open(w.shared.Storage, nil))},
		"create it first":             {Database: strings.Replace(another.Database, "test_", "none_", 1)},
	} {
		if _, err := cluster.Open(ctx, o); err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("got %v, want %q", err, refusal)
		}
	}
	got(w.Catalog.DB.ExecContext(ctx, "UPDATE crawlgauge_version SET cluster = 99"))
	if _, err := catalog.OpenPostgres(ctx, w.shared.Database); err == nil || !strings.Contains(err.Error(), "install a newer") {
		t.Errorf("a later release's database gives %v", err)
	}
}

func TestManyMachinesSetUpOneDatabaseAtOnce(t *testing.T) {
	onlyCluster(t)
	t.Parallel()
	shared := clustertest.Shared(t)
	var opening sync.WaitGroup
	for range 4 {
		opening.Go(func() {
			c, err := cluster.Open(t.Context(), cluster.Options{Database: shared.Database, Storage: got(storage.Open(shared.Storage, nil))})
			if err != nil {
				t.Error(err)
				return
			}
			_ = c.Catalog.Close()
		})
	}
	opening.Wait()
}

func TestTextThatPostgreSQLRefusesIsNoFault(t *testing.T) {
	w, ctx := newTeam(t), t.Context()
	for _, id := range []string{"a\x00b", "a\xffb"} {
		_, projectErr := w.Project(ctx, id)
		_, crawlErr := w.Crawl(ctx, id)
		w.refused(projectErr, projects.ErrNotFound, "")
		w.refused(crawlErr, projects.ErrNotFound, "")
	}
	run := got(w.RecordFailure(ctx, projects.Request{Project: w.project(chain{url: "shop.test"})}, errors.New("it said \x00\xff")))
	w.same("message", got(w.Manager.Run(ctx, run.ID)).Message, "it said \uFFFD\uFFFD")
}
