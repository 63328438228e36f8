package projects

import (
	"time"

	"github.com/crawlgauge/crawlgauge/internal/calendar"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// ScheduleNameField stands for a schedule's name in a setup.Problem, where "name" is a crawl setting.
const ScheduleNameField = "schedule-name"

// SchedulePlan is what a user chooses about a schedule, but for its crawl settings and webhook.
type SchedulePlan struct {
	// Name may be empty in a request, for one made of the rhythm.
	Name string `json:"name"`
	calendar.Rule
	// KeepLast is how many of its crawls are kept, and 0 for all.
	KeepLast       int      `json:"keep_last"`
	PublishSitemap bool     `json:"publish_sitemap"`
	Emails         []string `json:"emails"`
}

// ScheduleRequest makes or changes a schedule.
type ScheduleRequest struct {
	// Project is an id. A change ignores it.
	Project string
	SchedulePlan
	// Values are the whole crawl settings; a blank secret is kept. Without any, a new schedule takes the
	// project's and a changed one keeps its own.
	Values setup.Values
	// Webhook is a URL, empty for none, or nil to keep the one stored.
	Webhook *string
}

// Schedule is a recurring crawl. It holds no secret.
type Schedule struct {
	ID          int64  `json:"id"`
	Project     string `json:"project"`
	ProjectName string `json:"project_name"`
	SchedulePlan
	// Description is the rule in words.
	Description string `json:"description"`
	Paused      bool   `json:"paused"`
	// NextRuns are the next few, in its zone. A paused or spent schedule has none.
	NextRuns []time.Time `json:"next_runs"`
	// Overdue says that the first of them has passed: it waits for the server, or for another crawl of the project.
	Overdue bool `json:"overdue"`
	// WebhookHost is all that is told of the webhook's URL.
	WebhookHost string `json:"webhook_host"`
	// SitemapDir is its folder in the one that the server publishes to.
	SitemapDir string       `json:"sitemap_dir"`
	Settings   Settings     `json:"settings"`
	LastRun    *ScheduleRun `json:"last_run"`
}

// ScheduleList is some schedules, the one that is due first at the top.
type ScheduleList struct {
	Total int        `json:"total"`
	Items []Schedule `json:"items"`
}

// The outcomes of a ScheduleRun.
const (
	ScheduleRunning = "running"
	// SchedulePaused is a crawl that somebody has paused. It holds the next run back.
	SchedulePaused = "paused"
	ScheduleDone   = "done"
	// ScheduleStopped is a crawl that somebody ended early.
	ScheduleStopped = "stopped"
	ScheduleFailed  = "failed"
	// ScheduleRefused never began, as for too few credits.
	ScheduleRefused = "refused"
)

// ScheduleRun is one turn of a schedule.
type ScheduleRun struct {
	Number int64 `json:"number"`
	// Due is when it should have begun. Manual says that somebody asked for it.
	Due     time.Time `json:"due_at"`
	Started time.Time `json:"started_at"`
	Manual  bool      `json:"manual"`
	// Missed counts the later turns that had also passed when it began, and that it stands for.
	Missed  int    `json:"missed"`
	Outcome string `json:"outcome"`
	// Reason says why it failed or was refused.
	Reason string `json:"reason"`
	// Run, Crawl and Previous are ids, or zero. CrawlDeleted says that the crawl is no longer there.
	Run          int64  `json:"run"`
	Crawl        string `json:"crawl"`
	CrawlDeleted bool   `json:"crawl_deleted"`
	Previous     string `json:"previous"`
	Pages        int    `json:"pages"`
	// NewErrors and FixedErrors count findings against the previous crawl, if the two were Compared.
	Compared    bool `json:"compared"`
	NewErrors   int  `json:"new_errors"`
	FixedErrors int  `json:"fixed_errors"`
	// Steps are what was done after the crawl.
	Steps []ScheduleStep `json:"steps"`
}

// ScheduleStep is how one thing went that a schedule does besides crawling.
type ScheduleStep struct {
	// Kind is comparison, sitemap, clean-up, webhook or e-mail.
	Kind    string `json:"kind"`
	OK      bool   `json:"ok"`
	Message string `json:"message"`
}

// ScheduleHistory is a schedule with its newest runs, the last one first.
type ScheduleHistory struct {
	Schedule Schedule        `json:"schedule"`
	Runs     ScheduleRunList `json:"runs"`
}

// ScheduleRunList is the first of some runs, and how many there are.
type ScheduleRunList struct {
	Total int           `json:"total"`
	Items []ScheduleRun `json:"items"`
}

// ScheduleTest is how a test message fared on each way.
type ScheduleTest struct {
	Deliveries []ScheduleStep `json:"deliveries"`
}
