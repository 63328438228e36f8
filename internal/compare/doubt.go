package compare

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/audit"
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
)

// doubt says why the other crawl, which lacks a finding, could not have found it. It is empty if it could.
func (a *audited) doubt(f store.Finding, other *audited) string {
	check, e := a.checks[f.Check], &a.urls[f.ID]
	_, unchecked := other.found[a.identify(f)]
	switch {
	case e.missed:
		return a.whyMissed(f.ID)
	case !other.ran[f.Check]:
		return checkNotRun
	case unchecked:
		return urlUnchecked
	case !sameThresholds(check, a.Setup, other.Setup):
		return otherThresholds
	case (check.AcrossPages || f.ID == 0) && !other.Complete():
		return pagesMissed
	case f.Cluster != 0 && a.brokenUp[cluster{f.Check, f.Cluster}], f.Cluster == 0 && check.AcrossPages && a.pagesMissed > 0:
		return pagesMissed
	case e.twin == 0:
		return ""
	default:
		return a.doubtTwin(check, f)
	}
}

// doubtTwin is doubt for a URL that both crawls have.
func (a *audited) doubtTwin(check audit.Check, f store.Finding) string {
	e := &a.urls[f.ID]
	twin := &a.other.urls[e.twin]
	switch {
	case !twin.reached() && twin.reason != e.reason, twin.sight == pending:
		return a.whyMissed(f.ID)
	case e.content && !twin.content && !e.indexable && a.Setup.Ignore != a.other.Setup.Ignore:
		return otherSettings
	case check.Touches == audit.TouchesSources && e.behindGap && e.status == twin.status:
		return pagesMissed
	case e.redirect != 0 && twin.redirect != 0 && twin.final != 0 && !a.other.urls[twin.final].reached() && (e.final == 0 || a.urls[e.final].reached()):
		return pagesMissed
	default:
		return ""
	}
}

// SameThresholds reports whether both crawls were judged by the same numbers in a check.
func (p *Pair) SameThresholds(check audit.Check) bool {
	return sameThresholds(check, p.old.Setup, p.new.Setup)
}

func sameThresholds(check audit.Check, a, b *setup.Setup) bool {
	value := func(s *setup.Setup, t audit.Threshold) float64 {
		if value, set := s.Thresholds[t.Name]; set {
			return value
		}
		return t.Default
	}
	return !slices.ContainsFunc(check.Thresholds, func(t audit.Threshold) bool { return value(a, t) != value(b, t) })
}
