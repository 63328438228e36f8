package compare

import (
	"context"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// dropped reports whether a page's content counts in this crawl, and the other saw that it does not.
func (s *side) dropped(e *entry) bool {
	return e.content && e.twin != 0 && !e.missed && !s.other.urls[e.twin].content
}

// Deindexed counts the old crawl's indexable pages, and those that the new one found no longer to be so.
func (p *Pair) Deindexed() (indexable, lost int) {
	for id := range p.old.urls {
		if e := &p.old.urls[id]; e.content && p.old.shows(page.ID(id)) {
			// A page that counted only under --ignore has not changed by that.
			if indexable++; p.old.dropped(e) && (e.indexable || p.old.sameContent()) {
				lost++
			}
		}
	}
	return indexable, lost
}

// findDroppedSources marks the URLs of which at least half of the indexable referrers have dropped out. A single
// one is not enough, or one withdrawn product would cast doubt on every repair of a template.
func (a *audited) findDroppedSources(ctx context.Context) error {
	if !slices.ContainsFunc(a.urls, func(e entry) bool { return a.dropped(&e) }) {
		return nil
	}
	type tally struct {
		last          page.ID
		dropped, kept int32
	}
	sources := make([]tally, len(a.urls))
	err := a.File.EachEdges(ctx, func(source page.ID, edges []page.Edge) {
		from := &a.urls[source]
		if !from.content {
			return
		}
		dropped := a.dropped(from)
		for _, edge := range edges {
			switch t := &sources[edge.Target]; {
			case t.last == source:
			case dropped:
				t.last, t.dropped = source, t.dropped+1
			default:
				t.last, t.kept = source, t.kept+1
			}
		}
	})
	for id, t := range sources {
		a.urls[id].sourcesDropped = t.dropped > 0 && t.dropped >= t.kept
	}
	return err
}

// outOfSight reports whether a finding may have ended only because the checks no longer read the page that has it.
func (a *audited) outOfSight(f store.Finding) bool {
	check, e := a.checks[f.Check], &a.urls[f.ID]
	twin := &a.other.urls[e.twin]
	// To a check of what a link leads to, another answer is a repair.
	sameAnswer := e.twin == 0 || e.status == twin.status
	switch {
	case f.ID == 0, check.Touches == audit.TouchesSite, e.redirect != 0, check.Touches == audit.TouchesSources && !sameAnswer:
		return false
	case a.dropped(e), e.html && e.twin != 0 && !twin.html:
		return true
	default:
		// A fault in the markup of a link or an image is reported on its target.
		return check.AcrossPages && f.Cluster == 0 && e.sourcesDropped
	}
}

// variant reports whether a URL is a web page that is indexable in neither crawl, as a shop's filtered lists are.
func (s *side) variant(id page.ID) bool {
	e := &s.urls[id]
	return e.html && !e.content && !s.other.urls[e.twin].content
}
