package analyze

import (
	"sync"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

const (
	// A crawl's links are turned around in about so many bands, unless a band would have fewer links than leastBand.
	bands     = 5
	leastBand = 1 << 22
)

// sources turns the links around, one band of IDs at a time, reading all links for each. The next band is
// filled while one is in use.
type sources struct {
	edges  []page.Edges
	counts []linkCounts
	// room is how many links a band may have, unless its first URL has more.
	room          int
	current, next *band
	filling       sync.WaitGroup
}

// band begins at the ID first. ends holds where the list of each of its URLs ends in all.
type band struct {
	first page.ID
	ends  []int
	all   []page.ID
}

func (b *band) end() page.ID { return b.first + page.ID(len(b.ends)) }

func newSources(edges []page.Edges, counts []linkCounts, least int) *sources {
	total := 0
	for _, c := range counts {
		total += int(c.referrers)
	}
	s := &sources{edges: edges, counts: counts, room: max(least, total/bands+total/100), current: &band{}, next: &band{}}
	s.fill(s.next, 0)
	return s
}

// of returns the URLs that refer to one, by rising ID. It must be asked by rising ID, and reuses the slice.
func (s *sources) of(id page.ID) []page.ID {
	for id >= s.current.end() {
		s.filling.Wait()
		if s.current, s.next = s.next, s.current; int(s.current.end()) < len(s.counts) {
			s.filling.Go(func() { s.fill(s.next, s.current.end()) })
		}
	}
	end := s.current.ends[id-s.current.first]
	return s.current.all[end-int(s.counts[id].referrers) : end]
}

func (s *sources) close() { s.filling.Wait() }

func (s *sources) fill(b *band, first page.ID) {
	b.first, b.ends = first, b.ends[:0]
	total := 0
	for _, c := range s.counts[first:] {
		if total+int(c.referrers) > s.room && len(b.ends) > 0 {
			break
		}
		b.ends = append(b.ends, total)
		total += int(c.referrers)
	}
	if cap(b.all) < total {
		// With a little to spare, it serves for the later bands too.
		b.all = make([]page.ID, total+total/50)
	}
	latest := make([]page.ID, len(b.ends))
	var edges []page.Edge
	for i, packed := range s.edges {
		source := page.ID(i)
		edges = packed.Unpack(edges)
		for _, e := range edges {
			// The difference wraps around for a target before the band.
			if at := e.Target - first; at < page.ID(len(latest)) && e.Target != source && latest[at] != source {
				latest[at], b.all[b.ends[at]] = source, source
				b.ends[at]++
			}
		}
	}
}
