package crawling

import (
	"fmt"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// liveView is a run at one moment.
type liveView struct {
	*projects.Run
	Path string
	// Report is where to go on to, once the run is done.
	Report string
	// Status is a word or two, Tone its colour, and Detail a sentence.
	Status, Tone, Detail string
	CanPause, CanStop    bool
	// Done of Expected pages fill the bar, which has no value while Expected is 0.
	Done, Expected int
	Figures        []figure
	Pace           string
	Chart          *paceChart
	Notices        []string
}

type figure struct{ Name, Value string }

func newLiveView(run *projects.Run) *liveView {
	v := &liveView{Run: run, Path: runPath(run.ID), Done: run.Pages}
	v.Status, v.Tone, v.Detail = describe(run)
	if run.State == projects.Done {
		v.Report = ui.Paths{CrawlID: run.Crawl}.To("")
	}
	p := run.Progress
	v.CanStop = !run.State.Ended() && run.Asked != projects.Done && (p == nil || p.Phase != projects.Analysing && p.Phase != projects.Saving)
	v.CanPause = v.CanStop && run.State == projects.Running && run.Asked == ""
	if p == nil || p.Phase == projects.Connecting {
		if run.Pages > 0 {
			v.Figures = []figure{{"Pages", termtext.Number(run.Pages)}}
		}
		return v
	}
	level := "–"
	if p.Level >= 0 {
		level = termtext.Number(p.Level)
	}
	v.Figures = []figure{
		{"Pages", termtext.Number(p.Pages)},
		{"Other URLs", termtext.Number(p.Checked)},
		{"Waiting", termtext.Number(p.Waiting)},
		{"Errors", termtext.Number(p.Errors)},
		{"Level", level},
		{"URLs a second", fmt.Sprintf("%.1f", p.URLsPerSecond)},
		{"Elapsed", clock(p.ElapsedSeconds)},
	}
	if v.Done = p.Pages; p.Phase == projects.Crawling {
		v.Pace, v.Expected = paceInWords(p.Pace), p.Pages+p.Waiting
		if run.MaxPages > 0 {
			v.Expected = min(v.Expected, run.MaxPages)
		}
	}
	v.Chart = drawPace(p.Samples)
	for _, notice := range p.Notices {
		v.Notices = append(v.Notices, setup.ByLabel(notice))
	}
	return v
}

func describe(run *projects.Run) (status, tone, detail string) {
	switch p := run.Progress; {
	case run.State == projects.Failed:
		return "Failed", "bad", ui.Sentence(run.Message)
	case run.State == projects.Cancelled:
		return "Cancelled", "quiet", "It was stopped before the site answered, so nothing was stored."
	case run.State == projects.Done:
		return "Done", "good", "Opening the report."
	case p != nil && p.Phase == projects.Analysing && run.Asked != projects.Paused:
		return "Analysing", "good", "Working out levels, links and findings. The report opens by itself."
	case p != nil && p.Phase == projects.Saving && run.Asked != projects.Paused:
		return "Saving", "good", "The worker is uploading the crawl to the storage. The report opens by itself."
	case run.Asked == projects.Done:
		return "Stopping", "fair", "Saving what has been crawled. The report opens by itself."
	case run.Asked == projects.Paused:
		return "Pausing", "fair", "Saving what has been crawled."
	case run.State == projects.Paused:
		return "Paused", "fair", "Everything is saved, and the site gets no requests."
	case run.WaitsFor != "":
		return "Queued", "fair", "It waits for " + run.WaitsFor + "."
	case run.State == projects.Queued:
		return "Queued", "quiet", "It starts by itself when its turn comes."
	case p == nil:
		return "Crawling", "good", "Another process is running this crawl, so its pace is not known here."
	case p.Phase == projects.Connecting:
		return "Connecting", "good", "Reading robots.txt and the entry page."
	default:
		return "Crawling", "good", "Scope: " + setup.ByLabel(p.Scope)
	}
}

func paceInWords(state string) string {
	words, known := map[string]string{
		pace.StateRampingUp:   "Speeding up while the site answers as fast as before.",
		pace.StateMeasuring:   "Measuring how fast the site answers under little load.",
		pace.StateCapacity:    "Holding at what the site serves without slowing down.",
		pace.StateSlowSite:    "The site is slow, so requests go one at a time, with pauses.",
		pace.StateNoPages:     "Checking links and resources at a gentle pace.",
		pace.StateMaxParallel: "At the ceiling set by --max-parallel.",
		pace.StateMaxRate:     "At the ceiling set by --max-rate.",
		pace.StateCrawlDelay:  "Waiting between requests, as robots.txt asks with Crawl-delay.",
		pace.StateRetryAfter:  "Waiting, as the site asked with Retry-After.",
		pace.StateBackingOff:  "Slowing down, because the site shows strain.",
	}[state]
	if !known {
		return state
	}
	return setup.ByLabel(words)
}

// clock writes a time as a stopwatch does.
func clock(seconds float64) string {
	d := time.Duration(seconds) * time.Second
	if d < time.Hour {
		return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
	}
	return fmt.Sprintf("%d:%02d:%02d", d/time.Hour, d%time.Hour/time.Minute, d%time.Minute/time.Second)
}
