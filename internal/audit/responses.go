package audit

import (
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

func responseChecks() []Check {
	return []Check{
		{
			ID: "status-4xx", Severity: Error, Title: "Link to a page that is missing or refused", Touches: TouchesSources,
			Why: "Visitors who follow the link hit a dead end, and the link's value for search is lost.",
			Fix: "Correct or remove the links. If the page has moved, redirect its old URL to the new one with a 301.",
			logic: onRow(isRequested(page.KindPage), func(r *run, row *store.Row) {
				if analyze.Broken(row) && row.State == page.Fetched && row.Status < http.StatusInternalServerError {
					r.reportLinked(row, "answers %d", row.Status)
				}
			}),
		},
	}
}
