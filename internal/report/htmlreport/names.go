package htmlreport

import (
	"cmp"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/report"
)

// plainName says what a word of the tables means to a reader who has never seen them, or is empty.
func plainName(name string) string {
	return map[string]string{
		report.Indexable: "Indexable", report.Noindex: "Noindex", report.Canonicalized: "Canonicalised",
		report.Redirect: "Redirect", report.Disallowed: "Disallowed", report.Error: "Error",
		string(page.Skipped): "Not requested", string(page.Pending): "Not reached",
		string(page.Blocked): "Blocked by a firewall", string(page.DNSFailed): "Unknown host", string(page.ConnectFailed): "No connection",
		string(page.TLSFailed): "TLS failure", string(page.TimedOut): "Timed out", string(page.ProtocolFailed): "Invalid answer",
		string(page.Reset): "Connection closed", string(page.ProxyFailed): "Proxy failure",
		string(page.PrivateAddress): "Private address", string(page.RenderFailed): "Could not be rendered",
	}[name]
}

// statusName adds its meaning to a status.
func statusName(answer string) string {
	status, _ := strconv.Atoi(answer)
	return strings.TrimSpace(answer + " " + http.StatusText(status))
}

func skipName(reason page.Reason) string {
	return cmp.Or(map[page.Reason]string{
		page.ByRobots:      "Disallowed by robots.txt",
		page.ByNofollow:    "Only nofollow links lead there",
		page.ExcludedURL:   "Excluded from the crawl",
		page.ExcludedParam: "Has an excluded parameter",
		page.OutsideStart:  "Outside the crawled directory",
		page.BeyondLevel:   "Deeper than the crawl went",
		page.InTrap:        "In a crawl trap",
		page.IsAction:      "Would change something, such as a basket",
		page.NotAnalyzed:   "Linked only from pages whose links were not followed",
		page.NotListed:     "Not in the list of URLs to crawl",
		page.NotChecked:    "Resources were not checked",
		page.OnlyCanonical: "Named only by canonicals",
	}[reason], string(reason))
}

// reasonName says why one of two crawls could not tell.
func reasonName(reason string) string {
	if status, found := strings.CutPrefix(reason, "status-"); found {
		return "Answered " + statusName(status)
	}
	return cmp.Or(map[string]string{
		"no-longer-indexable": "The page with the fault is no longer indexable",
		"check-not-run":       "The check did not run", "url-unchecked": "The URL could not be judged",
		"other-thresholds": "Judged by other limits", "other-settings": "The crawls were set up differently",
		"pages-missed": "Depends on pages that were not reached", "not-seen": "Not come across",
		"sitemaps-unread": "Depends on sitemaps that were not read",
		"not-read":        "Not read", "truncated": "Read only in part",
	}[reason], plainName(reason), skipName(page.Reason(reason)))
}

// wholeMillis rounds up, so that "within" stays true.
func wholeMillis(ms float64) int { return int(math.Ceil(ms)) }
