package report

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Level counts the pages at one level, as the levels table does.
type Level struct {
	Level     int `json:"level"`
	Pages     int `json:"pages"`
	Fetched   int `json:"fetched"`
	Indexable int `json:"indexable"`
}

// Skip counts the site's URLs that one reason kept from being requested.
type Skip struct {
	Reason page.Reason `json:"reason"`
	Count  int         `json:"count"`
	// Detail is the setting or robots.txt line that decided most of them, and Example one of those.
	Detail  string     `json:"detail"`
	Example weburl.URL `json:"example"`
}

// Trap is a space of URLs without end that a limit cut off.
type Trap struct {
	Pattern  string     `json:"pattern"`
	Detail   string     `json:"detail"`
	FirstURL weburl.URL `json:"first_url"`
	Skipped  int        `json:"skipped"`
}

// The names in Summary.Indexability.
const (
	Indexable     = "indexable"
	Noindex       = "noindex"
	Canonicalized = "canonicalized"
	Redirect      = "redirect"
	Disallowed    = "disallowed"
	Error         = "error"
)

// Indexability says in a word whether a judged page is indexable, or else why not.
func Indexability(r *store.Row) string {
	switch {
	case r.Indexable:
		return Indexable
	case r.Flags.Has(page.Disallowed):
		return Disallowed
	case page.IsRedirect(r.Status), r.Redirect != 0:
		return Redirect
	case r.Status != http.StatusOK, r.State == page.Failed:
		return Error
	case r.Flags.Has(page.Noindex):
		return Noindex
	case r.Flags.Has(page.Canonicalized):
		return Canonicalized
	default:
		return Redirect // an instant refresh that the crawl took for a link
	}
}

// statusName returns the status of a requested URL, or why it failed.
func statusName(r *store.Row) string {
	if r.State == page.Failed {
		return string(r.Reason)
	}
	return strconv.Itoa(r.Status)
}

func requested(r *store.Row) bool { return r.State == page.Fetched || r.State == page.Failed }

type structureCounter struct {
	levels                 map[int]Level
	statuses, indexability map[string]int
	skips                  skipCounter
}

func newStructureCounter() *structureCounter {
	return &structureCounter{levels: map[int]Level{}, statuses: map[string]int{}, indexability: map[string]int{}, skips: skipCounter{}}
}

func (c *structureCounter) add(r *store.Row) {
	if r.Kind != page.KindExternal {
		c.skips.add(r)
	}
	if r.Kind != page.KindPage {
		return
	}
	if requested(r) {
		c.statuses[statusName(r)]++
	}
	if r.Judged {
		c.indexability[Indexability(r)]++
	}
	if r.Level >= 0 {
		level := c.levels[r.Level]
		level.Level = r.Level
		level.Pages++
		if r.State == page.Fetched {
			level.Fetched++
		}
		if r.Indexable {
			level.Indexable++
		}
		c.levels[r.Level] = level
	}
}

func (c *structureCounter) fill(s *Summary) {
	s.Levels = []Level{}
	for _, level := range slices.Sorted(maps.Keys(c.levels)) {
		s.Levels = append(s.Levels, c.levels[level])
	}
	s.Statuses, s.Indexability, s.Skipped = tallies(c.statuses, byName), tallies(c.indexability, byCount), c.skips.result()
}

// skipCounter counts by reason and detail.
type skipCounter map[Skip]Skip

func (c skipCounter) add(r *store.Row) {
	if r.State != page.Skipped {
		return
	}
	key := Skip{Reason: r.Reason, Detail: r.Detail}
	skip := c[key]
	skip.Reason, skip.Detail, skip.Count = r.Reason, r.Detail, skip.Count+1
	if skip.Example == "" || r.URL < skip.Example {
		skip.Example = r.URL
	}
	c[key] = skip
}

func (c skipCounter) result() []Skip {
	largestFirst := func(a, b Skip) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Example, b.Example)) }
	skips := []Skip{}
	for _, skip := range slices.SortedFunc(maps.Values(c), largestFirst) {
		if at := slices.IndexFunc(skips, func(s Skip) bool { return s.Reason == skip.Reason }); at >= 0 {
			skips[at].Count += skip.Count
		} else {
			skips = append(skips, skip)
		}
	}
	slices.SortFunc(skips, largestFirst)
	return skips
}

func traps(ctx context.Context, c *analyze.Crawl, listed int) ([]Trap, error) {
	stored, err := c.File.Traps(ctx)
	if err != nil {
		return nil, err
	}
	found := []Trap{}
	for _, t := range stored {
		if len(found) == listed || !c.Lens.Shows(t.Example) {
			continue
		}
		began, err := c.File.Row(ctx, t.Began)
		if err != nil {
			return nil, err
		}
		found = append(found, Trap{Pattern: t.Label, Detail: t.Detail, FirstURL: began.URL, Skipped: t.Skipped})
	}
	return found, nil
}
