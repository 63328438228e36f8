package audit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func urlParameterChecks() []Check {
	return []Check{
		{
			ID: "url-session-id", Severity: Warning, Title: "URLs hold a session id", Touches: TouchesSources, AcrossPages: true,
			Why:   "Every visit gets new addresses for the same pages, so search engines crawl copies without end. Someone who shares such a link may share their basket or login too.",
			Fix:   "Keep the session in a cookie only. In PHP, set session.use_only_cookies to 1 and session.use_trans_sid to 0.",
			logic: judgeSessionIDs,
		},
		{
			ID: "url-return-address", Severity: Warning, Title: "Return addresses multiply a page into many URLs", AcrossPages: true,
			Why:   "Links to this page, often a login, carry the address to come back to, so each page of the site makes another copy of it for search engines. The other checks judge one copy for all.",
			Fix:   "Give the page a noindex, or disallow these URLs in robots.txt. Better still, link to it without the return address and keep that in a cookie.",
			logic: judgeReturnAddresses,
		},
		{
			ID: "crawl-trap", Severity: Warning, Title: "Page leads into endless URLs", AcrossPages: true,
			Why:   "A calendar, a filter or a faulty relative link makes new addresses without end. Search engines spend their visits there and not on your real pages.",
			Fix:   "Stop linking past the last useful page, or correct the relative link. Where the addresses must stay, disallow their pattern in robots.txt.",
			logic: judgeTraps,
		},
		{
			ID: "parameter-explosion", Severity: Warning, Title: "Filters multiply a page into many URLs", AcrossPages: true,
			Why:        "Each mix of filters and sort orders is another address with much the same list. Search engines crawl them all, and reach new pages later.",
			Fix:        "Disallow the filter parameters in robots.txt, apart from the few that people search for. A canonical link alone does not stop the crawling.",
			Thresholds: []Threshold{{"parameter-explosion", 100, "URLs"}},
			logic:      judgeFilterMixes,
		},
		{
			ID: "parameter-order", Severity: Warning, Title: "The same parameters come in different orders", AcrossPages: true,
			Why:   "?colour=red&size=9 and ?size=9&colour=red show one page, but search engines crawl and index them as two.",
			Fix:   "Have the site always write parameters in one order, and redirect other orders to it or name it as their canonical.",
			logic: judgeParameterOrder,
		},
		{
			ID: "internal-search-crawlable", Severity: Warning, Title: "The site's own search results can be indexed", AcrossPages: true,
			Why:   "Any word makes a new results page. They are thin, they compete with your categories, and spammers use them to put their words on your site.",
			Fix:   "Give search results a noindex, or disallow them in robots.txt. Link to categories in place of searches.",
			logic: judgeSiteSearch,
		},
		{
			ID: "url-tracking-parameter", Severity: Notice, Title: "Link within the site has a tracking parameter", Touches: TouchesSources,
			Why: "Campaign tags on your own links overwrite where a visitor really came from in your statistics, and give the page a second address.",
			Fix: "Remove the tag from links within the site. Count clicks on banners as events instead.",
			logic: onRow(func(row *urlRow) bool { return row.Kind == page.KindPage && row.Inlinks > 0 }, func(r *run, row *urlRow) {
				if name := trackingParameter(row.URL); name != "" {
					r.reportLinked(row, "has %s", quote(name))
				}
			}),
		},
	}
}

func trackingParameter(u weburl.URL) string {
	if u.Query() == "" {
		return ""
	}
	for name := range u.Params() {
		switch lower := strings.ToLower(name); lower {
		case "gclid", "gbraid", "wbraid", "dclid", "srsltid", "fbclid", "msclkid", "ttclid", "twclid", "yclid", "igshid", "_ga", "_gl",
			"mc_cid", "mc_eid", "_hsenc", "_hsmi", "mkt_tok", "pk_campaign", "pk_source", "pk_kwd":
			return name
		default:
			if strings.HasPrefix(lower, "utm_") || strings.HasPrefix(lower, "mtm_") {
				return name
			}
		}
	}
	return ""
}

// isOfferedToRobots reports whether the site lets a search engine crawl a URL, whether or not this crawl did.
func isOfferedToRobots(row *urlRow) bool {
	return row.Kind == page.KindPage && !row.Flags.Has(page.Disallowed|page.Guessed) &&
		row.Reason != page.ByRobots && row.Reason != page.ByNofollow && row.Reason != page.IsAction
}

// urlsBy groups the URLs that a check applies to by a key, leaving out the zero key. Each group is by prominence.
func urlsBy[K comparable](r *run, applies func(*urlRow) bool, key func(*urlRow) K) map[K][]*urlRow {
	var none K
	groups := map[K][]*urlRow{}
	onRow(applies, func(_ *run, row *urlRow) {
		if k := key(row); k != none {
			groups[k] = append(groups[k], row)
		}
	})(r)
	for _, rows := range groups {
		slices.SortFunc(rows, byProminence)
	}
	return groups
}

func inSoManyURLs(n int) string {
	if n <= 1 {
		return ""
	}
	return ", here and in " + termtext.Count(n-1, "more URL")
}

// judgeSessionIDs reports each parameter once: one setting of the server puts it in all links. The finding is on
// a URL without the id, so that it is the same in the next crawl.
func judgeSessionIDs(r *run) {
	sessions := urlsBy(r, isOfferedToRobots, func(row *urlRow) string { return natureOfURL(row.URL).Session })
	r.atEnd(func() {
		evidence := map[weburl.URL][]string{}
		for _, name := range slices.Sorted(maps.Keys(sessions)) {
			rows := sessions[name]
			first, bare := rows[0], scope.WithoutSession(rows[0].URL)
			for _, row := range rows[1:] {
				if row.Level != first.Level {
					break
				}
				if other := scope.WithoutSession(row.URL); cmp.Or(len(other)-len(bare), cmp.Compare(other, bare)) < 0 {
					first, bare = row, other
				}
			}
			evidence[bare] = append(evidence[bare], "is linked with "+quote(name)+inSoManyURLs(len(rows))+r.linkedFrom(first))
		}
		for bare, texts := range evidence {
			r.reportURL(bare, "%s", strings.Join(texts, "; "))
		}
	})
}

func judgeTraps(r *run) {
	if !r.needsFollowedLinks() {
		return
	}
	onRow(isRequested(page.KindPage), func(*run, *urlRow) {})(r)
	for _, t := range r.traps {
		if example := r.rows[t.Example]; natureOfURL(example.URL).Session == "" {
			r.report(r.rows[t.Began], "leads to %s, where %s skipped %s, such as %s",
				t.Label, t.Detail, termtext.Count(t.Skipped, "URL"), termtext.Fit(string(example.URL), 2*quoteWidth))
		}
	}
}
