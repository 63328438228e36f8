package audit

import (
	"cmp"
	"context"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Status is how a check came out.
type Status string

// The statuses.
const (
	Found         Status = "found"
	Passed        Status = "passed"
	NotApplicable Status = "not-applicable" // the crawl has nothing of the kind it looks at
	NotChecked    Status = "not-checked"    // the crawl lacks what it would take
	Muted         Status = "muted"
)

// Result is a crawl's audit, as its lens shows it.
type Result struct {
	// Health is from 0 to 100, and null without any page to judge.
	Health *int `json:"health"`
	Counts
	// Checks holds every check: those that found something by priority, then the rest by topic.
	Checks []Outcome `json:"checks"`
}

// Counts are the findings by severity.
type Counts struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notices  int `json:"notices"`
}

// Add counts findings.
func (c *Counts) Add(s Severity, n int) {
	switch s {
	case Error:
		c.Errors += n
	case Warning:
		c.Warnings += n
	default:
		c.Notices += n
	}
}

// Outcome is how one check came out.
type Outcome struct {
	Check    string   `json:"check"`
	Severity Severity `json:"severity"`
	Topic    string   `json:"topic"`
	Title    string   `json:"title"`
	Status   Status   `json:"status"`
	Findings int      `json:"findings"`
	// Unchecked counts the URLs that it could not judge. Note says why, or why it did not run.
	Unchecked int    `json:"unchecked"`
	Note      string `json:"note"`
	// PagesTouched suffer from the findings. Reach is their share of the site, from 0 to 1.
	PagesTouched int     `json:"pages_touched"`
	Reach        float64 `json:"reach"`
	Priority     float64 `json:"priority"`
	// Examples are the findings that matter most.
	Examples []Finding `json:"examples"`
}

// Finding is what a check found on a URL.
type Finding struct {
	Check    string     `json:"check"`
	Severity Severity   `json:"severity"`
	URL      weburl.URL `json:"url"`
	Evidence string     `json:"evidence"`
}

// Found returns the checks that found something, by priority.
func (r *Result) Found() []Outcome {
	if end := slices.IndexFunc(r.Checks, func(o Outcome) bool { return o.Status != Found }); end >= 0 {
		return r.Checks[:end]
	}
	return r.Checks
}

// Read returns the stored audit through the crawl's lens, with up to examples findings of each check.
func Read(ctx context.Context, c *analyze.Crawl, examples int) (*Result, error) {
	stored, err := c.File.CheckResults(ctx)
	if err != nil {
		return nil, err
	}
	w, err := newWeigher(ctx, c)
	if err != nil {
		return nil, err
	}
	gathered := map[string]*gathering{}
	for _, check := range Checks() {
		gathered[check.ID] = &gathering{}
	}
	err = c.EachBareFinding(ctx, func(f store.Finding) error {
		shown := f
		if shown.Unchecked = false; c.Lens.Reports(shown) && gathered[f.Check] != nil {
			gathered[f.Check].add(f)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	result := &Result{}
	for _, check := range Checks() {
		var ran store.CheckResult
		if at := slices.IndexFunc(stored, func(r store.CheckResult) bool { return r.Check == check.ID }); at >= 0 {
			ran = stored[at]
		}
		o := newOutcome(c.Setup, check, ran, gathered[check.ID])
		if err := w.weigh(ctx, &o, check, gathered[check.ID], examples); err != nil {
			return nil, err
		}
		result.Add(o.Severity, o.Findings)
		result.Checks = append(result.Checks, o)
	}
	slices.SortStableFunc(result.Checks, func(a, b Outcome) int { return cmp.Compare(b.Priority, a.Priority) })
	result.Health = w.health(result.Checks)
	return result, nil
}

// gathering is the findings of one check, in four bytes each.
type gathering struct {
	ids []page.ID
	// rowless holds those without an ID, by their place in ids.
	rowless map[int]store.Finding
	// unchecked counts the URLs that it could not judge, and why is the reason of the first.
	unchecked int
	why       string
}

func (g *gathering) add(f store.Finding) {
	if f.Unchecked {
		if g.unchecked++; g.unchecked == 1 {
			g.why = f.Evidence
		}
		return
	}
	if f.ID == 0 {
		if g.rowless == nil {
			g.rowless = map[int]store.Finding{}
		}
		g.rowless[len(g.ids)] = f
	}
	g.ids = append(g.ids, f.ID)
}

func newOutcome(s *setup.Setup, check Check, ran store.CheckResult, g *gathering) Outcome {
	o := Outcome{
		Check: check.ID, Severity: check.Severity, Topic: check.Topic, Title: check.Title,
		Findings: len(g.ids), Unchecked: g.unchecked, Note: cmp.Or(ran.Skipped, g.why), Examples: []Finding{},
	}
	switch {
	case slices.ContainsFunc(s.Mutes, func(m setup.Mute) bool { return m.Pattern == nil && m.Names(check.ID) }):
		o.Status, o.Note = Muted, ""
	case o.Findings > 0:
		o.Status = Found
	case o.Note != "":
		o.Status = NotChecked
	case ran.Judged == 0:
		o.Status = NotApplicable
	default:
		o.Status = Passed
	}
	return o
}

// SeverityByCheck returns the severity of each check, by its id.
func SeverityByCheck() map[string]Severity {
	severities := map[string]Severity{}
	for _, check := range Checks() {
		severities[check.ID] = check.Severity
	}
	return severities
}

// EachFinding calls visit with the findings that the crawl's lens shows, by topic, check and URL.
func EachFinding(ctx context.Context, c *analyze.Crawl, visit func(Finding) error) error {
	severities := SeverityByCheck()
	return c.File.EachFinding(ctx, func(f store.Finding) error {
		if !c.Lens.Reports(f) {
			return nil
		}
		return visit(Finding{Check: f.Check, Severity: severities[f.Check], URL: f.URL, Evidence: f.Evidence})
	})
}

// FindingsOn returns the findings that the crawl's lens shows on one URL, the gravest first.
func FindingsOn(ctx context.Context, c *analyze.Crawl, id page.ID) ([]Finding, error) {
	checks, findings := ChecksByID(), []Finding{}
	err := c.File.EachFindingOn(ctx, id, func(f store.Finding) error {
		if c.Lens.Reports(f) {
			findings = append(findings, Finding{Check: f.Check, Severity: checks[f.Check].Severity, URL: f.URL, Evidence: f.Evidence})
		}
		return nil
	})
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Severity.Compare(b.Severity) })
	return findings, err
}
