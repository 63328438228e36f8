package audit

import (
	"cmp"
	"context"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// survey holds what is learnt from all pages together, once for all checks. Its slices are indexed by ID.
type survey struct {
	*site
	// authored holds the pages whose content counts and is in their HTML. In the end they are sorted by prominence.
	authored []*store.Row
	kin      *kinship
	// copies holds the sets of pages with the same main text, and alike is kin.families with each of those joined.
	copies    [][]*store.Row
	alike     pageSets
	inlinks   *inlinkTally
	fragments *fragmentIndex
}

func newSurvey(s *site) *survey {
	return &survey{site: s, kin: newKinship(s), inlinks: newInlinkTally(s), fragments: newFragmentIndex(s)}
}

func (s *survey) see(d *document) {
	if !d.HTML {
		return
	}
	if d.content && !d.shell {
		s.authored = append(s.authored, d.Row)
	}
	s.kin.see(d)
	s.inlinks.see(d)
	s.fragments.see(d)
}

func (s *survey) finish(ctx context.Context) error {
	slices.SortFunc(s.authored, byProminence)
	s.kin.joinNumbered(s.authored)
	s.alike = slices.Clone(s.kin.families)
	s.copies = sharing(s.authored, s.copyKey)
	for _, set := range s.copies {
		for _, row := range set[1:] {
			if s.saysEnough(row) {
				s.alike.join(set[0].ID, row.ID)
			}
		}
	}
	return s.fragments.finish(ctx)
}

// onSurvey makes the logic of a check that needs the whole survey. It is not called without any response.
func onSurvey(judge func(*run, *survey)) func(*run) {
	return func(r *run) {
		var s *survey
		r.eachPage(func(d *document) { s = d.survey })
		r.atEnd(func() {
			if s != nil {
				judge(r, s)
			}
		})
	}
}

// byProminence puts the page nearest the entry page first. Unlike IDs, this order is the same in every crawl.
func byProminence(a, b *store.Row) int {
	if a.Level != b.Level {
		return cmp.Compare(uint(a.Level), uint(b.Level))
	}
	return cmp.Or(cmp.Compare(len(a.URL), len(b.URL)), cmp.Compare(a.URL, b.URL))
}

// sharing returns the sets of two or more rows with the same key, in their order. A zero key is shared with none.
func sharing[K comparable](rows []*store.Row, key func(*store.Row) K) (sets [][]*store.Row) {
	type place struct{ first, set int32 }
	var none K
	places := map[K]place{}
	for i, row := range rows {
		k := key(row)
		if k == none {
			continue
		}
		switch p, seen := places[k]; {
		case !seen:
			places[k] = place{first: int32(i), set: -1}
		case p.set < 0:
			places[k] = place{set: int32(len(sets))}
			sets = append(sets, []*store.Row{rows[p.first], row})
		default:
			sets[p.set] = append(sets[p.set], row)
		}
	}
	return sets
}

// pageSets divides pages into sets. Each ID leads to another of its set, or to 0 if it names the set.
type pageSets []page.ID

func (s pageSets) of(id page.ID) page.ID {
	for s[id] != 0 {
		if above := s[s[id]]; above != 0 {
			s[id] = above
		}
		id = s[id]
	}
	return id
}

func (s pageSets) join(a, b page.ID) {
	if a, b = s.of(a), s.of(b); a != b {
		s[max(a, b)] = min(a, b)
	}
}
