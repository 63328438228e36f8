package audit

import (
	"errors"
	"strings"

	"golang.org/x/text/language"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func contentChecks() []Check {
	return []Check{
		{
			ID: "content-duplicate", Severity: Warning, Title: "Page has the same text as another", AcrossPages: true,
			Why:        "Search engines show only one of several equal pages, and may not pick yours. Links and visits are split between the copies.",
			Fix:        "Keep one URL and redirect the others to it with a 301. If visitors need them all, name the one to show in a canonical link on each.",
			Thresholds: []Threshold{{"content-duplicate-words", 20, "words"}},
			logic:      onSurvey(judgeCopies),
		},
		{
			ID: "content-near-duplicate", Severity: Warning, Title: "Page has nearly the same text as another", AcrossPages: true,
			Why:        "Pages that differ in only a few words compete for the same searches, and search engines often drop all but one.",
			Fix:        "Merge the pages, or write what is particular to each. For variants of one product, such as colours, point a canonical link at the main one.",
			Thresholds: []Threshold{{"content-near-duplicate", 90, "percent"}},
			logic:      judgeNearCopies,
		},
		{
			ID: "content-placeholder", Severity: Warning, Title: "Page still has placeholder text",
			Why:   "Filler such as “Lorem ipsum” or a sample page left from the installation looks unfinished to visitors, and can show in search results.",
			Fix:   "Replace the filler with real text, or unpublish the page until it is ready.",
			logic: judgePlaceholders,
		},
		{
			ID: ShellCheck, Severity: Warning, Title: "Page is empty without JavaScript",
			Why:        "The server sends an empty frame that scripts fill in. Google sees the content later, and many other search engines, AI assistants and link previews never do.",
			Fix:        "Turn on server-side rendering or pre-rendering, so that the text and links are in the HTML. To audit the page as a browser shows it, crawl with --render.",
			Thresholds: []Threshold{{ShellCheck, 40, "words"}},
			logic: onContent(func(r *run, d *document) {
				if d.shell {
					r.report(d.urlRow, "%s but %s", termtext.Count(d.facts.Scripts, "script"), shellText(d))
				}
			}),
		},
		{
			ID: "content-thin", Severity: Notice, Title: "Page has little text",
			Why:        "A page with few words of its own gives search engines little to match, so it seldom ranks. That is fine for a contact page, but not for one that should bring visitors.",
			Fix:        "Add what a visitor would ask about, or merge the page into a fuller one. Menus and footers do not count.",
			Thresholds: []Threshold{{"content-thin", 200, "words"}},
			logic: onPage(isWholeContent, func(r *run, d *document) {
				if float64(d.Words) < r.threshold("content-thin") {
					r.report(d.urlRow, "%s of main text", termtext.Count(int(d.Words), "word"))
				}
			}),
		},
		{
			ID: "lang-missing", Severity: Notice, Title: "Page does not state its language",
			Why: "Screen readers choose their pronunciation by the stated language, and browsers use it to hyphenate and to offer a translation.",
			Fix: `Add the language to the opening tag in the site's template, as in <html lang="en">.`,
			logic: onContentRow(func(r *run, row *urlRow) {
				if row.Lang == "" {
					r.reportLack(row, "no lang attribute on <html>, or an empty one")
				}
			}),
		},
		{
			ID: "lang-invalid", Severity: Notice, Title: "Page's language code is not valid",
			Why: "Browsers and screen readers ignore a code that they do not know, as if the page stated no language.",
			Fix: "Use a language code such as en, de or ja, with a hyphen before any region, as in en-GB. A country's code alone is not a language.",
			logic: onContentRow(func(r *run, row *urlRow) {
				if problem := htmlLangProblem(row.Lang); problem != "" {
					r.report(row, "lang is %s: %s", quote(row.Lang), problem)
				}
			}),
		},
	}
}

// htmlLangProblem judges a lang attribute by BCP 47, which allows more than hreflang does.
func htmlLangProblem(lang string) string {
	if lang == "" {
		return ""
	}
	var unknown language.ValueError
	switch tag, err := language.Raw.Parse(lang); {
	case errors.As(err, &unknown):
		return quote(unknown.Subtag()) + " is not a known code"
	case err != nil:
		return "not a language code"
	case strings.Contains(lang, "_"):
		return "write " + quote(tag.String()) + ", with a hyphen"
	default:
		return ""
	}
}
