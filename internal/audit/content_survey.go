package audit

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// survey holds what is learnt from all pages together, once for all checks. Its slices are indexed by ID.
type survey struct {
	*site
	// authored holds the pages whose content counts and is in their HTML, by prominence.
	authored   []*urlRow
	isAuthored []bool
	kin        *kinship
	// copies holds the sets of pages with the same main text, and alike is kin.families with each of those joined.
	copies [][]*urlRow
	alike  pageSets
	// copied marks the pages that content-duplicate reports, and laterCopy those but the first of each set.
	copied, laterCopy []bool
	inlinks           *inlinkTally
	// responses says that there is any.
	responses bool
}

func newSurvey(s *site) *survey {
	n := len(s.rows)
	return &survey{site: s, kin: newKinship(s), inlinks: newInlinkTally(s), isAuthored: make([]bool, n), copied: make([]bool, n), laterCopy: make([]bool, n)}
}

func (s *survey) see(d *document) {
	if s.responses = true; d.HTML {
		s.isAuthored[d.ID] = d.content && !d.shell
		s.kin.see(d)
		s.inlinks.see(d)
	}
}

func (s *survey) finish() {
	s.authored = slices.DeleteFunc(slices.Clone(s.rows[1:]), func(row *urlRow) bool { return !s.isAuthored[row.ID] })
	slices.SortFunc(s.authored, byProminence)
	s.kin.joinNumbered(s.authored)
	s.kin.alternates, s.alike = idLists{}, slices.Clone(s.kin.families)
	s.copies = sharing(s.authored, s.keysOfAuthored(s.copyKey))
	for _, set := range s.copies {
		reported := strangerIn(set, s.kin.families) != nil
		s.copied[set[0].ID] = reported
		for _, row := range set[1:] {
			if s.copied[row.ID], s.laterCopy[row.ID] = reported, reported; s.saysEnough(row) {
				s.alike.join(set[0].ID, row.ID)
			}
		}
	}
}

// keysOfAuthored works out a key for each authored page in the order in which their texts are quick to read.
func (s *survey) keysOfAuthored(key func(*urlRow) uint64) func(*urlRow) uint64 {
	keys := make([]uint64, len(s.rows))
	for id, is := range s.isAuthored {
		if is {
			keys[id] = key(s.rows[id])
		}
	}
	return func(row *urlRow) uint64 { return keys[row.ID] }
}

// onSurvey makes the logic of a check that needs the whole survey. It is not called without any response.
func onSurvey(judge func(*run, *survey)) func(*run) {
	return func(r *run) {
		r.atEnd(func() {
			if r.survey.responses {
				judge(r, r.survey)
			}
		})
	}
}

// sharing returns the sets of two or more rows with the same key, in their order. A zero key is shared with none.
func sharing[K comparable](rows []*urlRow, key func(*urlRow) K) (sets [][]*urlRow) {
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
			sets = append(sets, []*urlRow{rows[p.first], row})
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
