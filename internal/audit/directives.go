package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/walk"
)

func directiveChecks() []Check {
	return []Check{
		{
			ID: "start-noindex", Severity: Error, Title: "Entry page tells search engines not to list it", Touches: TouchesSite,
			Why:   "The site's most important page is dropped from search results. The cause is often a setting left over from a test site, which hides every other page too.",
			Fix:   "Remove the noindex named in the evidence; most content management systems have a “discourage search engines” setting that adds it. A test site that is hidden on purpose can be audited only by crawling it with --ignore noindex.",
			logic: startNoindex,
		},
		{
			ID: "indexable-few", Severity: Warning, Title: "Almost no page can be listed by search engines", Touches: TouchesSite, AcrossPages: true,
			Why:        "Nearly all of the site is kept out of search results. When so many pages are, the cause is usually one setting or template, and seldom meant.",
			Fix:        "Start with the commonest cause in the evidence, and look for it in the site's settings, its page template or robots.txt. A site that is meant to be private needs nothing.",
			Thresholds: []Threshold{{"indexable-few", 10, "percent"}, {"indexable-few-pages", 20, "pages"}},
			logic:      indexableFew,
		},
		{
			ID: "directives-conflict", Severity: Warning, Title: "Robots instructions contradict each other",
			Why:   "The page says both index and noindex, or both follow and nofollow. Search engines obey the stricter one, which may not be what you meant.",
			Fix:   "Decide which is right and remove the other. Two sources usually add them, such as the theme and a plug-in, or the page and the server's X-Robots-Tag header.",
			logic: onDirectives(directivesConflict),
		},
		{
			ID: "unavailable-after-passed", Severity: Warning, Title: "Page's expiry date for search has passed",
			Why:   "After the date in unavailable_after, Google stops showing the page, although it still works.",
			Fix:   "If the page should still be found, remove the rule or move its date. If it has had its day, remove the links to it or redirect it.",
			logic: onDirectives(unavailableAfterPassed),
		},
		{
			ID: "noindex", Severity: Notice, Title: "Page tells search engines not to list it",
			Why: "The page cannot appear in search results. That is right for a basket, a login or search results, and costly for a product or a category.",
			Fix: "Look through the list for pages that should be found, and remove the noindex from those.",
			logic: onDirectives(func(r *run, d *document, directives []page.Directive) {
				if d.Flags.Has(page.Noindex) && !r.isEntryPage(d.urlRow) && !r.noindexBesideCanonical(d.urlRow) {
					r.report(d.urlRow, "%s", noindexSource(d, directives))
				}
			}),
		},
		{
			ID: "nofollow", Severity: Notice, Title: "Page tells search engines not to follow its links",
			Why: "None of the page's links pass on any value, and pages that are linked only from here may never be found.",
			Fix: "Remove the nofollow from the page's robots instructions. To disown single links, such as paid ones, give just those rel=\"nofollow\" or rel=\"sponsored\".",
			logic: onDirectives(func(r *run, d *document, directives []page.Directive) {
				if d.HTML && d.Flags.Has(page.Nofollow) {
					r.report(d.urlRow, "%s", directiveSaying(directives, "nofollow"))
				}
			}),
		},
		{
			ID: "robots-meta-in-body", Severity: Notice, Title: "Robots meta tag stands outside the head",
			Why: "Google obeys it there too, but other search engines may not. One that came along with a widget or pasted code can hide the page by accident.",
			Fix: "Move the tag into the page's <head>, or remove it if it is not meant for this page.",
			logic: onDirectives(func(r *run, d *document, directives []page.Directive) {
				at := slices.IndexFunc(directives, func(directive page.Directive) bool { return directive.Place == page.Body })
				if at >= 0 && !slices.ContainsFunc(d.facts.HeadLost, isRobotsMeta) { // else head-ends-early has the cause
					r.report(d.urlRow, "%s in the body", directiveAsWritten(directives[at]))
				}
			}),
		},
	}
}

// onDirectives makes the logic of a check that judges each page by the directives addressed to the crawl.
func onDirectives(judge func(*run, *document, []page.Directive)) func(*run) {
	return func(r *run) {
		agents := walk.DirectiveAgents(r.Setup)
		var directives []page.Directive
		onPage(func(d *document) bool { return servesPage(d.urlRow) }, func(r *run, d *document) {
			directives = directives[:0]
			for _, directive := range d.facts.Directives {
				if directive.Agent == "" || slices.Contains(agents, directive.Agent) {
					directives = append(directives, directive)
				}
			}
			judge(r, d, directives)
		})(r)
	}
}

// isEntryPage is false in a list crawl, whose first URL is like any other.
func (s *site) isEntryPage(row *urlRow) bool {
	return row.URL == s.Info.Entry && len(s.Setup.List) == 0
}

func startNoindex(r *run) {
	switch {
	case !r.needsEntryPage():
	case r.Setup.Ignore.Noindex:
		r.skip("the crawl was made with --ignore noindex")
	default:
		onDirectives(func(r *run, d *document, directives []page.Directive) {
			if r.isEntryPage(d.urlRow) && d.Flags.Has(page.Noindex) {
				r.report(d.urlRow, "%s", noindexSource(d, directives))
			}
		})(r)
	}
}

// directiveSays reports whether a directive holds a rule, or the shorthand that includes it.
func directiveSays(d page.Directive, rule string) bool {
	shorthand := "all"
	if strings.HasPrefix(rule, "no") {
		shorthand = "none"
	}
	return slices.Contains(d.Rules, rule) || slices.Contains(d.Rules, shorthand)
}

// directiveSaying shows the first directive that holds a rule.
func directiveSaying(directives []page.Directive, rule string) string {
	for _, d := range directives {
		if directiveSays(d, rule) {
			return directiveAsWritten(d)
		}
	}
	return rule
}

func directiveAsWritten(d page.Directive) string {
	rules := strings.Join(d.Rules, ", ")
	switch {
	case d.Place != page.Header:
		return fmt.Sprintf("meta %s %s", cmp.Or(d.Agent, "robots"), quote(rules))
	case d.Agent != "":
		rules = d.Agent + ": " + rules
	}
	return "X-Robots-Tag header " + quote(rules)
}

// directivesConflict accepts a stricter rule for one robot than for all, which works as intended.
func directivesConflict(r *run, d *document, directives []page.Directive) {
	for _, rule := range [...]struct{ allow, forbid string }{{"index", "noindex"}, {"follow", "nofollow"}} {
		if rule.forbid == "noindex" && r.Setup.Ignore.Noindex || rule.forbid == "nofollow" && r.Setup.Ignore.MetaNofollow {
			continue
		}
		var tried []string // one directive for each agent keeps this linear
		for _, strict := range directives {
			if !directiveSays(strict, rule.forbid) || slices.Contains(tried, strict.Agent) {
				continue
			}
			tried = append(tried, strict.Agent)
			at := slices.IndexFunc(directives, func(lax page.Directive) bool {
				return directiveSays(lax, rule.allow) && (strict.Agent == "" || strict.Agent == lax.Agent)
			})
			if at >= 0 {
				sources := slices.Compact([]string{directiveAsWritten(directives[at]), directiveAsWritten(strict)})
				r.report(d.urlRow, "%s; %s wins", strings.Join(sources, " against "), rule.forbid)
				return
			}
		}
	}
}
