package audit

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// hostVariants judges the entry page's twins, by a probe or by the crawl's own request.
func hostVariants(r *run) {
	if !r.needsEntryPage() {
		return
	}
	entry := r.find(r.Info.Entry)
	twins := make([]weburl.URL, 0, 2)
	if twin, ok := entry.URL.Twin(); ok {
		twins = append(twins, twin)
	}
	if twin, ok := plainTwin(entry.URL); ok {
		twins = append(twins, twin)
	}
	for _, twin := range twins {
		r.judge()
		r.rule(cmp.Or(r.find(twin), rowless(twin)), r.ruleOnTwin(entry, twin), "")
	}
}

// plainTwin returns an https URL on http, if the port there can be known.
func plainTwin(u weburl.URL) (weburl.URL, bool) {
	_, isAddress := u.Addr()
	return u.WithOrigin("http", u.Host()), u.Scheme() == "https" && u.Port() == "" && !isAddress
}

func (s *site) twinAnswer(twin weburl.URL) (store.Probe, bool) {
	if row := s.find(twin); row != nil && requested(row) {
		return store.Probe{Status: row.Status, Failure: row.Reason, Title: s.textOf(row, rowTitle), TextHash: row.TextHash, Flags: row.Flags}, true
	}
	at := slices.IndexFunc(s.probes, func(p store.Probe) bool { return p.Kind == store.ProbeTwin && p.URL == twin })
	if at < 0 {
		return store.Probe{}, false
	}
	return s.probes[at], true
}

// ruleOnTwin accepts a www twin that is another site, or that a canonical or noindex keeps from competing. No
// canonical brings a visitor from http to https.
func (s *site) ruleOnTwin(entry *urlRow, twin weburl.URL) ruling {
	answer, asked := s.twinAnswer(twin)
	switch {
	case !asked:
		return untold("%s was not requested", twin)
	case answer.Failure == page.Blocked, answer.Failure == page.ProxyFailed, answer.Failure == page.PrivateAddress,
		answer.Status == http.StatusTooManyRequests:
		return untold("%s could not be verified", twin)
	case answer.Status != http.StatusOK || answer.Failure != "" || answer.Flags.Has(page.MetaRefresh|page.ScriptRedirect):
		return ruling{}
	case twin.Scheme() != entry.URL.Scheme():
		return faulty("answers 200 without encryption, and does not redirect to %s", entry.URL)
	case answer.Flags.Has(page.Canonicalized), answer.Flags.Has(page.Noindex) && !s.Setup.Ignore.Noindex, entry.Canonical == twin,
		answer.Title != s.textOf(entry, rowTitle) && answer.TextHash != entry.TextHash:
		return ruling{}
	default:
		return faulty("answers 200 with the same page as %s, and neither redirects nor names it as canonical", entry.URL)
	}
}
