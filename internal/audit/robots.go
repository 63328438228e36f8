package audit

import (
	"fmt"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

func robotsChecks() []Check {
	return []Check{
		{
			ID: "robots-unreachable", Severity: Error, Title: "robots.txt cannot be fetched", Touches: TouchesSite,
			Why:   "When robots.txt times out or answers with a server error or a 429, search engines cannot tell what is allowed, and stop crawling the whole site.",
			Fix:   "Make /robots.txt answer 200 with your rules, or 404 if you have none. Look in the server's error log, and see that no firewall or rate limit stands before it.",
			logic: onRobotsFile(robotsUnreachable),
		},
		{
			ID: "robots-blocks-all", Severity: Error, Title: "robots.txt closes the whole site to Google", Touches: TouchesSite,
			Why:   "Google may read no page, so the site fades from its results. The line is often left over from a test site.",
			Fix:   "Remove the Disallow line in the evidence, or narrow it to the folders that should stay closed. On a test site that is meant to be closed, mute this check.",
			logic: onRobotsFile(robotsBlocksAll),
		},
		{
			ID: "robots-invalid", Severity: Warning, Title: "robots.txt is not read as it was meant",
			Why:   "Search engines skip or misread a line that they do not understand, without telling you. What it should close stays open, or the reverse.",
			Fix:   "Correct the line in the evidence. crawlgauge robots check lists every such line with its fix.",
			logic: onRobotsProblem(func(p robots.Problem) bool { return p.Code.Syntax() && p.Severity != robots.Notice }),
		},
		{
			ID: "robots-too-large", Severity: Warning, Title: "robots.txt is larger than search engines read",
			Why:   "Google reads the first 500 KiB and ignores the rest, with any rules and Sitemap lines in it.",
			Fix:   "Replace lists of single URLs with a few patterns, and put the important lines first.",
			logic: onRobotsProblem(func(p robots.Problem) bool { return p.Code == robots.CodeTooLarge }),
		},
		{
			ID: "robots-groups-joined", Severity: Warning, Title: "Two groups in robots.txt run together",
			Why:   "Only an Allow or Disallow line ends a group. One that holds just a Crawl-delay takes the rules of the next, which may be meant to lock out another robot.",
			Fix:   "End the first group with a rule of its own. An empty Disallow: will do.",
			logic: onRobotsProblem(func(p robots.Problem) bool { return p.Code == robots.CodeGroupsJoined }),
		},
		{
			ID: "robots-no-sitemap", Severity: Notice, Title: "robots.txt names no sitemap",
			Why:   "A Sitemap line is how every search engine finds the sitemap without being told in its own console.",
			Fix:   "Add a line with the sitemap's full URL, such as Sitemap: https://example.com/sitemap.xml.",
			logic: onRobotsFile(robotsNoSitemap),
		},
	}
}

// onRobotsFile makes the logic of a check on each robots.txt of the site.
func onRobotsFile(judge func(*run, *robotsFile)) func(*run) {
	return func(r *run) {
		if r.Setup.RobotsFile != nil {
			r.skip("--robots-file stood in for the site's own robots.txt; crawlgauge robots check judges either")
			return
		}
		for _, f := range r.robotsFiles {
			judge(r, f)
		}
	}
}

// onRobotsProblem reports the gravest of a file's problems that count.
func onRobotsProblem(counts func(robots.Problem) bool) func(*run) {
	return onRobotsFile(func(r *run, f *robotsFile) {
		if f.parsed == nil {
			return
		}
		r.judge()
		at := slices.IndexFunc(f.problems, counts)
		if at < 0 {
			return
		}
		first, total := f.problems[at], 0
		if first.Line == 0 { // What is wrong with the whole file explains its lines.
			r.reportURL(f.url, "%s", first.Message)
			return
		}
		for _, p := range f.problems {
			if counts(p) {
				total += p.Count
			}
		}
		r.reportURL(f.url, "line %d, %s: %s%s", first.Line, quote(first.Text), first.Message, furtherProblems(total-1))
	})
}

// robotsUnreachable leaves a host that takes no connection to no-response.
func robotsUnreachable(r *run, f *robotsFile) {
	switch file := f.policy.File; {
	case f.policy.Unreachable():
	case turnedAway(file.Failure):
		r.uncheckedURL(f.url, "%s %s", f.url, f.policy.Answer())
	case f.policy.Unavailable():
		r.judge()
		r.reportURL(f.url, "%s", f.policy.Answer())
	default:
		r.judge()
	}
}

// robotsBlocksAll spares the other hosts of a site: one for accounts or the checkout is closed on purpose.
func robotsBlocksAll(r *run, f *robotsFile) {
	if f.parsed == nil || f.url.Origin() != r.Info.Entry.Origin() {
		return
	}
	if r.judge(); r.closingLine != 0 {
		r.reportURL(f.url, "line %d, %s, applies to Googlebot and leaves nothing open", r.closingLine, quote(f.parsed.Excerpt(r.closingLine)))
	}
}

// robotsNoSitemap leaves a site without any to sitemap-missing.
func robotsNoSitemap(r *run, f *robotsFile) {
	if f.parsed == nil {
		return
	}
	r.judge()
	if !slices.ContainsFunc(f.problems, func(p robots.Problem) bool { return p.Code == robots.CodeNoSitemap }) {
		return
	}
	var known string
	for _, file := range r.sitemaps.byOrigin[f.url.Origin()] {
		switch {
		case file.State == store.SitemapAbsent:
			return
		case known == "" && file.Format != "":
			known = fmt.Sprintf(", although there is one at %s", file.URL)
		}
	}
	r.reportURL(f.url, "has no Sitemap line%s", known)
}
