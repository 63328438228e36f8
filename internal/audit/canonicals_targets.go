package audit

import (
	"fmt"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// targetFault is the worst that can be said of the URL that a canonical names. Each has one, so that it is reported once.
type targetFault uint8

const (
	targetSound targetFault = iota
	targetLoops
	targetBroken
	targetPlain
	targetBlocked
	targetRedirects
	targetNoindex
	targetPassesOn
)

func (s *site) noindexBesideCanonical(row *urlRow) bool {
	return s.heedsNoindex(row) && row.Flags.Has(page.Canonicalized) && !s.Setup.Ignore.Canonical
}

// canonicalTarget returns the other URL that a page names as its canonical, or nil.
func (s *site) canonicalTarget(row *urlRow) *urlRow {
	if !row.Flags.Has(page.Canonicalized) || !s.offeredToSearch(row) {
		return nil
	}
	return s.find(row.Canonical)
}

// findCanonicalLoops maps each page in a loop of canonicals to the one page that the loop is reported on.
func (s *site) findCanonicalLoops() map[page.ID]*urlRow {
	loops, metFrom := map[page.ID]*urlRow{}, make([]page.ID, len(s.rows))
	for _, start := range s.rows[1:] {
		row := start
		for ; row != nil && metFrom[row.ID] == 0; row = s.canonicalTarget(row) {
			metFrom[row.ID] = start.ID
		}
		if row == nil || metFrom[row.ID] != start.ID {
			continue
		}
		members, first := []*urlRow{row}, row
		for next := s.canonicalTarget(row); next != row; next = s.canonicalTarget(next) {
			if members = append(members, next); next.URL < first.URL {
				first = next
			}
		}
		for _, member := range members {
			loops[member.ID] = first
		}
	}
	return loops
}

// faultOfTarget returns the fault, and how evidence continues after the target's URL.
func (s *site) faultOfTarget(row, target *urlRow) (targetFault, string) {
	switch arrival := s.ruleOnArrival(target); {
	case s.canonicalLoops[row.ID] != nil && target.Canonical == row.URL:
		return targetLoops, ", whose canonical is this page"
	case s.canonicalLoops[row.ID] != nil:
		return targetLoops, fmt.Sprintf(", whose canonical is %s, and so on back to this page", target.Canonical)
	case arrival.text != "" && !arrival.unknown:
		return targetBroken, ", which " + arrival.text
	case row.URL.Scheme() == "https" && target.URL.Scheme() == "http":
		return targetPlain, ""
	case target.Flags.Has(page.Disallowed) && target.Kind != page.KindExternal:
		return targetBlocked, ", which is disallowed by " + s.disallowingLine(target)
	case target.Redirect != 0:
		return targetRedirects, ": " + s.redirectTrail(target)
	case s.heedsNoindex(target):
		return targetNoindex, ", which says noindex"
	case target.Flags.Has(page.Canonicalized):
		return targetPassesOn, ", whose canonical is " + string(target.Canonical)
	default:
		return targetSound, ""
	}
}

// whyUnread says why the crawl cannot know what a URL says about itself, as the predicate of a sentence, or is empty.
func whyUnread(target *urlRow) string {
	switch {
	case !requested(target), target.unverified:
		return answerOf(target)
	case target.Kind != page.KindPage && target.Status == http.StatusOK:
		return "is not a page of this site, so its content was not read"
	default:
		return ""
	}
}

// doubtAbout says why a fault cannot be ruled out for a target, or is empty.
func (s *site) doubtAbout(fault targetFault, target *urlRow) string {
	switch {
	case fault == targetBroken:
		return s.ruleOnArrival(target).text
	case fault == targetPlain, fault == targetBlocked && target.Kind != page.KindExternal:
		return ""
	case fault == targetBlocked:
		return "is on another site, whose rules for search engines were not read"
	case fault == targetRedirects && target.Status == http.StatusOK:
		return ""
	default:
		return whyUnread(target)
	}
}

// onCanonicalTarget makes the logic of the check for one fault.
func onCanonicalTarget(wanted targetFault) func(*run) {
	return func(r *run) {
		onRow(func(row *urlRow) bool { return row.Canonical != "" && r.offeredToSearch(row) }, func(r *run, row *urlRow) {
			target := r.canonicalTarget(row)
			if target == nil {
				return
			}
			if fault, text := r.faultOfTarget(row, target); fault != wanted {
				if doubt := r.doubtAbout(wanted, target); doubt != "" {
					r.unchecked(row, "the canonical %s %s", target.URL, doubt)
				}
			} else if fault != targetLoops || r.canonicalLoops[row.ID] == row {
				r.report(row, "canonical is %s%s", target.URL, text)
			}
		})(r)
	}
}

// canonicalized lists the canonicals to other URLs that no other check objects to.
func canonicalized(r *run) {
	toFirst := r.gatherCanonicalsToFirst()
	r.atEnd(func() {
		folded := toFirst()
		for _, rows := range r.canonicalsToStart {
			for _, row := range rows {
				folded[row.ID] = true
			}
		}
		onRow(r.offeredToSearch, func(r *run, row *urlRow) {
			if target := r.canonicalTarget(row); target != nil && !folded[row.ID] {
				if fault, _ := r.faultOfTarget(row, target); fault == targetSound {
					r.report(row, "canonical is %s", target.URL)
				}
			}
		})(r)
	})
}

// canonicalUnlinked passes over a copy that only a sitemap names: the site does not link to that either.
func canonicalUnlinked(r *run) {
	if !r.needsWholeSite() {
		return
	}
	copies := map[*urlRow]*rowTally{}
	for _, row := range r.rows[1:] {
		if target := r.canonicalTarget(row); target != nil && target.Kind == page.KindPage && !row.onlyListed {
			tallyRow(copies, target, row)
		}
	}
	for target, named := range copies {
		r.judge()
		if fault, _ := r.faultOfTarget(named.first, target); fault != targetSound || !lacksLinks(target) {
			continue
		}
		if why := whyUnread(target); why != "" {
			r.unchecked(target, "%s %s", target.URL, why)
		} else {
			r.report(target, "no link leads here, yet it is the canonical of %s%s", named.first.URL, andOthers(named.count-1))
		}
	}
}

// lacksLinks reports whether no <a> leads to a URL, not even through a redirect.
func lacksLinks(row *urlRow) bool { return row.Inlinks == 0 && row.Level < 0 }
