package projects

import (
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Project is a site with its saved settings and its crawls.
type Project struct {
	// ID is made from the site's host, and never changes.
	ID       string     `json:"id"`
	Name     string     `json:"name"`
	Site     weburl.URL `json:"site"`
	Created  time.Time  `json:"created_at"`
	Settings Settings   `json:"settings"`
	// Crawls are the newest first.
	Crawls []Crawl `json:"crawls"`
	// Run is the latest run if it is not done: queued, running, paused or failed.
	Run *Run `json:"run"`
}

// Latest returns the newest crawl with figures, one of the site before one of a list, or nil.
func (p Project) Latest() *Crawl {
	if crawls := report.PreferSite(slices.DeleteFunc(slices.Clone(p.Crawls), func(c Crawl) bool { return c.Figures == nil })); len(crawls) > 0 {
		return &crawls[0]
	}
	return nil
}

// Crawl is a stored crawl of a project. Its File is empty.
type Crawl struct {
	report.About
	Project string `json:"project"`
	// Previous is the id of the crawl that it is compared with, or "".
	Previous string `json:"previous"`
	// Schedule is the id of the schedule that made it, or 0.
	Schedule int64 `json:"schedule"`
	// Figures are nil while the crawl is being written or is not analysed.
	Figures *Figures `json:"figures"`
}

// Figures are a crawl's headline figures.
type Figures struct {
	// Health is from 0 to 100, or nil for a crawl with no page to judge.
	Health   *int `json:"health"`
	Errors   int  `json:"errors"`
	Warnings int  `json:"warnings"`
	// Pages counts those found, requested or not.
	Pages     int `json:"pages"`
	Indexable int `json:"indexable"`
}

// State is where a run stands.
type State string

// The states.
const (
	Queued  State = "queued"
	Running State = "running"
	Paused  State = "paused"
	// Done says that the crawl is analysed and usable. Its Ending says whether it is whole.
	Done   State = "done"
	Failed State = "failed"
	// Cancelled says that the run was stopped before it had a crawl.
	Cancelled State = "cancelled"
)

// Ended reports whether a run in this state is over for good.
func (s State) Ended() bool { return s == Done || s == Failed || s == Cancelled }

// Run is the work on a crawl, from its start until it is done, stopped or has failed. A paused run goes on
// under its id; resuming a crawl whose run has ended makes a new one.
type Run struct {
	ID      int64  `json:"id"`
	Project string `json:"project"`
	// Crawl is the crawl's id, or "" until the site has answered.
	Crawl    string `json:"crawl"`
	Schedule int64  `json:"schedule"`
	State    State  `json:"state"`
	// Asked is Paused or Done while a pause or a stop is under way.
	Asked  State        `json:"asked,omitempty"`
	Ending store.Ending `json:"ending"`
	// Message says why the run failed.
	Message string     `json:"message"`
	Created time.Time  `json:"created_at"`
	Ended   *time.Time `json:"ended_at"`
	// MaxPages is the crawl's page limit, 0 for none. Pages counts those that the crawl has.
	MaxPages int `json:"max_pages"`
	Pages    int `json:"pages"`
	// Worker names the worker that has it. WaitsFor says what holds it in the queue, other than busy workers.
	Worker   string `json:"worker,omitempty"`
	WaitsFor string `json:"waits_for,omitempty"`
	// Progress is nil unless this process or a worker is running it.
	Progress *Progress `json:"progress"`
}

// Progress is the state of a running crawl.
type Progress struct {
	// Phase is connecting, crawling, analysing or, on a worker, saving.
	Phase string `json:"phase"`
	// Scope says in words what is being crawled.
	Scope          string  `json:"scope"`
	ElapsedSeconds float64 `json:"elapsed_seconds"`
	Pages          int     `json:"pages"`
	Checked        int     `json:"checked"`
	Errors         int     `json:"errors"`
	Waiting        int     `json:"waiting"`
	// Level is -1 once the pages that clicks lead to are done.
	Level         int     `json:"level"`
	URLsPerSecond float64 `json:"urls_per_second"`
	// Pace says what bounds the speed.
	Pace string `json:"pace"`
	// Samples and Notices are the most recent, oldest first.
	Samples []Sample `json:"samples"`
	Notices []string `json:"notices"`
}

// Sample is the pace at one moment.
type Sample struct {
	ElapsedSeconds float64 `json:"elapsed_seconds"`
	Parallel       int     `json:"parallel"`
	ResponseMS     float64 `json:"response_ms"`
	URLsPerSecond  float64 `json:"urls_per_second"`
}

// Credits is the state of the page credits.
type Credits struct {
	On bool `json:"on"`
	// Available is what new crawls can reserve. Reserved is held by runs that are queued or running.
	Available int64 `json:"available"`
	Reserved  int64 `json:"reserved"`
	Granted   int64 `json:"granted"`
	Charged   int64 `json:"charged"`
	// Ledger is the newest first.
	Ledger excerpt.List[Entry] `json:"ledger"`
}

// Entry is a line of the ledger.
type Entry struct {
	ID int64     `json:"id"`
	At time.Time `json:"at"`
	// Kind is grant, reserve or settle.
	Kind string `json:"kind"`
	// Change is to the available credits, and Available what they were then. A settlement's Change is the
	// part of the reserve that came back, and Charged the rest.
	Change    int64  `json:"change"`
	Charged   int64  `json:"charged"`
	Available int64  `json:"available"`
	Project   string `json:"project"`
	Run       int64  `json:"run"`
	Note      string `json:"note"`
}
