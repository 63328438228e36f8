package crawling

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/projects"
)

func TestEachStateHasItsWordAndButtons(t *testing.T) {
	running := func(phase string, asked projects.State) projects.Run {
		return projects.Run{State: projects.Running, Asked: asked, Progress: &projects.Progress{Phase: phase}}
	}
	for _, c := range []struct {
		run         projects.Run
		status      string
		pause, stop bool
	}{
		{projects.Run{State: projects.Queued}, "Queued", false, true},
		{running(projects.Connecting, ""), "Connecting", true, true},
		{running(projects.Crawling, ""), "Crawling", true, true},
		{running(projects.Crawling, projects.Paused), "Pausing", false, true},
		{running(projects.Crawling, projects.Done), "Stopping", false, false},
		{running(projects.Analysing, ""), "Analysing", false, false},
		{running(projects.Saving, ""), "Saving", false, false},
		{running(projects.Saving, projects.Done), "Saving", false, false},
		{running(projects.Saving, projects.Paused), "Pausing", false, false},
		{projects.Run{State: projects.Running}, "Crawling", true, true},
		{projects.Run{State: projects.Cancelled}, "Cancelled", false, false},
	} {
		if v := newLiveView(&c.run); v.Status != c.status || v.CanPause != c.pause || v.CanStop != c.stop {
			t.Errorf("got %s, pause %t, stop %t; want %+v", v.Status, v.CanPause, v.CanStop, c)
		}
	}
}

func TestProgressIsInTheFormsWords(t *testing.T) {
	v := newLiveView(&projects.Run{State: projects.Running, MaxPages: 50, Progress: &projects.Progress{
		Phase: projects.Crawling, Pages: 20, Waiting: 900, ElapsedSeconds: 3725.6, Pace: pace.StateMaxRate, Notices: []string{"--ignore crawl-delay lifts that."},
	}})
	if v.Pace != "At the ceiling set by “Requests a second”." || v.Notices[0] != "“Ignore: crawl-delay” lifts that." ||
		v.Expected != 50 || !slices.Contains(v.Figures, figure{"Elapsed", "1:02:05"}) {
		t.Errorf("got %+v", v)
	}
}

func TestTheChartHasAScaleForEachLine(t *testing.T) {
	got := drawPace([]projects.Sample{
		{ElapsedSeconds: 60, Parallel: 1}, {ElapsedSeconds: 90, Parallel: 2, ResponseMS: 100}, {ElapsedSeconds: 120, Parallel: 6, ResponseMS: 250},
	})
	want := &paceChart{
		Parallel: "M0 87.5H50.00V75.0H100.00V25.0", Area: "M0 87.5H50.00V75.0H100.00V25.0V100H0Z", Response: "M 50.00 80.0 100.00 50.0",
		ParallelAxis: [3]string{"8", "4", "0"}, ResponseAxis: [3]string{"500 ms", "250 ms", "0"}, TimeAxis: [3]string{"1:00", "1:30", "2:00"},
		ParallelNow: "6", ResponseNow: "250 ms",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
