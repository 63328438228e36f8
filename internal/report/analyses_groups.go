package report

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// GroupBreakdown sums up the pages of one URL group.
type GroupBreakdown struct {
	Name      string        `json:"name"`
	Pages     int           `json:"pages"`
	Indexable int           `json:"indexable"`
	Statuses  StatusClasses `json:"statuses"`
	Levels    []Level       `json:"levels"`
	// MeanLevel, Load and MeanLinkScore are null when no page of the group has one.
	MeanLevel     *float64     `json:"mean_level"`
	Load          *Percentiles `json:"load"`
	MeanLinkScore *float64     `json:"mean_link_score"`
	// InternalLinks and ExternalLinks count the <a> links on its pages.
	InternalLinks int `json:"internal_links"`
	ExternalLinks int `json:"external_links"`
	// Findings are those whose URL is one of its pages.
	Findings audit.Counts `json:"findings"`
}

// StatusClasses counts pages by the class of their answer.
type StatusClasses struct {
	Success      int `json:"status_2xx"`
	Redirect     int `json:"status_3xx"`
	ClientError  int `json:"status_4xx"`
	ServerError  int `json:"status_5xx"`
	Failed       int `json:"failed"`
	NotRequested int `json:"not_requested"`
}

func (s *StatusClasses) add(r *store.Row) {
	switch class := r.Status / 100; {
	case !requested(r):
		s.NotRequested++
	case r.State == page.Failed:
		s.Failed++
	case class <= 2:
		s.Success++
	case class == 3:
		s.Redirect++
	case class == 4:
		s.ClientError++
	default:
		s.ServerError++
	}
}

type runningMean struct {
	sum   float64
	count int
}

// add passes over a negative value, which stands for none.
func (m *runningMean) add(value float64) {
	if value >= 0 {
		m.sum, m.count = m.sum+value, m.count+1
	}
}

func (m *runningMean) result() *float64 {
	if m.count == 0 {
		return nil
	}
	return new(math.Round(m.sum/float64(m.count)*10) / 10)
}

type groupTotals struct {
	GroupBreakdown
	levels       map[int]Level
	loads        []time.Duration
	level, score runningMean
}

// groupCounter counts the pages of all groups, chooses the largest, and then adds up those.
type groupCounter struct {
	sizes   map[string]int
	largest excerpt.List[Tally]
	byName  map[string]*groupTotals
	// byPage is indexed by ID, and nil for what is in no chosen group.
	byPage []*groupTotals
}

func newGroupCounter() *groupCounter {
	return &groupCounter{sizes: map[string]int{}, byName: map[string]*groupTotals{}}
}

func (c *groupCounter) count(_ *store.Row, name string) { c.sizes[name]++ }

func (c *groupCounter) choose(listed int) {
	largest := newExcerpter(listed, byCount)
	for name, pages := range c.sizes {
		largest.add(Tally{name, pages})
	}
	c.sizes, c.largest = nil, largest.result()
	for _, t := range c.largest.Items {
		c.byName[t.Name] = &groupTotals{GroupBreakdown: GroupBreakdown{Name: t.Name}, levels: map[int]Level{}}
	}
}

// add takes pages by rising ID.
func (c *groupCounter) add(r *store.Row, name string) {
	g := c.byName[name]
	if g == nil {
		return
	}
	c.byPage = append(append(c.byPage, make([]*groupTotals, int(r.ID)-len(c.byPage))...), g)
	g.Pages++
	g.Indexable += oneIf(r.Indexable)
	g.Statuses.add(r)
	g.InternalLinks += max(r.OutlinksInternal, 0)
	g.ExternalLinks += max(r.OutlinksExternal, 0)
	g.level.add(float64(r.Level))
	g.score.add(r.Score)
	if r.HTML && r.Load >= 0 {
		g.loads = append(g.loads, r.Load)
	}
	if l := g.levels[r.Level]; r.Level >= 0 {
		g.levels[r.Level] = Level{r.Level, l.Pages + 1, l.Fetched + oneIf(r.State == page.Fetched), l.Indexable + oneIf(r.Indexable)}
	}
}

func countFindings(ctx context.Context, crawl *analyze.Crawl, counters ...*groupCounter) error {
	severities := audit.SeverityByCheck()
	return crawl.EachBareFinding(ctx, func(f store.Finding) error {
		for _, c := range counters {
			if int(f.ID) < len(c.byPage) && c.byPage[f.ID] != nil && crawl.Lens.Reports(f) {
				c.byPage[f.ID].Findings.Add(severities[f.Check], 1)
			}
		}
		return nil
	})
}

func (c *groupCounter) result() excerpt.List[GroupBreakdown] {
	groups := excerpt.List[GroupBreakdown]{Total: c.largest.Total, Items: []GroupBreakdown{}}
	for _, t := range c.largest.Items {
		g := c.byName[t.Name]
		g.MeanLevel, g.MeanLinkScore, g.Levels = g.level.result(), g.score.result(), []Level{}
		for _, level := range slices.Sorted(maps.Keys(g.levels)) {
			g.Levels = append(g.Levels, g.levels[level])
		}
		if len(g.loads) > 0 {
			g.Load = new(percentiles(g.loads))
		}
		groups.Items = append(groups.Items, g.GroupBreakdown)
	}
	return groups
}
