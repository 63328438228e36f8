package projects_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/notify"
	"github.com/crawlgauge/crawlgauge/internal/notify/mailtest"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func TestNewErrorsAreToldOnceAndAFailedDeliveryIsKept(t *testing.T) {
	p, box := newPlanner(t), mailtest.Serve(t, "smtp+plain")
	mail, err := notify.ParseMailServer(box.URL, "crawls@example.test")
	p.must(err)
	p.Scheduling = projects.Scheduling{Mail: mail, PublicURL: "https://seo.test/"}
	p.add(projects.ScheduleRequest{SchedulePlan: projects.SchedulePlan{Emails: []string{"team@example.test"}}})
	p.Network.Dial = p.dialAlso(mail.Port)
	p.nextDay()
	p.shop.Set("/b", sitetest.Page{Status: http.StatusNotFound})
	run := p.nextDay()
	p.nextDay()
	heard, letters := p.messages(), box.Letters()
	if len(heard) != 1 || len(letters) != 1 || run.NewErrors == 0 {
		t.Fatalf("%+v\n%+v\n%+v", run, heard, letters)
	}
	if m := heard[0]; m.Event != "new_errors" || m.NewErrors != run.NewErrors || m.Link != "https://seo.test/crawls/"+run.Crawl+"/changes" ||
		letters[0].Subject != m.Subject || !strings.Contains(letters[0].Body, "https://shop.test/b") {
		t.Errorf("%+v\n%+v", m, letters[0])
	}

	p.chat.Set("/hooks/s3cret", sitetest.Page{Status: http.StatusGone})
	p.shop.Set("/a", sitetest.Page{Status: http.StatusNotFound})
	if steps := p.nextDay().Steps; len(steps) != 2 || steps[0].OK || !strings.Contains(steps[0].Message, "410") || !steps[1].OK {
		t.Errorf("%+v", steps)
	}
}

func TestARunWithTooFewCreditsIsRecordedAndTold(t *testing.T) {
	p := newPlanner(t, "max-pages=50")
	p.add(projects.ScheduleRequest{})
	p.must(p.SetCredits(t.Context(), true))
	run, heard := p.nextDay(), p.messages()
	if run.Outcome != "refused" || len(heard) != 1 || heard[0].Event != "failed" || !strings.Contains(fmt.Sprint(heard[0].Details), "too few page credits") {
		t.Fatalf("%+v, %+v", run, heard)
	}
	p.must(p.Grant(t.Context(), 50, ""))
	if run := p.nextDay(); run.Number != 2 || run.Outcome != "done" {
		t.Errorf("%+v", run)
	}
}

func TestKeepingTheLastCrawlsSparesGoodOnesAndThoseOfOthers(t *testing.T) {
	p := newPlanner(t)
	p.add(projects.ScheduleRequest{SchedulePlan: projects.SchedulePlan{KeepLast: 1}})
	first := p.nextDay()
	byHand, err := p.Start(t.Context(), projects.Request{Project: p.project, Changes: p.values("previous=" + first.Crawl)})
	p.must(err)
	byHand, err = p.Wait(t.Context(), byHand.ID)
	p.must(err)
	pruned := p.nextDay()
	_, err = p.PrepareSearch(t.Context(), pruned.Crawl, time.Minute)
	p.must(err)
	indexes := filepath.Join(p.Workspace.Dir, pruned.Crawl+workspace.Extension+workspace.IndexSuffix)
	_, err = os.Stat(indexes)
	p.must(err)
	third, fourth := p.nextDay(), p.nextDay()
	p.stopped()
	stopped := p.stopped()
	p.shop.Set("/", sitetest.Page{Status: http.StatusInternalServerError})
	p.nextDay()
	failed := p.nextDay()
	if heard := p.messages(); failed.Outcome != "failed" || failed.Previous != fourth.Crawl || len(heard) != 2 || heard[1].Event != "failed" {
		t.Errorf("%+v, %+v", failed, heard)
	}
	project, err := p.Project(t.Context(), p.project)
	p.must(err)
	var kept []string
	for _, c := range project.Crawls {
		kept = append(kept, c.ID)
	}
	want := []string{stopped.Crawl, fourth.Crawl, third.Crawl, byHand.Crawl, first.Crawl}
	if !slices.Equal(kept, want) || !p.history().Runs.Items[6].CrawlDeleted {
		t.Errorf("kept %q, want %q", kept, want)
	}
	if _, err := os.Stat(indexes); !os.IsNotExist(err) {
		t.Errorf("the search index outlives its crawl: %v", err)
	}
}

func TestTheSitemapIsPublishedUnlessItWouldLoseMuch(t *testing.T) {
	p := newPlanner(t)
	p.add(projects.ScheduleRequest{SchedulePlan: projects.SchedulePlan{PublishSitemap: true}})
	if steps := p.nextDay().Steps; steps[0].OK || !strings.Contains(steps[0].Message, "--publish-dir") {
		t.Errorf("without a folder: %+v", steps)
	}
	p.Scheduling.PublishDir = t.TempDir()
	p.nextDay()
	published := p.read(p.Scheduling.PublishDir, "shop.test-1", "sitemap.xml")
	if strings.Count(published, "<loc>https://shop.test/") != 3 {
		t.Errorf("published %s", published)
	}
	p.shop.Set("/", sitetest.Page{Title: "Back soon"})
	step := p.nextDay().Steps[0]
	if step.OK || !strings.Contains(step.Message, "would lose 2 of its 3") || strings.Contains(step.Message, p.Scheduling.PublishDir) ||
		p.read(p.Scheduling.PublishDir, "shop.test-1", "sitemap.xml") != published || len(p.messages()) != 2 {
		t.Errorf("%+v, %+v", step, p.messages())
	}
}

func TestAScheduleUsesItsOwnSecretsAndShowsNone(t *testing.T) {
	p := newPlanner(t, "user=me:s3cret", "cookie=session=s3cret")
	p.add(projects.ScheduleRequest{Values: p.values("max-rate=0", "cookie=none")})
	p.nextDay()
	for _, r := range p.shop.Requests() {
		if r.Header.Get("Cookie") != "" {
			t.Fatal("the cookie that the schedule dropped was sent")
		}
	}
	shown, _ := json.Marshal(p.history())
	if strings.Contains(string(shown), "s3cret") || !slices.Equal(p.history().Schedule.Settings.Secrets, []string{"user"}) {
		t.Errorf("shown: %s", shown)
	}
	files, _ := os.ReadDir(p.Workspace.Dir)
	for _, file := range files {
		if !file.IsDir() && strings.Contains(p.read(p.Workspace.Dir, file.Name()), "s3cret") {
			t.Errorf("%s holds a secret in the clear", file.Name())
		}
	}
	if p.shared == nil {
		p.must(os.Remove(p.options.KeyFile))
	} else {
		if bytes.Contains(p.shared.Dump(), []byte("s3cret")) {
			t.Error("the cluster holds a secret in the clear")
		}
		p.options.Key = ""
		p.restart()
	}
	if run := p.nextDay(); run.Outcome != "refused" || run.Steps[0].OK {
		t.Errorf("without the key: %+v", run)
	}
}

func TestConditionalRunsStartAfreshWhenTheSettingsChange(t *testing.T) {
	p := newPlanner(t)
	p.shop.Set("/a", sitetest.Page{Title: "A", Header: http.Header{"Etag": {`"1"`}}})
	p.add(projects.ScheduleRequest{Values: p.values("max-rate=0", "conditional=true")})
	p.nextDay()
	p.nextDay()
	_, err := p.UpdateSchedule(t.Context(), p.schedule, projects.ScheduleRequest{
		SchedulePlan: p.history().Schedule.SchedulePlan, Values: p.values("max-rate=0", "conditional=true", "user-agent=googlebot"),
	})
	p.must(err)
	run := p.nextDay()
	var asked []string
	for _, r := range p.shop.Requests() {
		if r.Target == "/a" {
			asked = append(asked, r.Header.Get("If-None-Match"))
		}
	}
	if run.Outcome != "done" || !slices.Equal(asked, []string{"", `"1"`, ""}) {
		t.Errorf("%+v, asked with %q", run, asked)
	}
}

func TestLastmodOutlastsPrunedCrawlsAndAChangeOfServer(t *testing.T) {
	p := newPlanner(t)
	publish := t.TempDir()
	p.Scheduling.PublishDir = publish
	p.add(projects.ScheduleRequest{SchedulePlan: projects.SchedulePlan{PublishSitemap: true, KeepLast: 1}})
	serve := func(modified string) {
		p.shop.Set("/a", sitetest.Page{Title: "A", Header: http.Header{"Last-Modified": {modified}}})
	}
	serve("Wed, 01 Jan 2020 10:00:00 GMT")
	p.nextDay()
	// The text stays, so only the first crawl knows when it was written.
	serve("Sat, 01 Jan 2022 10:00:00 GMT")
	for range 4 {
		if p.shared != nil {
			p.options.Workspace = &workspace.Workspace{Dir: t.TempDir()}
		}
		p.restart()
		p.Scheduling.PublishDir = publish
		p.nextDay()
	}
	if sitemap := p.read(publish, "shop.test-1", "sitemap.xml"); !strings.Contains(sitemap, "<lastmod>2020-01-01") {
		t.Error(sitemap)
	}
}
