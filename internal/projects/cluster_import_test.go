package projects_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/calendar"
	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/clustertest"
	"github.com/crawlgauge/crawlgauge/internal/projects"
)

func TestAnImportBringsEverythingAndGoesOnWithWhatWasRunning(t *testing.T) {
	onlyCluster(t)
	t.Parallel()
	w, ctx := teamOn(t, nil), t.Context()
	w.must(w.Serve(ctx))
	w.must(errors.Join(w.Grant(ctx, 100, "March"), w.SetCredits(ctx, true)))
	shop, blog := w.site("shop.test"), w.site("blog.test")
	p := w.project(shop, "max-pages=10", "cookie=a=hush")
	first := w.crawled(p)
	w.crawled(p, "previous=latest")
	w.shell("url=" + w.site("shell.test").url)
	got(w.StoreLog(ctx, first, "a.log", "", strings.NewReader(fmt.Sprintf(logLine, 1))))
	schedule := got(w.CreateSchedule(ctx, projects.ScheduleRequest{Project: p, SchedulePlan: projects.SchedulePlan{Rule: calendar.Rule{Repeat: "weekly", FirstRun: "2099-01-01T03:00", Zone: "UTC"}}}))
	w.must(w.DeleteSchedule(ctx, got(w.CreateSchedule(ctx, projects.ScheduleRequest{Project: p, SchedulePlan: schedule.SchedulePlan})).ID))
	reached, open := blog.hold(3)
	running := got(w.start(w.project(blog, "max-pages=10", "cookie=b=hush")))
	<-reached
	gone := w.project(chain{url: "http://gone.test/"}, "max-pages=1")
	last := w.rests(got(w.start(gone)), projects.Failed, 0)
	w.must(w.DeleteProject(ctx, gone))
	w.must(os.WriteFile(filepath.Join(w.Workspace.Dir, "stray.crawl"), []byte("no crawl"), 0o600))

	shared := clustertest.Shared(t)
	into, quiet := shared.Open(w.options), func(string, int, int) {}
	_, err := into.Import(ctx, w.another(), quiet)
	w.refused(err, projects.ErrConflict, "stop it first")
	w.must(w.Close())
	open()
	folder, rekeyed := w.another(), w.options
	rekeyed.Key = sharedKey
	_, err = shared.Open(rekeyed).Import(ctx, folder, quiet)
	w.refused(err, projects.ErrRefused, "secret.key")
	done := got(into.Import(ctx, folder, quiet))
	w.same("counts", fmt.Sprint(done.Projects, done.Schedules, done.Crawls, done.Queued, done.Secrets, len(done.Problems)), "3 1 4 1 true 1")
	_, err = into.Import(ctx, folder, quiet)
	w.refused(err, catalog.ErrNotEmpty, "")

	everything := func(m *projects.Manager) []any {
		return []any{
			got(m.Project(ctx, p)), got(m.Project(ctx, "shell.test")), got(m.Credits(ctx, 0, 0)), got(m.Schedules(ctx, "")),
			got(m.Runs(ctx, projects.RunFilter{Project: p})), got(m.Logs(first)).Files, got(m.Bots(ctx, first)).Load.Requests,
		}
	}
	w.same("in the cluster", everything(into), everything(folder))
	w.Manager, w.shared = into, shared
	shared.Work(w.options, projects.Worker{})
	w.rests(running, projects.Done, chainPages)
	w.same("requests for a saved page, and its cookie", []any{blog.Count("/2"), blog.Requests()[len(blog.Requests())-1].Header.Get("Cookie")}, []any{1, "b=hush"})
	w.balance(100-3*chainPages, 0, 3*chainPages)
	w.same("the next ids", []int64{got(w.start(p)).ID, got(w.CreateSchedule(ctx, projects.ScheduleRequest{Project: p, SchedulePlan: schedule.SchedulePlan})).ID},
		[]int64{last.ID + 1, schedule.ID + 2})
}
