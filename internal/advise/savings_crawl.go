package advise

import (
	"time"

	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/graph"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// crawlCosts holds what each URL of a crawl cost, by ID.
type crawlCosts struct {
	urls    []crawlCost
	latency botload.Latency
}

type crawlCost struct {
	bytes     int64
	firstByte time.Duration
}

// add takes the rows by rising ID.
func (c *crawlCosts) add(r *store.Row) {
	c.latency.Add(r)
	c.urls = append(c.urls, crawlCost{max(r.Bytes, 0), botload.WorkTime(r)})
}

func (c *crawlCosts) request(id uint32) *botload.Request {
	return &botload.Request{Bytes: c.urls[id].bytes, Duration: c.latency.ServerTime(c.urls[id].firstByte)}
}

// Savings is what the file saves of one full crawl by a robot that obeys it: the URLs that it blocks, and those that
// are no longer found, which count for the last rule on their former path. Bytes are those after decompression.
func (r *Replay) Savings() *Savings {
	was, is := r.fetches(r.before.blocked), make([]bool, len(r.urls))
	for _, id := range r.fetches(r.blocked).Order {
		is[id] = true
	}
	var before botload.Tally
	byLine, lines := map[int]*botload.Tally{}, make([]int32, len(r.urls))
	for _, id := range was.Order {
		if lines[id] = lines[was.Parent[id]]; r.blocked[id] {
			lines[id] = r.lines[id]
		}
		if !r.nodes[id].has(requested) {
			continue
		}
		request := r.costs.request(id)
		if before.Add(request); !is[id] {
			tallyOf(byLine, int(lines[id])).Add(request)
		}
	}
	cost := (&botload.Result{SizedRequests: before.Requests, EstimatedRequests: before.Requests}).CostOf
	s := &Savings{Basis: FromCrawl, Estimated: true, Before: cost(before), Bots: []BotSaving{}, Unsaved: []Unsaved{}}
	s.addRules(byLine, r.file, cost)
	if r.info.Ending != store.Complete {
		s.Notes = append(s.Notes, SimulationNote{"partial-crawl", "The crawl is partial, so these figures cover only the part that it requested."})
	}
	return s
}

// fetches finds all that a crawler requests: pages by any way, and what they load.
func (s *Site) fetches(blocked []bool) *graph.Reach {
	r := graph.NewReach(blocked)
	r.Start(s.starts)
	r.Start(s.listed)
	for links, hints, embeds := 0, 0, 0; links < len(r.Order); {
		links = r.Spread(s.links, links)
		hints = r.Spread(s.hints, hints)
		embeds = r.Spread(s.embeds, embeds)
	}
	return r
}
