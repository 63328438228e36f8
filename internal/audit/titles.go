package audit

import "github.com/crawlgauge/crawlgauge/internal/store"

func titleChecks() []Check {
	return []Check{
		{
			ID: "title-missing", Severity: Error, Title: "Page has no title",
			Why: "The title is the headline of a search result and the strongest hint at what a page is about. Without one, search engines make one up.",
			Fix: "Give the page a <title> in its head that says what it offers, in about 30 to 60 characters.",
			logic: onContentRow(func(r *run, row *store.Row) {
				if row.Title == "" {
					r.report(row, "no <title>, or an empty one")
				}
			}),
		},
	}
}
