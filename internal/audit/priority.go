package audit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
)

// weights returns a severity's part in the priority, and the share of health that it costs at full reach.
// With them a warning must touch about a seventh of the site to outrank an error on one page, and a notice
// never does.
func weights(s Severity) (priority, cost float64) {
	switch s {
	case Error:
		return 10, 0.3
	case Warning:
		return 4, 0.1
	default:
		return 1, 0
	}
}

// leastReach is the part of its weight that any finding has, however few pages it touches.
const leastReach = 0.2

// weigher measures how much of a site findings touch. The site is the pages shown whose content counts.
type weigher struct {
	crawl *analyze.Crawl
	// pages is indexed by ID.
	pages []weighed
	count int
	score float64
	// stamp marks the pages counted for the current check.
	stamp uint32
}

type weighed struct {
	score     float32
	referrers int32
	stamp     uint32
	// leads says that it only leads on, as a redirect or a stylesheet does.
	content, leads bool
}

func newWeigher(ctx context.Context, c *analyze.Crawl) (*weigher, error) {
	w := &weigher{crawl: c, pages: make([]weighed, 1, c.URLs+1)}
	err := c.EachRow(ctx, func(row *store.Row) {
		p := weighed{score: float32(max(row.Score, 0)), referrers: int32(row.Referrers), content: c.IsContent(row) && c.Lens.Shows(row.ID)}
		p.leads = row.Redirect != 0 || row.Kind == page.KindResource
		if w.pages = append(w.pages, p); p.content {
			w.count++
			w.score += float64(p.score)
		}
	})
	return w, err
}

// weigh fills in the reach, priority and examples of a check's outcome.
func (w *weigher) weigh(ctx context.Context, o *Outcome, check Check, findings *gathering, examples int) error {
	if len(findings.ids) == 0 {
		return nil
	}
	score, err := w.touch(ctx, o, check, findings)
	if err != nil {
		return err
	}
	o.Reach = float64(o.PagesTouched) / float64(max(w.count, o.PagesTouched, 1))
	if w.score > 0 {
		o.Reach = (o.Reach + min(score/w.score, 1)) / 2
	}
	weight, _ := weights(check.Severity)
	o.Priority = math.Round(100*weight*(leastReach+(1-leastReach)*math.Sqrt(o.Reach))) / 100
	o.Reach = math.Round(o.Reach*1e6) / 1e6

	return w.giveExamples(ctx, o, check, findings, examples)
}

// giveExamples lists the findings on the pages that matter most.
func (w *weigher) giveExamples(ctx context.Context, o *Outcome, check Check, findings *gathering, examples int) error {
	weightier := func(a, b int) int {
		x, y := w.pages[findings.ids[a]], w.pages[findings.ids[b]]
		if check.Touches == TouchesSources {
			x.score = y.score
		}
		return cmp.Or(cmp.Compare(y.score, x.score), cmp.Compare(y.referrers, x.referrers), a-b)
	}
	var first []int
	for at := range findings.ids {
		if len(first) < examples || examples > 0 && weightier(at, first[examples-1]) < 0 {
			place, _ := slices.BinarySearchFunc(first, at, weightier)
			first = slices.Insert(first, place, at)[:min(len(first)+1, examples)]
		}
	}
	for _, at := range first {
		f, rowless := findings.rowless[at]
		if !rowless {
			err := w.crawl.File.EachFindingOn(ctx, findings.ids[at], func(whole store.Finding) error {
				if whole.Check == check.ID {
					f = whole
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
		o.Examples = append(o.Examples, Finding{Check: f.Check, Severity: check.Severity, URL: f.URL, Evidence: f.Evidence})
	}
	return nil
}

// touch counts the pages that findings touch, and returns their link score. A finding that touches none
// of the site's pages counts as one page, so that no error is free.
func (w *weigher) touch(ctx context.Context, o *Outcome, check Check, findings *gathering) (score float64, err error) {
	if check.Touches == TouchesSite || check.Probes && len(findings.rowless) > 0 {
		o.PagesTouched = max(w.count, 1)
		return w.score, nil
	}
	w.stamp++
	ids := findings.ids
	mark := func(id page.ID) (leadsOn bool) {
		p := &w.pages[id]
		if p.stamp == w.stamp {
			return false
		}
		if p.stamp = w.stamp; p.content || check.Touches == TouchesItself {
			o.PagesTouched++
			score += float64(p.score)
		}
		return p.leads
	}
	for hops := 0; check.Touches == TouchesSources && len(ids) > 0 && hops <= walk.MaxHops && err == nil; hops++ {
		targets := ids
		ids = nil
		err = w.crawl.File.EachSource(ctx, targets, func(source page.ID) {
			if mark(source) {
				ids = append(ids, source)
			}
		})
	}
	for _, id := range ids {
		mark(id)
	}
	o.PagesTouched = max(o.PagesTouched, 1)
	return score, err
}

// health starts at 100, and each check that found something takes its share of what is left.
func (w *weigher) health(outcomes []Outcome) *int {
	if w.count == 0 && !slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.Severity == Error && o.Findings > 0 }) {
		return nil
	}
	left := 100.0
	for _, o := range outcomes {
		_, cost := weights(o.Severity)
		left *= 1 - cost*math.Sqrt(o.Reach)
	}
	return new(int(left))
}

// Spreads tells a lens which findings concern a group that their URL is not in.
func Spreads() map[string]store.Spread {
	spreads := map[string]store.Spread{}
	for _, c := range Checks() {
		spreads[c.ID] = map[Touch]store.Spread{TouchesSources: store.ToSources, TouchesSite: store.ToAll}[c.Touches]
	}
	return spreads
}
