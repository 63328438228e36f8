package audit

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// idLists holds a list of URLs for some pages. All versions of a page name the same alternates, so an equal list
// is kept once. The zero value is empty.
type idLists struct {
	// byPage is indexed by ID, and holds numbers of lists, from 1. List n ends in ids at ends[n].
	byPage []uint32
	ends   []int
	ids    []page.ID
	// byHash holds the number of the latest list with each hash.
	byHash map[uint32]uint32
}

func (l *idLists) set(s *site, id page.ID, list []page.ID) {
	if len(list) == 0 {
		return
	}
	if l.byPage == nil {
		l.byPage, l.ends, l.byHash = make([]uint32, len(s.rows)), []int{0}, map[uint32]uint32{}
	}
	const prime = 16777619 // FNV's
	var hash uint32
	for _, id := range list {
		hash = (hash ^ uint32(id)) * prime
	}
	if l.byPage[id] = l.byHash[hash]; !slices.Equal(l.of(id), list) {
		l.ids = append(l.ids, list...)
		l.byPage[id], l.byHash[hash], l.ends = uint32(len(l.ends)), uint32(len(l.ends)), append(l.ends, len(l.ids))
	}
}

func (l *idLists) of(id page.ID) []page.ID {
	if l.byPage == nil || l.byPage[id] == 0 {
		return nil
	}
	return l.ids[l.ends[l.byPage[id]-1]:l.ends[l.byPage[id]]]
}

// has needs sorted lists.
func (l *idLists) has(id, member page.ID) bool {
	_, found := slices.BinarySearch(l.of(id), member)
	return found
}
