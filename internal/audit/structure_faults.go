package audit

import (
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// noteFault counts a page with a faulty link, which may stand on many, such as in a footer. It keeps the link of the
// most prominent, unless l is nil.
func (s *site) noteFault(fault referral, source *urlRow, l *page.Link) referral {
	return s.refer(fault, source, l, func(a, b *urlRow) bool { return byProminence(a, b) <= 0 })
}

// placeOfFault says where a faulty link stands, as in `link “Shoes” in footer on https://shop.test/ and 3 more pages`.
func (s *site) placeOfFault(fault referral) string {
	return fmt.Sprintf("%s on %s%s", standing(s.keptLink(fault.link)), s.rows[fault.source].URL, andSoManyPages(int(fault.sources)-1))
}

// faultyLinks gathers the faulty links of a check by their target, which gets the one finding.
type faultyLinks referrals

func (f faultyLinks) add(d *document, l *page.Link) {
	f.byTarget[l.Target] = f.noteFault(f.byTarget[l.Target], d.urlRow, l)
}

// gatherLinks has find add the faulty links of each page whose content counts, and reports their targets.
// find says whether the page had anything to judge.
func (r *run) gatherLinks(what func(target *urlRow) string, find func(*document, faultyLinks) bool) {
	faults := faultyLinks(r.newReferrals())
	r.eachPage(func(d *document) {
		if d.content && find(d, faults) {
			r.judge()
		}
	})
	r.atEnd(func() {
		for id, f := range faults.byTarget {
			r.report(r.rows[id], "%s; %s", what(r.rows[id]), r.placeOfFault(f))
		}
	})
}

// saying is the evidence of gatherLinks when it is the same for every target.
func saying(text string) func(*urlRow) string { return func(*urlRow) string { return text } }
