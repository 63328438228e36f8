package compare

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// URLs is how the requested URLs differ. Lists have pages first, by level, and those that are not indexable last.
type URLs struct {
	// Added are linked or in a sitemap now and were not. Gone were and no longer are. One that broke has Changed.
	Added   excerpt.List[URL]     `json:"added"`
	Gone    excerpt.List[URL]     `json:"gone"`
	Changed excerpt.List[Changed] `json:"changed"`
	// ChangedFields counts the changed URLs by what changed.
	ChangedFields []FieldCount `json:"changed_fields"`
	// ChangedMinor counts those that are Minor.
	ChangedMinor int `json:"changed_minor"`
	Unchanged    int `json:"unchanged"`
	// NotReached are those of the old crawl that the new one missed, and NewlyReached the reverse.
	NotReached   excerpt.List[URL] `json:"not_reached"`
	NewlyReached excerpt.List[URL] `json:"newly_reached"`
}

// URL is one that only one of the crawls reached.
type URL struct {
	URL  weburl.URL `json:"url"`
	Kind page.Kind  `json:"kind"`
	// Status is what it answered there, or why it failed.
	Status string `json:"status"`
	// Reason says why the other crawl missed it, if it did.
	Reason string `json:"reason,omitempty"`
}

// answer returns the status of a requested URL, why it failed, or else why it was not requested.
func (e *entry) answer() string {
	if e.reason != "" {
		return string(e.reason)
	}
	return strconv.Itoa(int(e.status))
}

// URLs compares the URLs that both lenses show, and lists up to listed of each sort, or all for 0.
// indexability says in a word whether a judged page is indexable.
func (p *Pair) URLs(ctx context.Context, listed int, indexability func(*store.Row) string) (*URLs, error) {
	d := &differ{Pair: p, indexability: indexability}
	changed, err := d.scan(ctx)
	if err != nil {
		return nil, err
	}
	u := &URLs{ChangedFields: countFields(changed)}
	for id := range p.new.urls {
		if e := &p.new.urls[id]; e.reached() && p.old.urls[e.twin].reached() && changed[page.ID(id)] == 0 && p.compares(page.ID(id)) {
			u.Unchanged++
		}
	}
	for id, fields := range changed {
		if d.minor(id, fields) {
			u.ChangedMinor++
		}
	}
	u.Gone, u.NotReached = p.old.alone(listed, func(_, twin page.ID) bool { return changed[twin] != 0 })
	u.Added, u.NewlyReached = p.new.alone(listed, func(id, _ page.ID) bool { return changed[id] != 0 })
	u.Changed, err = d.describe(ctx, changed, listed)
	return u, err
}

// compares reports whether a URL of the new crawl has a twin, and is shown.
func (p *Pair) compares(id page.ID) bool { return p.new.urls[id].twin != 0 && p.new.shows(id) }

// alone lists the URLs that only this crawl reached: those that the other would have found, and the rest.
func (s *side) alone(listed int, changed func(id, twin page.ID) bool) (certain, missed excerpt.List[URL]) {
	var certainIDs, missedIDs []page.ID
	for i := range s.urls {
		switch id, e := page.ID(i), &s.urls[i]; {
		case !e.reached() || s.other.urls[e.twin].reached() || !s.shows(id) || changed(id, e.twin):
		case e.missed:
			missedIDs = append(missedIDs, id)
		default:
			certainIDs = append(certainIDs, id)
		}
	}
	return s.list(certainIDs, listed), s.list(missedIDs, listed)
}

func (s *side) list(ids []page.ID, listed int) excerpt.List[URL] {
	slices.SortFunc(ids, s.order)
	l := excerpt.List[URL]{Total: len(ids), Items: make([]URL, 0, len(first(ids, listed)))}
	for _, id := range first(ids, listed) {
		e := &s.urls[id]
		u := URL{URL: e.url, Kind: e.kind, Status: e.answer()}
		if e.missed {
			u.Reason = s.whyMissed(id)
		}
		l.Items = append(l.Items, u)
	}
	return l
}

// order puts pages first, by level, and variants last.
func (s *side) order(a, b page.ID) int {
	rank := func(e *entry) int {
		switch {
		case e.kind == page.KindExternal:
			return math.MaxInt32
		case e.kind == page.KindResource:
			return math.MaxInt32 - 1
		case e.level < 0:
			return math.MaxInt32 - 2
		default:
			return int(e.level)
		}
	}
	x, y := &s.urls[a], &s.urls[b]
	return cmp.Or(lastIf(s.variant(a), s.variant(b)), cmp.Compare(rank(x), rank(y)), cmp.Compare(x.url, y.url))
}
