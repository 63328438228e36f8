package report

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/audit/gate"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Migration says what became of each URL of a list crawl.
type Migration struct {
	Crawl About `json:"crawl"`
	// Outcomes has every outcome, the worst first, and URLs is in their order.
	Outcomes []MigrationOutcome   `json:"outcomes"`
	URLs     excerpt.List[OldURL] `json:"urls"`
	Gate     *gate.Verdict        `json:"gate"`
}

// MigrationOutcome counts the listed URLs that fared alike.
type MigrationOutcome struct {
	Outcome string `json:"outcome"`
	// Severity is empty for one that is no fault.
	Severity audit.Severity `json:"severity"`
	Meaning  string         `json:"meaning"`
	Count    int            `json:"count"`
}

// Sound reports whether URLs with this outcome need no look.
func (o MigrationOutcome) Sound() bool {
	all := migrationOutcomes()
	return o.Outcome == all[movedURL].Outcome || o.Outcome == all[unchangedURL].Outcome
}

// OldURL is a listed URL with the worst outcome that applies to it.
type OldURL struct {
	URL     weburl.URL `json:"url"`
	Outcome string     `json:"outcome"`
	// Final is where it ends, which may be itself, or null if it does not.
	Final       *weburl.URL `json:"final_url"`
	FinalStatus *int        `json:"final_status"`
	Hops        int         `json:"hops"`
	Evidence    string      `json:"evidence"`
}

// outcome is an index into migrationOutcomes.
type outcome uint8

const (
	lostURL outcome = iota
	sentHome
	notIndexable
	movedForNow
	movedInSteps
	movedByPage
	removedURL
	uncheckedURL
	movedURL
	unchangedURL
)

func migrationOutcomes() []MigrationOutcome {
	return []MigrationOutcome{
		lostURL:      {"lost", audit.Error, "ends at an error, or never ends", 0},
		sentHome:     {"home-page", audit.Error, "is sent to the home page, which search engines take for lost", 0},
		notIndexable: {"not-indexable", audit.Error, "is kept out of search by robots.txt, a noindex or a canonical", 0},
		movedForNow:  {"temporary", audit.Warning, "takes a 302, 303 or 307, so the old URL may stay in search", 0},
		movedInSteps: {"chained", audit.Warning, "takes several redirects", 0},
		movedByPage:  {"client-side", audit.Warning, "is sent on by a refresh or a script, not by the server", 0},
		removedURL:   {"removed", audit.Notice, "answers 410, so it is gone on purpose", 0},
		uncheckedURL: {"not-checked", "", "was not followed to its end, or turned the crawler away", 0},
		movedURL:     {"moved", "", "redirects for good to a page that works", 0},
		unchangedURL: {"unchanged", "", "works where it was", 0},
	}
}

// ErrNoList is Migrated's answer to a crawl that followed links.
var ErrNoList = errors.New("this crawl was not made from a list; request the old URLs with crawlgauge crawl --list FILE. " +
	"A crawl of the old site gives that file: crawlgauge export CRAWL pages --where indexable -o old-urls.csv")

// Migrated judges the listed URLs that the lens shows. It lists up to listed of each outcome, or all for 0, and
// decides a gate unless failOn is empty.
func Migrated(ctx context.Context, c *analyze.Crawl, listed int, failOn audit.Severity) (*Migration, error) {
	if len(c.Setup.List) == 0 {
		return nil, ErrNoList
	}
	t, err := readTrails(ctx, c)
	if err != nil {
		return nil, err
	}
	m := &Migration{Crawl: describeWhole(c), Outcomes: migrationOutcomes()}
	byOutcome := make([][]page.ID, len(m.Outcomes))
	for _, id := range t.listed {
		o, _ := t.judge(t.follow(id))
		byOutcome[o] = append(byOutcome[o], id)
	}
	m.URLs = excerpt.List[OldURL]{Total: len(t.listed), Items: []OldURL{}}
	for o, ids := range byOutcome {
		if m.Outcomes[o].Count = len(ids); listed > 0 {
			ids = ids[:min(len(ids), listed)]
		}
		m.URLs.Items = slices.Grow(m.URLs.Items, len(ids))
		for _, id := range ids {
			m.URLs.Items = append(m.URLs.Items, t.describe(id, m.Outcomes[o].Outcome))
		}
	}
	if failOn != "" {
		m.decide(failOn)
	}
	return m, nil
}

func (m *Migration) decide(failOn audit.Severity) {
	g := &gate.Verdict{FailOn: failOn, Outcome: gate.Undecided}
	for _, o := range m.Outcomes {
		if o.Severity != "" && o.Severity.Compare(failOn) <= 0 {
			g.Failing += o.Count
		}
	}
	level := "of severity " + string(failOn)
	if failOn != audit.Error {
		level += " or graver"
	}
	switch unchecked := m.Outcomes[uncheckedURL].Count; {
	case g.Failing > 0:
		g.Outcome, g.Message = gate.Failed, fmt.Sprintf("The gate failed: %s %s.", termtext.Count(g.Failing, "URL"), level)
	case unchecked > 0:
		g.Message = fmt.Sprintf("The gate cannot pass: %s not checked; resume the crawl, or leave them out with --hide.", termtext.Count(unchecked, "URL"))
	case m.URLs.Total == 0:
		g.Message = "The gate cannot pass: --hide or --only leaves no listed URL."
	default:
		g.Outcome, g.Message = gate.Passed, fmt.Sprintf("The gate passed: no URL %s.", level)
	}
	m.Gate = g
}
