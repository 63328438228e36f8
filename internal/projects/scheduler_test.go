package projects_test

import (
	"context"
	"errors"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/calendar"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func planOf(repeat, firstRun string) projects.ScheduleRequest {
	return projects.ScheduleRequest{SchedulePlan: projects.SchedulePlan{Rule: calendar.Rule{Repeat: repeat, FirstRun: firstRun, Zone: "Europe/Berlin"}}}
}

func TestRunsBeginOnTimeAndEachIsComparedWithTheOneBefore(t *testing.T) {
	for _, c := range []struct {
		name, repeat, firstRun string
		moments                []string
	}{
		{"month ends of a leap year", "monthly", "2028-01-31T03:00", []string{"2028-01-31T02:00:00Z", "2028-02-29T02:00:00Z", "2028-03-31T01:00:00Z"}},
		{"a skipped hour", "daily", "2028-03-26T02:30", []string{"2028-03-26T01:30:00Z", "2028-03-27T00:30:00Z"}},
		{"a doubled hour", "daily", "2028-10-29T02:30", []string{"2028-10-29T00:30:00Z", "2028-10-30T01:30:00Z"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			p, before := newPlanner(t), ""
			p.add(planOf(c.repeat, c.firstRun))
			for i, moment := range c.moments {
				p.setClock(moment)
				if p.clock.Add(-1); p.settle().Number != int64(i) {
					t.Fatalf("it ran before %s", moment)
				}
				p.setClock(moment)
				run := p.settle()
				crawl, err := p.Crawl(t.Context(), run.Crawl)
				p.must(err)
				if run.Number != int64(i+1) || run.Outcome != "done" || run.Pages != 3 || run.Missed != 0 || run.Compared != (i > 0) || crawl.Previous != before {
					t.Fatalf("at %s: %+v, compared with %q", moment, run, crawl.Previous)
				}
				before = run.Crawl
			}
			if got := p.messages(); len(got) > 0 {
				t.Errorf("nothing was wrong, yet: %+v", got)
			}
		})
	}
}

func TestRunsMissedWhileTheServerWasDownBecomeOne(t *testing.T) {
	p := newPlanner(t)
	p.add(projects.ScheduleRequest{})
	p.setClock("2028-01-10T12:00:00Z")
	p.restart()
	run := p.settle()
	if next := p.history().Schedule.NextRuns[0].Format(time.RFC3339); run.Number != 1 || run.Missed != 9 || next != "2028-01-11T03:00:00Z" {
		t.Errorf("%+v, and next %s", run, next)
	}
}

func TestRunsNeverOverlapAndSurviveARestart(t *testing.T) {
	p := newPlanner(t)
	p.add(projects.ScheduleRequest{})
	p.setClock("2028-01-01T03:00:00Z")
	release := p.hold(func() { p.must(p.AdvanceSchedules(t.Context())) })
	p.setClock("2028-01-03T04:00:00Z")
	p.must(p.AdvanceSchedules(t.Context()))
	if _, err := p.RunScheduleNow(t.Context(), p.schedule); !errors.Is(err, projects.ErrConflict) || p.history().Runs.Total != 1 || !p.history().Schedule.Overdue {
		t.Fatalf("%v, %+v", err, p.history())
	}
	p.restart()
	release()
	if run, first := p.settle(), p.history().Runs.Items[1]; run.Number != 2 || run.Missed != 1 || first.Outcome != "done" || run.Previous != first.Crawl {
		t.Errorf("%+v after %+v", run, first)
	}
}

func TestAScheduleWaitsForAnotherCrawlOfItsProject(t *testing.T) {
	p := newPlanner(t)
	p.add(planOf("once", "2028-01-01T09:00"))
	var other *projects.Run
	release := p.hold(func() {
		var err error
		other, err = p.Start(t.Context(), projects.Request{Project: p.project})
		p.must(err)
	})
	if run := p.nextDay(); run.Number != 0 {
		t.Fatalf("it began meanwhile: %+v", run)
	}
	release()
	_, err := p.Wait(t.Context(), other.ID)
	p.must(err)
	if run := p.settle(); run.Outcome != "done" || p.nextDay().Number != 1 || len(p.history().Schedule.NextRuns) != 0 {
		t.Errorf("%+v", p.history())
	}
}

func TestAPausedScheduleRunsOnlyByHandAndMakesUpForNothing(t *testing.T) {
	p := newPlanner(t)
	p.add(projects.ScheduleRequest{})
	s, err := p.PauseSchedule(t.Context(), p.schedule, true)
	p.must(err)
	s.FirstRun = "2028-01-01T04:00"
	_, err = p.UpdateSchedule(t.Context(), s.ID, projects.ScheduleRequest{SchedulePlan: s.SchedulePlan})
	if p.must(err); p.nextDay().Number != 0 {
		t.Fatal("it ran while paused")
	}
	_, err = p.RunScheduleNow(t.Context(), s.ID)
	if p.must(err); !p.settle().Manual {
		t.Fatal("it did not run by hand")
	}
	s, err = p.PauseSchedule(t.Context(), s.ID, false)
	if p.must(err); p.settle().Number != 1 || s.NextRuns[0].Format(time.RFC3339) != "2028-01-02T04:00:00Z" || s.WebhookHost != "chat.test" {
		t.Errorf("%+v", p.history())
	}
}

func TestTheSchedulerStartsWhatIsDueAndEndsWithItsContext(t *testing.T) {
	p := newPlanner(t)
	p.add(projects.ScheduleRequest{})
	p.setClock("2028-01-01T03:00:00Z")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p.shop.OnRequest(func(sitetest.Request) { cancel() })
	p.RunSchedules(ctx, func(err error) { t.Error(err) })
	if h := p.history(); h.Runs.Total != 1 {
		t.Errorf("%+v", h)
	}
}

func TestADamagedCrawlDoesNotFailTheRunsAfterIt(t *testing.T) {
	oneMachine(t, "crawl that a damaged local file could ruin")
	p := newPlanner(t)
	p.add(projects.ScheduleRequest{})
	path, err := p.Workspace.PathOf(p.nextDay().Crawl)
	p.must(err)
	p.must(os.WriteFile(path, []byte("damaged"), 0o600))
	if run := p.nextDay(); run.Outcome != "done" || run.Previous != "" {
		t.Errorf("%+v", run)
	}
}

func TestAStoppedRunIsNoFailureAndNoBaseline(t *testing.T) {
	p := newPlanner(t)
	p.add(projects.ScheduleRequest{})
	whole := p.nextDay()
	var run projects.ScheduleRun
	release := p.hold(func() {
		var err error
		run, err = p.RunScheduleNow(t.Context(), p.schedule)
		p.must(err)
	})
	_, err := p.Pause(t.Context(), run.Run)
	p.must(err)
	_, err = p.Wait(t.Context(), run.Run)
	p.must(err)
	release()
	if held := p.nextDay(); held.Number != 2 || held.Outcome != "paused" {
		t.Fatalf("while paused: %+v", held)
	}
	_, err = p.Stop(t.Context(), run.Run)
	p.must(err)
	if next := p.settle(); next.Number != 3 || next.Previous != whole.Crawl || p.history().Runs.Items[1].Outcome != "stopped" || len(p.messages()) > 0 {
		t.Errorf("%+v, %+v", p.history().Runs, p.messages())
	}
}

func TestOfTwoSchedulersOnlyOneTakesATurn(t *testing.T) {
	p := newPlanner(t)
	p.add(projects.ScheduleRequest{})
	// A refused run is over at once, so nothing but the turn itself keeps a second one out.
	p.must(p.SetCredits(t.Context(), true))
	for day := 1; day <= 5; day++ {
		p.clock.Add(24 * 60 * 60)
		var both sync.WaitGroup
		for range 2 {
			both.Go(func() {
				if err := p.AdvanceSchedules(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		both.Wait()
		if p.settle(); p.history().Runs.Total != day {
			t.Fatalf("%d runs after %d days", p.history().Runs.Total, day)
		}
	}
}
