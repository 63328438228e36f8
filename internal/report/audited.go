package report

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/audit/gate"
	"github.com/crawlgauge/crawlgauge/internal/compare"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// auditExamples is how many findings of each check an audit picks out.
const auditExamples = 5

// Audited is a crawl's audit in full.
type Audited struct {
	Crawl About `json:"crawl"`
	gate.Audit
	// fresh holds the findings that the baseline lacks. It is nil without one.
	fresh findingSet
}

// findingSet holds findings by their hashes.
type findingSet map[uint64]struct{}

func hashFinding(f audit.Finding) uint64 {
	return xxh3.HashStringSeed(string(f.URL), xxh3.HashStringSeed(f.Evidence, xxh3.HashString(f.Check)))
}

// marked sets a finding against any baseline.
func (a *Audited) marked(found audit.Finding) gate.Finding {
	f := gate.Finding{Finding: found}
	if a.fresh != nil {
		_, isNew := a.fresh[hashFinding(found)]
		f.New = &isNew
	}
	return f
}

// AuditOptions steer Audit. The zero value gives every finding and no verdict.
type AuditOptions struct {
	// Check limits the checks, the findings and the gate to one check.
	Check  string
	FailOn audit.Severity
	// Brief keeps only the first gate.Listed findings of each check that any baseline lacks, and counts the others.
	Brief bool
	// Baseline is open through the crawl's view, or nil.
	Baseline *analyze.Crawl
	MapHosts []setup.HostMap
}

// Audit reads a crawl's audit, with the findings in the order of the checks' priority.
func Audit(ctx context.Context, c *analyze.Crawl, o AuditOptions) (*Audited, error) {
	result, err := ReadAudit(ctx, c, auditExamples)
	if err != nil {
		return nil, err
	}
	result.Checks = slices.DeleteFunc(result.Checks, func(each audit.Outcome) bool { return o.Check != "" && each.Check != o.Check })
	a := &Audited{Crawl: Describe(c.ID, c.Path, c.Info, c.Running), Audit: gate.Audit{Result: result, Findings: []gate.Finding{}, Cautions: []string{}}}
	flaws, err := a.inspect(ctx, c)
	if err == nil && o.Baseline != nil {
		a.fresh, err = a.against(ctx, c, o)
	}
	if err == nil {
		err = a.list(ctx, c, o.Brief)
	}
	if err == nil && o.FailOn != "" {
		a.Decide(o.FailOn, flaws)
	}
	return a, err
}

// list puts each finding straight into its place.
func (a *Audited) list(ctx context.Context, c *analyze.Crawl, brief bool) error {
	type span struct{ next, end int }
	spans, total := map[string]*span{}, 0
	for _, o := range a.Found() {
		room := o.Findings
		if brief {
			room = min(room, gate.Listed)
		}
		spans[o.Check], total = &span{total, total + room}, total+room
	}
	a.Findings, a.Omitted = make([]gate.Finding, total), map[string]int{}
	err := audit.EachFinding(ctx, c, func(found audit.Finding) error {
		switch f, s := a.marked(found), spans[found.Check]; {
		case s == nil, brief && f.Known():
		case s.next == s.end:
			a.Omitted[f.Check]++
		default:
			a.Findings[s.next] = f
			s.next++
		}
		return nil
	})
	a.Findings = slices.DeleteFunc(a.Findings, func(f gate.Finding) bool { return f.Check == "" })
	return err
}

// sight counts the pages whose content counts, the others that were read, and those that turned the crawler away.
type sight struct{ Content, Read, Refused int }

func readSight(ctx context.Context, c *analyze.Crawl) (s sight, err error) {
	err = c.EachRow(ctx, func(r *store.Row) {
		switch {
		case r.Kind != page.KindPage || !c.Lens.Shows(r.ID):
		case analyze.Unverified(r):
			s.Refused++
		case c.IsContent(r):
			s.Content++
		case r.State == page.Fetched && r.Status < http.StatusMultipleChoices:
			s.Read++
		}
	})
	return s, err
}

// inspect says where the crawl saw less than the site, and whether so much less that it can pass no gate.
func (a *Audited) inspect(ctx context.Context, c *analyze.Crawl) (flaws gate.Flaws, err error) {
	seen, err := analyze.Model(ctx, c, sightModel, readSight)
	read, content, refused := seen.Read, seen.Content, seen.Refused
	caution := func(applies bool, format string, args ...any) {
		if applies {
			a.Cautions = append(a.Cautions, fmt.Sprintf(format, args...))
		}
	}
	switch c.Info.Ending {
	case store.Complete, store.MaxPages, store.MaxLevel, store.MaxTime:
	default:
		flaws.CutOff = fmt.Sprintf("the crawl did not finish (%s); crawlgauge resume goes on with it", a.Crawl.Ending)
		if c.Running {
			flaws.CutOff = "the crawl is still running; wait for it to end"
		}
	}
	if read+content == 0 {
		flaws.Empty = "the crawl has no page that could be read; crawlgauge summary says why"
	}
	caution(!c.Complete(), "The crawl is partial (%s), so the pages that it did not reach are not audited.", a.Crawl.Ending)
	caution(read+content == 0, "The crawl has no page that could be read, so next to nothing is audited.")
	remedy := "--ignore noindex or --map-host"
	if c.Setup.Ignore.Robots {
		remedy = "--robots-file in place of --ignore robots, or with " + remedy
	}
	caution(read > 0 && content == 0, "No page is indexable, so no content is audited. On a staging site, crawl with %s.", remedy)
	caution(refused > 0, "%s turned the crawler away and could not be audited.", termtext.Count(refused, "page"))
	return flaws, err
}

// against returns the findings that a baseline lacks.
func (a *Audited) against(ctx context.Context, c *analyze.Crawl, o AuditOptions) (findingSet, error) {
	pair, err := compare.Match(ctx, o.Baseline, c, o.MapHosts)
	if err != nil {
		return nil, err
	}
	fresh := findingSet{}
	changes, err := pair.EachNewFinding(ctx, func(f audit.Finding) { fresh[hashFinding(f)] = struct{}{} })
	if err != nil {
		return nil, err
	}
	settings, err := pair.Differences()
	if err != nil {
		return nil, err
	}
	baseline := Describe(o.Baseline.ID, o.Baseline.Path, o.Baseline.Info, o.Baseline.Running)
	for _, w := range append(deindexedWarning(pair), compareWarnings(baseline, a.Crawl, pair.SameSite(), settings)...) {
		if w.Code != "new-partial" {
			a.Cautions = append(a.Cautions, "Baseline: "+w.Message)
		}
	}
	count := func(l compare.FindingList) int {
		if o.Check != "" {
			return l.ByCheck[o.Check]
		}
		return l.Total
	}
	b := &gate.Baseline{Crawl: baseline.Ref(), NewlyChecked: count(changes.NewlyChecked), Fixed: count(changes.Fixed), NotRechecked: count(changes.NotRechecked)}
	b.New = count(changes.New) + b.NewlyChecked
	b.Known, a.Baseline = -b.New, b
	for _, found := range a.Found() {
		b.Known += found.Findings
	}
	return fresh, nil
}
