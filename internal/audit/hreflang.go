package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitemap"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func hreflangChecks() []Check {
	return []Check{
		{
			ID: "hreflang-invalid", Severity: Error, Title: "hreflang entry is not valid",
			Why:   "hreflang tells search engines which version of a page to show for each language and country. They ignore an entry with an unknown code or an unusable URL, and any in the body of a page.",
			Fix:   "Use a two-letter language, optionally followed by a hyphen and a two-letter country, such as de or en-GB, with a full URL, in the <head> or the sitemap. A country alone is not allowed.",
			logic: onAlternates(hreflangInvalid),
		},
		{
			ID: "hreflang-broken", Severity: Error, Title: "hreflang points to a page that does not work", Touches: TouchesSources,
			Why:   "The version named for a language gives an error, so people searching in that language are shown another version or none.",
			Fix:   "Correct the URL on the pages or in the sitemap that name it, or remove the entry if there is no such translation.",
			logic: onAlternateTargets(func(r *run, target *urlRow, _ bool) ruling { return r.ruleOnArrival(target) }),
		},
		{
			ID: "hreflang-conflict", Severity: Error, Title: "hreflang names two URLs for one language",
			Why:   "Search engines cannot tell which of the two to show, and may ignore both.",
			Fix:   "Keep one URL for each code. If the versions are for different countries, add the country, as in en-GB and en-US.",
			logic: onAlternates(hreflangConflict),
		},
		{
			ID: "hreflang-no-return", Severity: Warning, Title: "Translation does not point back with hreflang",
			Why:   "Google accepts two pages as versions of each other only when each names the other. Otherwise it ignores the entry.",
			Fix:   "Put the same full set of hreflang entries on every version of the page, or on its entry in the sitemap, with exactly the same URLs.",
			logic: hreflangNoReturn,
		},
		{
			ID: "hreflang-no-self", Severity: Warning, Title: "hreflang leaves out the page itself",
			Why: "Each version has to list itself beside the others. Without that, search engines may not know which language this page is for.",
			Fix: "Add an entry with this page's own language and its exact canonical URL.",
			logic: onAlternates(func(r *run, d *document, alternates []page.Reference) {
				if !slices.ContainsFunc(alternates, func(a page.Reference) bool { return namesItself(d.urlRow, a) }) {
					r.reportLack(d.urlRow, "names %s as %s%s, but not this URL", alternates[0].Raw, quote(alternates[0].Lang), andOthers(len(alternates)-1))
				}
			}),
		},
		{
			ID: "hreflang-to-nonindexable", Severity: Warning, Title: "hreflang points to a page that cannot be listed", Touches: TouchesSources,
			Why:   "The URL redirects, says noindex, names another canonical or is blocked by robots.txt, so search engines cannot show it for its language.",
			Fix:   "Name the translation's final, canonical URL in hreflang. Each translation needs a canonical to itself, not to the original language.",
			logic: onAlternateTargets(ruleOnListing),
		},
		{
			ID: "hreflang-relative", Severity: Warning, Title: "hreflang has a relative URL",
			Why: "Google asks for full URLs in hreflang, and may ignore an entry without one.",
			Fix: "Write each address in full, beginning with https://.",
			logic: onAlternates(func(r *run, d *document, alternates []page.Reference) {
				if at := slices.IndexFunc(alternates, func(a page.Reference) bool { return a.Relative && a.URL != "" }); at >= 0 {
					r.report(d.urlRow, "hreflang %s has the URL %s", quote(alternates[at].Lang), quote(alternates[at].Raw))
				}
			}),
		},
		{
			ID: "hreflang-no-default", Severity: Notice, Title: "hreflang has no x-default",
			Why: "x-default names the version for people whose language you do not offer. Without it, search engines pick one.",
			Fix: "Add an entry with hreflang=\"x-default\" for your main version or for a page where visitors choose their language.",
			logic: onAlternates(func(r *run, d *document, alternates []page.Reference) {
				translated := slices.ContainsFunc(alternates, func(a page.Reference) bool { return !namesItself(d.urlRow, a) })
				if translated && !slices.ContainsFunc(alternates, func(a page.Reference) bool { return isDefaultCode(a.Lang) }) {
					r.reportLack(d.urlRow, "has hreflang %s%s, but no x-default", quote(alternates[0].Lang), andOthers(len(alternates)-1))
				}
			}),
		},
		{
			ID: "hreflang-lang-mismatch", Severity: Notice, Title: "hreflang and the page's lang disagree",
			Why:   "The page gives itself one language in hreflang and another in <html lang>, so one is wrong. Screen readers and translation tools go by lang.",
			Fix:   "Correct the one that does not match the text. A template often has the same lang for every translation.",
			logic: onAlternates(hreflangLangMismatch),
		},
	}
}

// alternatesCount reports whether search engines act on a page's hreflang. On a copy of another page they do not.
func (s *site) alternatesCount(d *document) bool {
	return len(d.facts.Alternates) > 0 && (d.content || d.Indexable)
}

// onAlternates makes the logic of a check on a page's hreflang entries, in itself or in sitemaps, of which there is at
// least one.
func onAlternates(judge func(*run, *document, []page.Reference)) func(*run) {
	return func(r *run) {
		onPage(r.alternatesCount, func(r *run, d *document) {
			r.postscript = r.alternatesListed(d.urlRow)
			judge(r, d, d.facts.Alternates)
			r.postscript = ""
		})(r)
	}
}

// namesItself allows for a page that counts only under --ignore canonical.
func namesItself(row *urlRow, a page.Reference) bool {
	return a.URL == row.URL || a.URL != "" && a.URL == row.Canonical
}

func hreflangInvalid(r *run, d *document, alternates []page.Reference) {
	// When the head ended early, head-ends-early has the cause.
	misplaced := !slices.ContainsFunc(d.facts.HeadLost, isAlternateLink) &&
		!slices.ContainsFunc(alternates, func(a page.Reference) bool { return a.Place != page.Body })
	var problems []string
	for _, a := range alternates {
		switch problem := sitemap.LanguageProblem(a.Lang); {
		case problem != "":
			problems = append(problems, "hreflang "+quote(a.Lang)+": "+problem)
		case a.URL == "":
			problems = append(problems, fmt.Sprintf("hreflang %s: %s is no http or https URL", quote(a.Lang), quote(a.Raw)))
		case misplaced:
			problems = append(problems, "hreflang "+quote(a.Lang)+" stands in the body")
		}
	}
	if len(problems) > 0 {
		r.report(d.urlRow, "%s%s", problems[0], strings.Replace(andOthers(len(problems)-1), " and", "; and", 1))
	}
}

func hreflangConflict(r *run, d *document, alternates []page.Reference) {
	named := map[string]weburl.URL{}
	for _, a := range alternates {
		if a.URL == "" || a.Place == page.Body {
			continue
		}
		code := strings.ToLower(a.Lang)
		if other := named[code]; other != "" && other != a.URL {
			r.report(d.urlRow, "hreflang %s names both %s and %s", quote(a.Lang), other, a.URL)
			return
		}
		named[code] = a.URL
	}
}

// hreflangLangMismatch accepts a page that serves several languages' readers, as long as one is its own.
func hreflangLangMismatch(r *run, d *document, alternates []page.Reference) {
	written, known := baseLanguage(d.Lang)
	var other string
	for _, a := range alternates {
		if !known || !namesItself(d.urlRow, a) || isDefaultCode(a.Lang) || sitemap.LanguageProblem(a.Lang) != "" {
			continue
		}
		if own, _ := baseLanguage(a.Lang); own == written {
			return
		}
		other = a.Lang
	}
	if other != "" {
		r.report(d.urlRow, "its own hreflang is %s, but its lang is %s", quote(other), quote(d.Lang))
	}
}
