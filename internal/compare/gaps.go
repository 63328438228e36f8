package compare

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// findGaps marks the URLs that the other crawl missed. One that it does not have at all is missed if it lies
// behind another that is: a page that timed out or was excluded may still link to it. So is one that
// scripts link to, if the other crawl ran none.
func (s *side) findGaps(ctx context.Context) error {
	var gaps []page.ID
	miss := func(id page.ID) {
		e := &s.urls[id]
		if e.missed, gaps = true, append(gaps, id); e.html || e.kind == page.KindPage && e.redirect != 0 {
			s.pagesMissed++
		}
	}
	for id := 1; id < len(s.urls); id++ {
		if s.misses(&s.urls[id]) {
			miss(page.ID(id))
		}
	}
	onlyRendered := s.Setup.Render && !s.other.Setup.Render
	if len(gaps) == 0 && !onlyRendered {
		return nil
	}
	// Only the links that can widen a gap are kept.
	onward := map[page.ID][]page.ID{}
	err := s.File.EachEdges(ctx, func(source page.ID, edges []page.Edge) {
		from := &s.urls[source]
		for _, edge := range edges {
			switch to := &s.urls[edge.Target]; {
			case to.twin == 0 && !to.missed && onlyRendered && edge.Marks.Has(page.RenderedOnly):
				miss(edge.Target)
			case to.twin == 0 && !to.missed && (from.missed || from.twin == 0):
				onward[source] = append(onward[source], edge.Target)
			case from.missed:
				to.behindGap = true
			}
		}
	})
	for len(gaps) > 0 {
		source := gaps[0]
		gaps = gaps[1:]
		for _, id := range onward[source] {
			if !s.urls[id].missed {
				miss(id)
			}
		}
	}
	return err
}

// Coverage counts the web pages that one crawl read, and those of them that the other could not.
type Coverage struct{ Read, Missed int }

// Coverage returns that of the old and of the new crawl's pages, as the lenses show them.
func (p *Pair) Coverage() (ofOld, ofNew Coverage) { return p.old.coverage(), p.new.coverage() }

func (s *side) coverage() (c Coverage) {
	for id := range s.urls {
		if e := &s.urls[id]; e.html && s.shows(page.ID(id)) {
			if c.Read++; e.missed {
				c.Missed++
			}
		}
	}
	return c
}

// misses reports whether the other crawl missed a URL, whatever links to it.
func (s *side) misses(e *entry) bool {
	other := s.other
	if e.twin == 0 {
		return !other.Complete() || len(other.Setup.List) > 0 || e.root || e.url == s.Info.Entry ||
			e.onlyListed && !other.knowsListed() ||
			e.url.WithoutParams(other.Setup.StripParams) != e.url || e.flags.Has(page.Guessed) && other.Setup.Scan != s.Setup.Scan
	}
	twin := &other.urls[e.twin]
	// What is only checked, as an external URL is, is not read.
	onlyChecked := e.html && !twin.html && twin.kind != page.KindPage
	return twin.sight < e.sight || onlyChecked
}

// whyMissed says what the other crawl did with a URL that it missed.
func (s *side) whyMissed(id page.ID) string {
	e := &s.urls[id]
	if e.twin == 0 {
		return notSeen
	}
	switch twin := &s.other.urls[e.twin]; {
	case twin.reason != "":
		return string(twin.reason)
	case twin.sight == pending:
		return string(page.Pending)
	case twin.sight == cutShort:
		return "truncated"
	case twin.sight < answered:
		return "status-" + twin.answer()
	default:
		return "not-read"
	}
}

// notSeen is the reason for a URL that a crawl did not come across, perhaps only for what it left unread.
const notSeen = "not-seen"
