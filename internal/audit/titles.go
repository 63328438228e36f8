package audit

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/serp"
)

func titleChecks() []Check {
	return []Check{
		{
			ID: "title-missing", Severity: Error, Title: "Page has no title",
			Why: "The title is the headline of a search result and the strongest hint at what a page is about. Without one, search engines make one up.",
			Fix: "Give the page a <title> in its head that says what it offers, in about 30 to 60 characters.",
			logic: onContent(func(r *run, d *document) {
				switch at := slices.IndexFunc(d.facts.Titles, func(t page.Placed) bool { return t.Text != "" }); {
				case at < 0:
					r.reportLack(d.urlRow, "no <title>, or an empty one")
				case at > 0:
					r.report(d.urlRow, "an empty <title> comes first and hides %s", quote(d.facts.Titles[at].Text))
				}
			}),
		},
		{
			ID: "title-duplicate", Severity: Warning, Title: "Page has the same title as another", AcrossPages: true,
			Why:   "People cannot tell the pages apart in search results, and search engines cannot tell which one to show.",
			Fix:   "Put what is particular to each page into its title, such as its subject, model or town.",
			logic: onSharedText("title", rowTitle, isContent),
		},
		{
			ID: "title-multiple", Severity: Warning, Title: "Page has more than one title",
			Why: "Browsers show the first title, but a search engine may take another or join them.",
			Fix: "Keep one <title>. Often the theme writes one and an SEO plugin another: turn one of them off.",
			logic: onContent(func(r *run, d *document) {
				if d.Title != "" {
					reportSeveral(r, d, "titles", d.facts.Titles)
				}
			}),
		},
		{
			ID: "title-long", Severity: Warning, Title: "Title is too long for search results",
			Why:        "Search results cut a long title short or rewrite it, so people may not see the words that would make them click.",
			Fix:        "Shorten the title, and put the words that matter first. The site's name can go last, or go altogether.",
			Thresholds: []Threshold{{"title-long", 60, "characters"}, {"title-long-px", 561, "pixels"}},
			logic:      onLongText(rowTitle, serp.TitleWidth),
		},
		{
			ID: "title-short", Severity: Notice, Title: "Title is short",
			Why:        "A short title leaves room unused that could tell people and search engines more about the page.",
			Fix:        "Add what someone would search for, such as the subject, a brand or your town.",
			Thresholds: []Threshold{{"title-short", 30, "characters"}},
			logic:      onShortText(rowTitle),
		},
		{
			ID: "title-outside-head", Severity: Notice, Title: "Title is outside the head",
			Why: "A title belongs in the page's head. Browsers find one elsewhere, but other programs that read the page may not.",
			Fix: "Move the <title> between <head> and </head>.",
			logic: onContent(func(r *run, d *document) {
				// One that was written in the head is the fault of what ended the head early.
				if d.Title != "" && len(d.facts.Titles) > 0 && d.facts.Titles[0].Place == page.Body && !slices.Contains(d.facts.HeadLost, "title") {
					r.report(d.urlRow, "%s stands in the body", quote(d.Title))
				}
			}),
		},
	}
}

func reportSeveral(r *run, d *document, nouns string, texts []page.Placed) {
	if len(texts) > 1 {
		r.report(d.urlRow, "%d %s: %s, %s%s", len(texts), nouns, quote(texts[0].Text), quote(texts[1].Text), andOthers(len(texts)-2))
	}
}
