package audit

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitemap"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// onSitemapFile makes the logic of a check on each file that was read, wholly or in part.
func onSitemapFile(judge func(*run, *store.Sitemap, *fileTally)) func(*run) {
	return func(r *run) {
		if !r.needsSitemaps() {
			return
		}
		r.noteUnread()
		for i := range r.sitemaps.files {
			if file := &r.sitemaps.files[i]; file.State == store.SitemapRead || file.State == store.SitemapPartial || len(file.Problems) > 0 && file.Source != store.FromGuess {
				r.judge()
				judge(r, file, &r.sitemaps.tallies[i])
			}
		}
	}
}

func sitemapInvalid(r *run) {
	for i := range r.sitemaps.files {
		switch file := &r.sitemaps.files[i]; {
		case file.Source == store.FromGuess:
		case file.State == store.SitemapFailed && !turnedAway(file.Reason) && file.Status != http.StatusTooManyRequests:
			r.reportURL(file.URL, "%s%s", whyUnreadSitemap(file), r.namedBy(file))
		case file.Reason == page.ByRobots && !r.closedOff(file.URL) && r.Policies.For(file.URL).Disallows(file.URL) != "":
			r.reportURL(file.URL, "disallowed by %s%s", r.Policies.For(file.URL).Disallows(file.URL), r.namedBy(file))
		}
	}
	onSitemapFile(func(r *run, file *store.Sitemap, tally *fileTally) {
		r.reportProblems(file, func(code sitemap.Code, severity sitemap.Severity) bool {
			return severity == sitemap.Error && r.harms(code, tally)
		})
	})(r)
}

// harms reports whether an error in a file costs the site something that no other check reports.
func (r *run) harms(code sitemap.Code, tally *fileTally) bool {
	switch code {
	case sitemap.Order, sitemap.LastmodForm, sitemap.OutsideDirectory:
		return false // Search engines read on, and their consoles lift the directory rule.
	case sitemap.Unavailable, sitemap.HreflangConflict:
		return false
	case sitemap.OtherOrigin:
		return len(r.Setup.MapHosts) == 0 || tally.foreign > 0 // A staging site rightly lists the URLs of the live one.
	case sitemap.CrossSite:
		return tally.foreign > 0 && len(r.sitemaps.listed) == 0 // Sister sites may share their sitemaps.
	default:
		return !code.OverLimit()
	}
}

func sitemapOverLimit(r *run) {
	onSitemapFile(func(r *run, file *store.Sitemap, _ *fileTally) {
		r.reportProblems(file, func(code sitemap.Code, _ sitemap.Severity) bool { return code.OverLimit() })
	})(r)
}

// reportProblems reports the first of a file's problems that count, if there is one.
func (r *run) reportProblems(file *store.Sitemap, counts func(sitemap.Code, sitemap.Severity) bool) {
	var first string
	var codes []string
	total := 0
	for _, p := range file.Problems {
		if !counts(sitemap.Code(p.Code), sitemap.Severity(p.Severity)) || slices.Contains(codes, p.Code) {
			continue
		}
		if codes, total = append(codes, p.Code), total+p.Count; first != "" {
			continue
		}
		if first = p.Message; p.Line > 0 {
			first = fmt.Sprintf("line %d: %s", p.Line, p.Message)
		}
	}
	if len(codes) > 0 {
		r.reportURL(file.URL, "%s%s", first, furtherProblems(total-1))
	}
}

// furtherProblems continues a file's first problem with how many more it has, if any.
func furtherProblems(n int) string {
	if n < 1 {
		return ""
	}
	return " (and " + termtext.Count(n, "more problem") + ")"
}

// turnedAway reports whether a request failed for a reason that search engines need not meet.
func turnedAway(reason page.Reason) bool {
	return analyze.Unverified(&store.Row{Node: store.Node{State: page.Failed, Reason: reason}})
}

// namedBy continues evidence with what led to a sitemap.
func (s *site) namedBy(file *store.Sitemap) string {
	switch {
	case file.Parent != 0:
		return fmt.Sprintf("; named in %s line %d", s.sitemaps.files[file.Parent-1].URL, file.Line)
	case file.Source == store.FromSetting:
		return "; named by --sitemap"
	case s.Setup.RobotsFile != nil:
		return fmt.Sprintf("; named in --robots-file line %d", file.Line)
	default:
		return fmt.Sprintf("; named in robots.txt line %d", file.Line)
	}
}

// sitemapMissing spares an origin without indexable pages, and one whose pages another's sitemap lists.
func sitemapMissing(r *run) {
	if !r.needsSitemaps() {
		return
	}
	var indexable, listed map[string]bool
	for i := range r.sitemaps.files {
		switch file := &r.sitemaps.files[i]; {
		case file.Source == store.FromGuess && !file.Whole() && file.State != store.SitemapPartial:
			r.uncheckedURL(file.URL, "%s %s", file.URL, whyUnreadSitemap(file))
		case file.State != store.SitemapAbsent:
			r.judge()
		case r.Setup.RobotsFile != nil:
			r.uncheckedURL(file.URL, "--robots-file stood in for the site's own robots.txt, which may name a sitemap")
		case r.Policies.For(file.URL).Unavailable():
			r.uncheckedURL(file.URL, "robots.txt, which may name a sitemap, %s", r.Policies.For(file.URL).Answer())
		default:
			if indexable == nil {
				indexable, listed = r.originsWith(isContent), r.listedOrigins()
			}
			if origin := file.URL.Origin(); indexable[origin] && !listed[origin] {
				r.reportURL(file.URL, "robots.txt names no sitemap, and this address %s", absence(file))
			}
		}
	}
}

func absence(file *store.Sitemap) string {
	if file.Status >= http.StatusBadRequest {
		return fmt.Sprintf("answers %d", file.Status)
	}
	return "answers with something else"
}

// listedOrigins returns the origins of the pages that the sitemaps list or lead to.
func (s *site) listedOrigins() map[string]bool {
	origins := map[string]bool{}
	for _, row := range s.sitemaps.listed {
		origins[s.indexedAs(row).URL.Origin()] = true
	}
	return origins
}
