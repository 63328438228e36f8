package analyze

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

const (
	// A crawl's links are turned around in about so many bands, unless a band would have fewer links than leastBand.
	bands     = 5
	leastBand = 1 << 22
)

// sources turns the links around. It holds those into one band of IDs at a time, and reads all links for each.
type sources struct {
	edges  []page.Edges
	counts []linkCounts
	// room is how many links a band may have, unless its first URL has more.
	room int
	// The band begins at first. ends holds where the list of each of its URLs ends in all.
	first page.ID
	ends  []int
	all   []page.ID
}

func newSources(edges []page.Edges, counts []linkCounts, least int) *sources {
	total := 0
	for _, c := range counts {
		total += int(c.referrers)
	}
	return &sources{edges: edges, counts: counts, room: max(least, total/bands+total/100)}
}

// of returns the URLs that refer to one, by rising ID. It must be asked by rising ID, and reuses the slice.
func (s *sources) of(id page.ID) []page.ID {
	if int(id-s.first) >= len(s.ends) {
		s.fill(id)
	}
	end := s.ends[id-s.first]
	return s.all[end-int(s.counts[id].referrers) : end]
}

func (s *sources) fill(first page.ID) {
	s.first, s.ends = first, s.ends[:0]
	total := 0
	for _, c := range s.counts[first:] {
		if total+int(c.referrers) > s.room && len(s.ends) > 0 {
			break
		}
		s.ends = append(s.ends, total)
		total += int(c.referrers)
	}
	s.all = slices.Grow(s.all[:0], total)[:total]
	latest := make([]page.ID, len(s.ends))
	var edges []page.Edge
	for i, packed := range s.edges {
		source := page.ID(i)
		edges = packed.Unpack(edges)
		for _, e := range edges {
			// The difference wraps around for a target before the band.
			if at := e.Target - first; at < page.ID(len(latest)) && e.Target != source && latest[at] != source {
				latest[at], s.all[s.ends[at]] = source, source
				s.ends[at]++
			}
		}
	}
}
