package compare

import (
	"cmp"
	"context"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// Findings is how the audits differ. Lists have the gravest first.
type Findings struct {
	New       FindingList `json:"new"`
	Fixed     FindingList `json:"fixed"`
	Unchanged int         `json:"unchanged"`
	// NotRechecked are those of the old crawl that the new one could not have found, and NewlyChecked the reverse.
	NotRechecked FindingList `json:"not_rechecked"`
	NewlyChecked FindingList `json:"newly_checked"`
}

// FindingList is a list of findings, counted by severity.
type FindingList struct {
	excerpt.List[Finding]
	audit.Counts
	// ByCheck counts them by the check's id.
	ByCheck map[string]int `json:"-"`
	// Ranks has a number for each listed finding. Those below n are what a list of n holds.
	Ranks []int `json:"-"`
}

// Finding is one that only one of the crawls has.
type Finding struct {
	audit.Finding
	// Reason says why the other crawl could not have found it, if so.
	Reason string `json:"reason,omitempty"`
}

// identity is the same for a finding in both crawls: a hash of its check and its URL's key.
type identity uint64

// audited is a side with its audit.
type audited struct {
	*side
	isOld  bool
	checks map[string]audit.Check
	// ran holds the checks that could run, and rejudged those whose thresholds differ.
	ran, rejudged map[string]bool
	// found is true for each finding, and false where a check could not judge a URL.
	found map[identity]bool
	// brokenUp holds the sets of duplicates of which the other crawl missed a page.
	brokenUp map[cluster]bool
}

type cluster struct {
	check string
	first page.ID
}

func (s *side) identify(f store.Finding) identity {
	key := s.key(f.ID)
	if f.ID == 0 {
		// The URL that is probed for being missing ends in a hash of its host.
		key, _, _ = strings.Cut(s.hosts.fold(f.URL), "crawlgauge-probe-")
	}
	return identity(xxh3.HashStringSeed(key, xxh3.HashString(f.Check)))
}

func (s *side) readAudit(ctx context.Context) (*audited, error) {
	a := &audited{side: s, checks: audit.ChecksByID(), ran: map[string]bool{}, found: map[identity]bool{}, brokenUp: map[cluster]bool{}}
	results, err := s.File.CheckResults(ctx)
	if err != nil {
		return nil, err
	}
	for _, r := range results {
		a.ran[r.Check] = r.Skipped == ""
	}
	return a, s.File.ScanFindings(ctx, s.urlOf, func(f store.Finding) {
		a.found[s.identify(f)] = !f.Unchecked
		if f.Cluster != 0 && s.urls[f.ID].missed {
			a.brokenUp[cluster{f.Check, f.Cluster}] = true
		}
	})
}

// Findings compares the findings that the lenses show, and lists up to listed of each sort, or all for 0.
// The new crawl's mutes and output filter apply to the old one too.
func (p *Pair) Findings(ctx context.Context, listed int) (*Findings, error) {
	return p.findings(ctx, listed, func(audit.Finding) {})
}

// EachNewFinding is Findings that lists next to nothing, but visits all that are new or newly checked.
func (p *Pair) EachNewFinding(ctx context.Context, visit func(audit.Finding)) (*Findings, error) {
	return p.findings(ctx, 1, visit)
}

func (p *Pair) findings(ctx context.Context, listed int, visitNew func(audit.Finding)) (*Findings, error) {
	older, err := p.old.readAudit(ctx)
	if err != nil {
		return nil, err
	}
	newer, err := p.new.readAudit(ctx)
	if err != nil {
		return nil, err
	}
	if err := older.findDroppedSources(ctx); err != nil {
		return nil, err
	}
	older.isOld, older.rejudged, newer.rejudged = true, p.rejudged, p.rejudged
	var f Findings
	if f.New, f.NewlyChecked, f.Unchanged, err = newer.without(ctx, older, listed, visitNew, p.new.Lens.Reports); err != nil {
		return nil, err
	}
	f.Fixed, f.NotRechecked, _, err = older.without(ctx, newer, listed, func(audit.Finding) {}, func(f store.Finding) bool {
		now := cmp.Or(p.new.urls[p.old.urls[f.ID].twin].url, f.URL)
		return p.old.Lens.Reports(f) && p.old.shows(f.ID) && (p.new.Lens.Mutes == nil || !p.new.Lens.Mutes(f.Check, now))
	})
	return &f, err
}

// without sorts the shown findings that the other crawl lacks into those that it would have found and the
// rest. It visits both sorts, and counts those that both crawls have.
func (a *audited) without(ctx context.Context, other *audited, listed int, visit func(audit.Finding), shown func(store.Finding) bool) (certain, unsure FindingList, shared int, err error) {
	sure, doubted := newCollector(listed), newCollector(listed)
	err = a.File.ScanFindings(ctx, a.urlOf, func(f store.Finding) {
		switch {
		case !shown(f):
		case other.found[a.identify(f)]:
			shared++
		default:
			found := Finding{audit.Finding{Check: f.Check, Severity: a.checks[f.Check].Severity, URL: f.URL, Evidence: f.Evidence}, a.doubt(f, other)}
			if found.Reason == "" && a.isOld && a.outOfSight(f) {
				found.Reason = noLongerIndexable
			}
			if visit(found.Finding); found.Reason == "" {
				sure.add(found, a.variant(f.ID))
			} else {
				doubted.add(found, a.variant(f.ID))
			}
		}
	})
	return sure.result(), doubted.result(), shared, err
}
