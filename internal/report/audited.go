package report

import (
	"context"
	"fmt"
	"net/http"
	"slices"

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
}

// AuditOptions steer Audit. The zero value gives every finding and no verdict.
type AuditOptions struct {
	// Check limits the checks, the findings and the gate to one check.
	Check  string
	FailOn audit.Severity
	// Baseline is open through the crawl's view, or nil.
	Baseline *analyze.Crawl
	MapHosts []setup.HostMap
}

// Audit reads a crawl's audit, with the findings in the order of the checks' priority.
func Audit(ctx context.Context, c *analyze.Crawl, o AuditOptions) (*Audited, error) {
	result, err := audit.Read(ctx, c, auditExamples)
	if err != nil {
		return nil, err
	}
	result.Checks = slices.DeleteFunc(result.Checks, func(each audit.Outcome) bool { return o.Check != "" && each.Check != o.Check })
	a := &Audited{Describe(c.ID, c.Path, c.Info, c.Running), gate.Audit{Result: result, Findings: []gate.Finding{}, Cautions: []string{}}}
	byCheck := map[string][]gate.Finding{}
	err = audit.EachFinding(ctx, c, func(f audit.Finding) error {
		byCheck[f.Check] = append(byCheck[f.Check], gate.Finding{Finding: f})
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, found := range result.Found() {
		a.Findings = append(a.Findings, byCheck[found.Check]...)
	}
	flaws, err := a.inspect(ctx, c)
	if err == nil && o.Baseline != nil {
		err = a.against(ctx, c, o)
	}
	if err == nil && o.FailOn != "" {
		a.Decide(o.FailOn, flaws)
	}
	return a, err
}

// inspect says where the crawl saw less than the site, and whether so much less that it can pass no gate.
func (a *Audited) inspect(ctx context.Context, c *analyze.Crawl) (flaws gate.Flaws, err error) {
	var read, content, refused int
	err = c.EachRow(ctx, func(r *store.Row) {
		switch {
		case r.Kind != page.KindPage || !c.Lens.Shows(r.ID):
		case analyze.Unverified(r):
			refused++
		case c.IsContent(r):
			content++
		case r.State == page.Fetched && r.Status < http.StatusMultipleChoices:
			read++
		}
	})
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
	caution(read > 0 && content == 0, "No page is indexable, so no content is audited. On a staging site, crawl with --ignore noindex or --map-host.")
	caution(refused > 0, "%s turned the crawler away and could not be audited.", termtext.Count(refused, "page"))
	return flaws, err
}

// against marks the findings that a baseline lacks.
func (a *Audited) against(ctx context.Context, c *analyze.Crawl, o AuditOptions) error {
	pair, err := compare.Match(ctx, o.Baseline, c, o.MapHosts)
	if err != nil {
		return err
	}
	changes, err := pair.Findings(ctx, 0)
	if err != nil {
		return err
	}
	settings, err := pair.Differences()
	if err != nil {
		return err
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
		return l.Count
	}
	b := &gate.Baseline{Crawl: baseline.Ref(), NewlyChecked: count(changes.NewlyChecked), Fixed: count(changes.Fixed), NotRechecked: count(changes.NotRechecked)}
	b.New = count(changes.New) + b.NewlyChecked
	b.Known, a.Baseline = len(a.Findings)-b.New, b
	isNew := map[audit.Finding]bool{}
	for _, f := range slices.Concat(changes.New.Listed, changes.NewlyChecked.Listed) {
		isNew[f.Finding] = true
	}
	for i, f := range a.Findings {
		a.Findings[i].New = new(isNew[f.Finding])
	}
	return nil
}
