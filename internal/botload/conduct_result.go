package botload

import "time"

// Conduct is how the bots keep to a robots.txt, each under its own group.
type Conduct struct {
	// File names the robots.txt.
	File string `json:"file"`
	// Judged counts the bots that were held against it.
	Judged int `json:"judged"`
	// Disallow and Delay list the bots that went against a rule, those that break it first.
	Disallow []DisallowBreach `json:"disallow"`
	Delay    []DelayBreach    `json:"crawl_delay"`
	Notes    []JoinNote       `json:"notes"`
}

// Standing says what to make of requests that go against a rule.
type Standing string

// The standings. Only Breaks is an accusation.
const (
	Breaks     Standing = "breaks"
	Fake       Standing = "fake"        // it only uses the bot's name
	OnRequest  Standing = "on-request"  // it fetches what a person asked for or shared
	NoCrawler  Standing = "no-crawler"  // an unlisted program that never read robots.txt, such as a monitor
	NoDelay    Standing = "unsupported" // it is known not to read Crawl-delay
	Stopped    Standing = "stopped"     // it kept to the rule later in the log, as when the rule is new
	Occasional Standing = "occasional"  // too few to tell
	NewRule    Standing = "new-rule"    // bots known to obey went against it too, so the log is likely older
)

// Meaning says it in a few words.
func (s Standing) Meaning() string {
	return map[Standing]string{
		Breaks: "breaks it", Fake: "fake, not the real bot", OnRequest: "fetches for a person", NoDelay: "does not support it",
		NoCrawler: "never read robots.txt, may be no crawler",
		Stopped:   "has stopped", Occasional: "too few to tell", NewRule: "rule may be newer than the log",
	}[s]
}

// DisallowBreach is one bot's requests for what its group disallows.
type DisallowBreach struct {
	Name     string   `json:"name"`
	Identity Identity `json:"identity"`
	Fake     bool     `json:"fake"`
	Standing Standing `json:"standing"`
	// Group is the User-agent whose rules apply to it.
	Group string `json:"group"`
	Cost
	// Of counts all its requests to the site.
	Of int64 `json:"of_requests"`
	// Rules has the most broken first.
	Rules []BrokenRule `json:"rules"`
}

// BrokenRule is one Disallow line, and the requests that went against it.
type BrokenRule struct {
	Line     int      `json:"line"`
	Rule     string   `json:"rule"`
	Requests int64    `json:"requests"`
	Examples []string `json:"examples"`
}

// DelayBreach is one bot's page requests beyond what its Crawl-delay allows.
type DelayBreach struct {
	Name     string   `json:"name"`
	Identity Identity `json:"identity"`
	Fake     bool     `json:"fake"`
	Standing Standing `json:"standing"`
	Line     int      `json:"line"`
	// DelaySeconds is the gap asked for.
	DelaySeconds float64 `json:"delay_seconds"`
	// Excess counts the requests too many, Of all its page requests.
	Excess int64 `json:"excess_requests"`
	Of     int64 `json:"of_requests"`
	// The worst window starts at PeakAt, and had PeakRequests where Allowed would have passed.
	WindowSeconds int64     `json:"window_seconds"`
	PeakAt        time.Time `json:"peak_at"`
	PeakRequests  int64     `json:"peak_requests"`
	Allowed       int64     `json:"allowed_requests"`
}
