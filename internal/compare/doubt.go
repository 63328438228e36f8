package compare

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// Why a crawl could not have found something, besides the reasons for missing its URL.
const (
	checkNotRun     = "check-not-run"
	urlUnchecked    = "url-unchecked"
	otherThresholds = "other-thresholds"
	otherSettings   = "other-settings"
	pagesMissed     = "pages-missed" // it rests on other URLs, and some of those were not reached
	sitemapsUnread  = "sitemaps-unread"
	// noLongerIndexable is only for old findings: a fault on a page that has become indexable is new to search.
	noLongerIndexable = "no-longer-indexable"
)

// doubt says why the other crawl, which lacks a finding, could not have found it. It is empty if it could.
func (a *audited) doubt(f store.Finding, other *audited) string {
	check, e := a.checks[f.Check], &a.urls[f.ID]
	_, unchecked := other.found[a.identify(f)]
	switch {
	case e.missed:
		return a.whyMissed(f.ID)
	case f.ID == 0 && !a.sameSite():
		return notSeen
	case !other.ran[f.Check], check.Topic == audit.RenderingTopic && !other.Setup.Render:
		return checkNotRun
	case unchecked:
		return urlUnchecked
	case a.restsOnSitemaps(check, f) && !other.knowsListed():
		return sitemapsUnread
	case a.rejudged[f.Check]:
		return otherThresholds
	case f.ID == 0 && !other.Complete(), check.AcrossPages && a.restsOnGap(check, f):
		return pagesMissed
	case check.AcrossPages && !a.sameContent():
		return otherSettings
	case e.twin == 0:
		return ""
	default:
		return a.doubtTwin(check, f)
	}
}

// restsOnSitemaps reports whether a finding may be in a sitemap that the other crawl did not read.
func (a *audited) restsOnSitemaps(check audit.Check, f store.Finding) bool {
	twin := &a.other.urls[a.urls[f.ID].twin]
	return (check.Topic == audit.SitemapsTopic || check.ID == "orphan") && !twin.flags.Has(page.InSitemap)
}

// restsOnGap reports whether a finding that rests on other pages may be owed to those that either crawl missed.
func (a *audited) restsOnGap(check audit.Check, f store.Finding) bool {
	switch {
	case !a.other.Complete():
		return true
	case f.Cluster != 0:
		return a.brokenUp[cluster{f.Check, f.Cluster}]
	case check.Touches == audit.TouchesSources && f.ID != 0:
		return a.urls[f.ID].behindGap
	default:
		// A gap can make a finding too: without the pages that link to it, a page has few links or lies deep.
		return a.pagesMissed+a.other.pagesMissed > 0
	}
}

// sameContent reports whether both crawls count the content of the same sorts of pages.
func (s *side) sameContent() bool {
	own, other := s.Setup.Ignore, s.other.Setup.Ignore
	return own.Noindex == other.Noindex && own.Canonical == other.Canonical
}

// doubtTwin is doubt for a URL that both crawls have.
func (a *audited) doubtTwin(check audit.Check, f store.Finding) string {
	e := &a.urls[f.ID]
	twin := &a.other.urls[e.twin]
	switch {
	case !twin.reached() && twin.reason != e.reason, twin.sight == pending:
		return a.whyMissed(f.ID)
	case a.Setup.Render != a.other.Setup.Render && e.status == twin.status:
		return otherSettings // Scripts can change all that a page says and refers to.
	case e.content && !twin.content && !e.indexable && !a.sameContent():
		return otherSettings
	case (e.url == a.Info.Entry) != (twin.url == a.other.Info.Entry) && a.Setup.Start.Target() != a.other.Setup.Start.Target():
		return otherSettings // Some checks are only for the entry page, or spare it.
	case check.Touches == audit.TouchesSources && e.behindGap && e.status == twin.status:
		return pagesMissed
	case e.redirect != 0 && twin.redirect != 0 && a.followedToEnd(e) != a.other.followedToEnd(twin):
		return pagesMissed
	default:
		return ""
	}
}

// followedToEnd reports whether a crawl knows where a redirect ends, or that it loops.
func (s *side) followedToEnd(e *entry) bool { return e.final == 0 || s.urls[e.final].reached() }

// SameThresholds reports whether both crawls were judged by the same numbers in a check.
func (p *Pair) SameThresholds(check string) bool { return !p.rejudged[check] }

// rejudgedChecks returns the ids of the checks whose numbers differ between two setups.
func rejudgedChecks(a, b *setup.Setup) map[string]bool {
	differ := map[string]bool{}
	for _, check := range audit.Checks() {
		differ[check.ID] = slices.ContainsFunc(check.Thresholds, func(t audit.Threshold) bool {
			return audit.ThresholdOf(a, t.Name) != audit.ThresholdOf(b, t.Name)
		})
	}
	return differ
}
