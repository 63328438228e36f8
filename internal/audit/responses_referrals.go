package audit

import (
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// referral is how one URL is referred to: by sources pages, of which source comes first and has link.
type referral struct {
	source, last page.ID
	sources      int32
	link         spot
}

// refer counts a page, and keeps its link if the page comes first so far.
func (s *site) refer(to referral, source *urlRow, l *page.Link, before func(a, b *urlRow) bool) referral {
	if to.last == source.ID {
		return to
	}
	if to.sources, to.last = to.sources+1, source.ID; to.source == 0 || before(source, s.rows[to.source]) {
		if to.source = source.ID; l != nil {
			to.link = s.keepLink(l)
		}
	}
	return to
}

// where continues evidence with a referral.
func (s *site) where(to referral) string {
	return fmt.Sprintf("; %s on %s%s", standing(s.keptLink(to.link)), s.rows[to.source].URL, andOthers(int(to.sources)-1))
}

// referrals gathers the references of some kind to a few URLs, each with the source nearest to the entry page.
type referrals struct {
	*site
	byTarget map[page.ID]referral
}

func (s *site) newReferrals() referrals { return referrals{s, map[page.ID]referral{}} }

func (all referrals) add(source *urlRow, l *page.Link) {
	all.byTarget[l.Target] = all.refer(all.byTarget[l.Target], source, l, nearerEntry)
}

// gatherReferrals looks for the links to targets that count. The result is complete in atEnd. Without targets it
// costs nothing.
func (r *run) gatherReferrals(targets []*urlRow, counts func(*document, *page.Link) bool) referrals {
	all := r.newReferrals()
	if len(targets) == 0 {
		return all
	}
	wanted := make([]bool, len(r.rows))
	for _, target := range targets {
		wanted[target.ID], r.watched[target.ID] = true, true
	}
	r.eachPage(func(d *document) {
		for _, l := range d.watched {
			if wanted[l.Target] && l.Target != d.ID && counts(d, l) {
				all.add(d.urlRow, l)
			}
		}
	})
	return all
}

// to continues evidence with where a target is referred to from. A URL that the user named counts as referred to;
// one that only a sitemap names is left to the checks on sitemaps.
func (all referrals) to(target *urlRow) (where string, referred bool) {
	to, found := all.byTarget[target.ID]
	if !found {
		return "", target.Parent == 0 && !target.onlyListed
	}
	return all.where(to), true
}

// leadsDirectly reports whether visitors meet a link's target itself. The target of a redirect, canonical, hreflang
// or pagination link is judged by the checks for those, and a guess may be no link at all.
func leadsDirectly(d *document, l *page.Link) bool {
	switch l.Type {
	case page.LinkA, page.LinkFrame, page.LinkImage, page.LinkScript, page.LinkStyle, page.LinkMedia:
		return true
	default:
		return l.Type == page.LinkRefresh && l.Target != d.Redirect
	}
}

// onReferred is onRow for faults that matter only when a link that counts leads to the URL.
func onReferred(applies func(*urlRow) bool, counts func(*document, *page.Link) bool, judge func(*run, *urlRow) ruling) func(*run) {
	return func(r *run) {
		var targets []*urlRow
		onRow(applies, func(r *run, row *urlRow) {
			if judge(r, row).text != "" {
				targets = append(targets, row)
			}
		})(r)
		all := r.gatherReferrals(targets, counts)
		r.atEnd(func() {
			for _, target := range targets {
				if where, referred := all.to(target); referred {
					r.rule(target, judge(r, target), where)
				}
			}
		})
	}
}
