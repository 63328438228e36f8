package botload

import (
	"time"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
	"github.com/crawlgauge/crawlgauge/internal/bots"
)

// Result is what the requests in some logs cost. Its totals are exact, however many requests there are.
type Result struct {
	// Cost is that of all counted requests.
	Cost
	SkippedLines int64 `json:"skipped_lines"`
	// SkippedSamples are the first few of them.
	SkippedSamples []accesslog.Sample `json:"skipped_samples"`
	// FilteredRequests were for other hosts or times or, with a crawl, by crawlgauge. No other figure counts them.
	FilteredRequests int64            `json:"filtered_requests"`
	Files            []accesslog.File `json:"files"`
	// Notes are sentences on what was assumed, lost or left out, which the user should see.
	Notes []string `json:"notes"`
	// First and Last are null without requests.
	First *time.Time `json:"first_request_at"`
	Last  *time.Time `json:"last_request_at"`

	Timing Timing `json:"timing"`
	// TimedRequests have a duration in the logs, EstimatedRequests one from a crawl, SizedRequests their bytes.
	TimedRequests     int64 `json:"timed_requests"`
	EstimatedRequests int64 `json:"estimated_requests"`
	SizedRequests     int64 `json:"sized_requests"`
	// Verified says that bots' addresses were checked.
	Verified bool `json:"verified"`

	Traffic
	AllBots Side `json:"all_bots"`
	People  Side `json:"people"`
	// NoAgent is the rest of the requests: without a user agent they could be anybody's.
	NoAgent Cost `json:"no_agent"`
	// Bots has a row for each name and identity. Like the other rankings it starts with the costliest; see
	// RanksBySeconds.
	Bots      []BotLoad     `json:"bots"`
	OtherBots List[Named]   `json:"other_bots"`
	Purposes  []PurposeLoad `json:"purposes"`

	// Hours and Days list those that had requests, oldest first, by the log's own clock. HoursOfDay has 24 rows.
	Hours      []Hour      `json:"hours"`
	Days       []Day       `json:"days"`
	HoursOfDay []HourOfDay `json:"hours_of_day"`
	// UndatedRequests are in none of those three, because the logs name too many different hours.
	UndatedRequests int64 `json:"undated_requests"`

	Statuses []StatusLoad `json:"statuses"`
	// Groups, Parameters, Hosts and URLs are ranked by the bots' cost. A request counts for each of its parameters,
	// so those rows overlap; WithParameters counts it once.
	Groups         List[Row] `json:"groups"`
	Parameters     List[Row] `json:"parameters"`
	WithParameters Split     `json:"with_parameters"`
	Hosts          List[Row] `json:"hosts"`
	URLs           List[Row] `json:"urls"`

	// Conduct is null without a robots.txt, and Crawl without a crawl.
	Conduct *Conduct   `json:"conduct"`
	Crawl   *CrawlJoin `json:"crawl"`
	// Spool is nil unless Options asked for it.
	Spool *Spool `json:"-"`
}

// Traffic is where some requests came from, and how fast.
type Traffic struct {
	Addresses int64 `json:"addresses"`
	// AddressesEstimated marks a count too large to keep, which is within a few percent.
	AddressesEstimated bool `json:"addresses_estimated"`
	PeakSecond         Peak `json:"peak_second"`
	PeakMinute         Peak `json:"peak_minute"`
}

// Peak is the busiest second or minute of the clock; the earliest of equals. At is null without requests.
type Peak struct {
	Requests int64      `json:"requests"`
	At       *time.Time `json:"at"`
}

// Side is all bots, or all people.
type Side struct {
	Cost
	Traffic
}

// BotLoad is what one bot cost. Those who only use its name have a row of their own, without operator.
type BotLoad struct {
	Name     string       `json:"name"`
	Identity Identity     `json:"identity"`
	Operator string       `json:"operator"`
	Purpose  bots.Purpose `json:"purpose"`
	Cost
	Traffic
	FirstSeen time.Time `json:"first_request_at"`
	LastSeen  time.Time `json:"last_request_at"`
	// MainAddresses are the few that cost most.
	MainAddresses []Named `json:"main_addresses"`
}

// Label names the row for people: "Googlebot", "fake Googlebot".
func (b BotLoad) Label() string {
	if b.Identity == FakeBot {
		return "fake " + b.Name
	}
	return b.Name
}
