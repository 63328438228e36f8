package audit

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func paginationChecks() []Check {
	return []Check{
		{
			ID: "pagination-broken", Severity: Warning, Title: "Next or previous page does not work",
			Why:   "The page's rel=\"next\" or rel=\"prev\" names a URL that gives an error, so robots that follow the series stop there.",
			Fix:   "Correct the URL in the template. The first page of a series needs no rel=\"prev\", and the last no rel=\"next\".",
			logic: paginationBroken,
		},
		{
			ID: "pagination-canonical-to-first", Severity: Warning, Title: "Later page of a list names the first as its canonical", AcrossPages: true,
			Why:   "Page 2 is not a copy of page 1. Search engines that believe the canonical skip it, and may miss the products or articles that only it links to.",
			Fix:   "Give each page of the list a canonical with its own address, page number included.",
			logic: paginationCanonicalToFirst,
		},
		{
			ID: "pagination-unlinked", Severity: Warning, Title: "Next page of a list has no ordinary link", AcrossPages: true,
			Why:   "Only rel=\"next\" names this page. Google no longer uses that, and neither scrolls nor presses “load more”, so it may never find the rest of the list.",
			Fix:   "Add an ordinary <a href> link from each page of the list to the next. A script can still turn it into a button or endless scrolling.",
			logic: paginationUnlinked,
		},
	}
}

func isNextLink(l *page.Link) bool {
	return l.Type == page.LinkPagination && strings.Contains(l.Rel, "next")
}

// paginationBroken reports each broken URL once, on the most prominent page that names it. One that an <a> leads
// to as well is left to the checks on responses and redirects.
func paginationBroken(r *run) {
	naming, rels := map[*urlRow]*rowTally{}, map[page.ID]string{}
	r.eachPage(func(d *document) {
		paginated := false
		for i := range d.links {
			l := &d.links[i]
			if l.Type != page.LinkPagination || !servesPage(d.urlRow) {
				continue
			}
			paginated = true
			target := r.rows[l.Target]
			switch as := r.ruleOnArrival(target); {
			case as.unknown:
				r.unchecked(d.urlRow, "rel=%s names %s, which %s", l.Rel, target.URL, as.text)
			case as.text != "" && target.Inlinks == 0:
				if tallyRow(naming, target, d.urlRow); naming[target].first == d.urlRow {
					rels[target.ID] = strings.Clone(l.Rel)
				}
			}
		}
		if paginated {
			r.judge()
		}
	})
	r.atEnd(func() {
		for _, target := range slices.SortedFunc(maps.Keys(naming), byProminence) {
			text := fmt.Sprintf("rel=%s names %s, which %s", rels[target.ID], target.URL, r.ruleOnArrival(target).text)
			if others := naming[target].count - 1; others > 0 {
				text += "; it is named " + termtext.Count(others, "more time")
			}
			r.report(naming[target].first, "%s", text)
		}
	})
}

func paginationCanonicalToFirst(r *run) {
	toFirst := r.gatherCanonicalsToFirst()
	r.atEnd(func() {
		folded := toFirst()
		onRow(func(row *urlRow) bool { return row.Canonical != "" && r.offeredToSearch(row) }, func(r *run, row *urlRow) {
			if folded[row.ID] {
				r.report(row, "canonical is %s, the first page of its list, whose content differs", row.Canonical)
			}
		})(r)
	})
}

// gatherCanonicalsToFirst finds the later pages of lists whose canonical is the first page, by the number in their
// URL or by following rel=next from that page. The result is for atEnd.
func (r *run) gatherCanonicalsToFirst() func() map[page.ID]bool {
	next, hasPrevious := map[page.ID]page.ID{}, map[page.ID]bool{}
	if slices.ContainsFunc(r.rows[1:], func(row *urlRow) bool { return r.canonicalTarget(row) != nil }) {
		r.eachPage(func(d *document) {
			for i := range d.links {
				if l := &d.links[i]; isNextLink(l) {
					next[d.ID] = l.Target
				} else if l.Type == page.LinkPagination {
					hasPrevious[d.ID] = true
				}
			}
		})
	}
	return func() map[page.ID]bool {
		folded := map[page.ID]bool{}
		// A number beyond the end of a list often shows the first page again, and is then a true copy.
		hides := func(row, first *urlRow) bool {
			return first != nil && r.canonicalTarget(row) == first && first.HTML && row.TextHash != first.TextHash
		}
		for first, id := range next {
			for ; id != 0 && !hasPrevious[first] && !folded[id] && hides(r.rows[id], r.rows[first]); id = next[id] {
				folded[id] = true
			}
		}
		for _, row := range r.rows[1:] {
			if first := r.canonicalTarget(row); hides(row, first) && isLaterPageOf(row.URL, first.URL) {
				folded[row.ID] = true
			}
		}
		return folded
	}
}

// pageMark matches a page number, in a parameter or at the end of the path.
var pageMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)([?&])(?:p|pg|page|paged|page_?(?:no|num|number))=([1-9]\d*)(?:&|$)|/page[/-]([1-9]\d*)/?(\?|$)`)
})

// withoutPageNumber returns what the pages of a list have in common, and whether a URL has a number above 1.
func withoutPageNumber(u weburl.URL) (list string, later bool) {
	list = string(u)
	if match := pageMark().FindStringSubmatch(list); match != nil {
		list, later = pageMark().ReplaceAllString(list, "$1$4"), match[2]+match[3] != "1"
	}
	return strings.Replace(strings.TrimRight(list, "/?&"), "/?", "?", 1), later
}

// isLaterPageOf reports whether two URLs differ only in a page number, and the second has 1 or none.
func isLaterPageOf(later, first weburl.URL) bool {
	list, isLater := withoutPageNumber(later)
	if !isLater {
		return false
	}
	other, isLater := withoutPageNumber(first)
	return list == other && !isLater
}

// paginationUnlinked reports where the links end: the pages beyond it lack them for the same cause.
func paginationUnlinked(r *run) {
	if !r.needsCompleteCrawl() {
		return
	}
	r.eachPage(func(d *document) {
		for i := range d.links {
			l := &d.links[i]
			if l.Type != page.LinkPagination || d.Level < 0 {
				continue
			}
			r.judge()
			target := r.rows[l.Target]
			switch {
			case target.Kind != page.KindPage || !lacksLinks(target):
			case !requested(target):
				r.unchecked(target, "%s %s", target.URL, answerOf(target))
			// A rel=prev often names ?page=1, a copy of the first page that needs no link.
			case !target.content || !isNextLink(l):
			case d.Flags.Has(page.Truncated):
				r.uncheckedCut(d.urlRow)
			default:
				r.report(target, "rel=%s on %s names it, but no <a> links to it", l.Rel, d.URL)
			}
		}
	})
}
