package audit

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func structureChecks() []Check {
	checks := placeInSiteChecks()
	for i := range checks {
		checks[i].logic = sparingCopies(checks[i].logic)
	}
	return slices.Concat(checks, linkMarkupChecks())
}

// sparingCopies leaves a check's findings on only the first page of each set that content-duplicate reports: the
// others should not be there at all.
func sparingCopies(logic func(*run)) func(*run) {
	return func(r *run) {
		logic(r)
		r.spared = r.survey.laterCopy
	}
}

func placeInSiteChecks() []Check {
	return []Check{
		{
			ID: "orphan", Severity: Warning, Title: "Page is in the sitemap, but no link leads to it", AcrossPages: true,
			Why:   "Visitors cannot click their way to it, and search engines take a page that the site itself does not link for unimportant.",
			Fix:   "If the page matters, link it from its category or a related page, with an <a href> and not by script alone. If it is left over, redirect or remove it and take it out of the sitemap.",
			logic: orphans,
		},
		{
			ID: "level-deep", Severity: Warning, Title: "Page is many clicks from the home page", AcrossPages: true,
			Why:        "Few visitors click that far, and search engines visit deep pages less often and take them to matter less.",
			Fix:        "Link the page from a category or another page nearer the top. In long lists, link page numbers and not only “next”.",
			Thresholds: []Threshold{{"level-deep", 4, "clicks"}},
			logic:      judgeLevels,
		},
		{
			ID: "linked-only-from-nonindexable", Severity: Warning, Title: "Page is linked only from pages kept out of search", AcrossPages: true,
			Why:   "Search engines seldom return to pages that they do not index, and in time stop following their links. This page may then drop out too.",
			Fix:   "Link the page from one that is indexed, such as its category. Or let the pages that link to it be indexed.",
			logic: onInlinks(judgeNonindexableInlinks),
		},
		{
			ID: "dead-end", Severity: Warning, Title: "Page links to no other page of the site",
			Why:   "A visitor who lands here from a search has nowhere to go but back, and the page passes none of its standing on.",
			Fix:   "Add the site's menu, or links to related pages. Use <a href> for them: search engines do not press buttons.",
			logic: onPage(isWholeContent, judgeDeadEnd),
		},
		{
			ID: "single-inlink", Severity: Notice, Title: "Only one page links to this page", AcrossPages: true,
			Why:   "Search engines judge a page's importance by the links to it. With one link it counts for little, and it is lost if that link goes.",
			Fix:   "If the page matters, link it from related products, articles or categories too.",
			logic: onInlinks(judgeSingleInlink),
		},
		{
			ID: "links-many", Severity: Notice, Title: "Page has very many links",
			Why:        "Each link gets a smaller share of the page's standing, and visitors struggle to find the one they want.",
			Fix:        "Split a long list over several pages, and keep menus to the main categories.",
			Thresholds: []Threshold{{"links-many", 1000, "links"}},
			logic:      onContent(judgeLinkCount),
		},
	}
}

func judgeLevels(r *run) {
	if !r.needsFollowedLinks() {
		return
	}
	onContentRow(func(r *run, row *urlRow) {
		if float64(row.Level) > r.threshold("level-deep") {
			r.reportLinked(row, "%s from the entry page", termtext.Count(int(row.Level), "click"))
		}
	})(r)
}

// judgeDeadEnd spares a site of one page, and what is only shown in a frame.
func judgeDeadEnd(r *run, d *document) {
	if d.Level == 0 && len(r.Setup.List) == 0 || d.Via == page.LinkFrame && d.Inlinks == 0 {
		return
	}
	leadsOn := slices.ContainsFunc(d.links, func(l page.Link) bool {
		return (l.Type == page.LinkA || l.Type == page.LinkFrame || l.Type == page.LinkRefresh) &&
			l.Target != d.ID && r.rows[l.Target].Kind == page.KindPage
	})
	if !leadsOn {
		r.reportLinked(d.urlRow, "no link to another page of the site")
	}
}

// judgeLinkCount leaves out links within the page, such as its table of contents.
func judgeLinkCount(r *run, d *document) {
	limit, links := r.threshold("links-many"), 0
	if float64(len(d.links)) <= limit {
		return
	}
	for i := range d.links {
		if l := &d.links[i]; l.Type == page.LinkA && l.Target != d.ID {
			links++
		}
	}
	if float64(links) > limit {
		r.report(d.urlRow, "%s to other pages", termtext.Count(links, "link"))
	}
}
