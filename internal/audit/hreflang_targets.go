package audit

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// onAlternateTargets makes the logic of a check on the URLs that hreflang names. All versions of a page name the
// same ones, so the finding is on the target. onlyDefault says that it is named for no language, which can only
// excuse it.
func onAlternateTargets(judge func(r *run, target *urlRow, onlyDefault bool) ruling) func(*run) {
	return func(r *run) {
		// named is indexed by ID, and nil on a site without hreflang. Only the suspects' referrals are kept.
		var named []struct{ once, suspect, forLanguage bool }
		suspects := r.newReferrals()
		r.eachPage(func(d *document) {
			if !r.alternatesCount(d) {
				return
			}
			if named == nil {
				named = slices.Grow(named, len(r.rows))[:len(r.rows)]
			}
			for _, a := range d.facts.Alternates {
				target := r.find(a.URL)
				r.noteUnknownAlternate(d, a, target)
				if target == nil || a.Place == page.Body {
					continue
				}
				n := &named[target.ID]
				if !n.once {
					r.judge()
					n.once, n.suspect = true, judge(r, target, false).text != ""
				}
				if n.forLanguage = n.forLanguage || !isDefaultCode(a.Lang); n.suspect {
					suspects.add(d.urlRow, &page.Link{Target: target.ID, Type: page.LinkHreflang, Anchor: a.Lang})
				}
			}
		})
		r.atEnd(func() {
			for id, to := range suspects.byTarget {
				if as := judge(r, r.rows[id], !named[id].forLanguage); as.text != "" {
					r.rule(r.rows[id], as, r.where(to)+r.alternatesListed(r.rows[to.source]))
				}
			}
		})
	}
}

// noteUnknownAlternate records an alternate that is no part of the crawl, as one that only a sitemap names can be.
func (r *run) noteUnknownAlternate(d *document, a page.Reference, target *urlRow) {
	if target == nil && a.Place == inSitemap {
		r.unchecked(d.urlRow, "the alternate %s was not requested", a.URL)
	}
}

// ruleOnListing accepts an x-default that redirects, which is how a site sends visitors on to their language.
func ruleOnListing(r *run, target *urlRow, onlyDefault bool) ruling {
	switch arrival := r.ruleOnArrival(target); {
	case arrival.text != "" && !arrival.unknown, target.Redirect != 0 && onlyDefault:
		return ruling{}
	case target.Flags.Has(page.Disallowed) && target.Kind != page.KindExternal:
		return faulty("disallowed by %s", r.disallowingLine(target))
	case target.Redirect != 0:
		return faulty("%s", r.redirectTrail(target))
	case whyUnread(target) != "":
		return untold("%s %s", target.URL, whyUnread(target))
	case r.heedsNoindex(target):
		return faulty("says noindex")
	case target.Flags.Has(page.Canonicalized) && !r.Setup.Ignore.Canonical:
		return faulty("its canonical is %s", target.Canonical)
	default:
		return ruling{}
	}
}

// hreflangNoReturn leaves a target that cannot be listed to the checks for that. A return entry that is misplaced
// or has a bad code counts, since it is reported where it stands.
func hreflangNoReturn(r *run) {
	if !r.needsCompleteCrawl() {
		return
	}
	// named holds, sorted, all that each page names. claims holds those that must point back, in the page's order.
	var named, claims idLists
	var names, claimed []page.ID
	var lastNamedBy []page.ID
	onAlternates(func(r *run, d *document, alternates []page.Reference) {
		if names, claimed = names[:0], claimed[:0]; lastNamedBy == nil {
			lastNamedBy = make([]page.ID, len(r.rows))
		}
		for _, a := range alternates {
			target := r.find(a.URL)
			if r.noteUnknownAlternate(d, a, target); target != nil && lastNamedBy[target.ID] != d.ID {
				names, lastNamedBy[target.ID] = append(names, target.ID), d.ID
				if a.Place != page.Body && !d.Flags.Has(page.Canonicalized) {
					claimed = append(claimed, target.ID)
				}
			}
		}
		slices.Sort(names)
		named.set(r.site, d.ID, names)
		claims.set(r.site, d.ID, claimed)
	})(r)
	r.atEnd(func() {
		returnMayBeUnread := r.sitemaps.alternates.spool != nil && !r.sitemaps.files.Whole()
		for _, from := range r.rows[1:] {
			r.judgeReturns(from, claims.of(from.ID), &named, returnMayBeUnread)
		}
	})
}

func (r *run) judgeReturns(from *urlRow, claims []page.ID, named *idLists, returnMayBeUnread bool) {
	var silent rowTally
	for _, id := range claims {
		switch target := r.rows[id]; {
		case named.has(id, from.ID):
		case whyUnread(target) != "":
			r.unchecked(from, "the alternate %s %s", target.URL, whyUnread(target))
		case !target.Indexable && !target.content:
		case target.Flags.Has(page.Truncated):
			r.unchecked(from, "the alternate %s was not read to its end", target.URL)
		case returnMayBeUnread && !target.Flags.Has(page.InSitemap):
			r.unchecked(from, "the alternate %s may point back in a sitemap that was not read", target.URL)
		default:
			silent.add(target)
		}
	}
	if silent.count > 0 {
		r.report(from, "no hreflang points back from %s%s%s", silent.first.URL, andOthers(silent.count-1), r.alternatesListed(from))
	}
}
