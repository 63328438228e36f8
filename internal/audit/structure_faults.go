package audit

import (
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// faultyLink is a fault that may stand on many pages, such as in a footer, with its most prominent place.
type faultyLink struct {
	link   page.Link
	source *store.Row
	pages  int
	last   page.ID
}

// note counts a page, and keeps its link if it is the most prominent so far.
func (f *faultyLink) note(source *store.Row, l *page.Link) {
	if f.last == source.ID {
		return
	}
	f.pages, f.last = f.pages+1, source.ID
	if f.source != nil && byProminence(f.source, source) < 0 {
		return
	}
	f.source, f.link = source, page.Link{Target: l.Target, Type: l.Type, Position: l.Position, Anchor: strings.Clone(l.Anchor)}
}

// String says where it stands, as in `link “Shoes” in footer on https://shop.test/ and 3 more pages`.
func (f *faultyLink) String() string {
	return fmt.Sprintf("%s on %s%s", standing(f.link), f.source.URL, andSoManyPages(f.pages-1))
}

func andSoManyPages(n int) string {
	if n <= 0 {
		return ""
	}
	return " and " + termtext.Count(n, "more page")
}

// faultyLinks gathers the faulty links of a check by their target, which gets the one finding.
type faultyLinks map[page.ID]*faultyLink

func (f faultyLinks) add(d *document, l *page.Link) {
	if f[l.Target] == nil {
		f[l.Target] = &faultyLink{}
	}
	f[l.Target].note(d.Row, l)
}

// gatherLinks has find add the faulty links of each page whose content counts, and reports their targets.
// find says whether the page had anything to judge.
func (r *run) gatherLinks(what func(target *store.Row) string, find func(*document, faultyLinks) bool) {
	faults := faultyLinks{}
	r.eachPage(func(d *document) {
		if d.content && find(d, faults) {
			r.judge()
		}
	})
	r.atEnd(func() {
		for id, f := range faults {
			r.report(r.rows[id], "%s; %s", what(r.rows[id]), f)
		}
	})
}

// saying is the evidence of gatherLinks when it is the same for every target.
func saying(text string) func(*store.Row) string { return func(*store.Row) string { return text } }
