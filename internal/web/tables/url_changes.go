package tables

import (
	"context"
	"strconv"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// changes sets a URL against the compared crawl. Note is for when there are no Rows.
type changes struct {
	Note string
	Rows []change
}

type change struct{ Name, Then, Now string }

func changesOf(ctx context.Context, c *ui.Crawl, u weburl.URL, now *store.Row) (*changes, error) {
	if c.Previous == nil || c.Previous.Info.Entry.Origin() != c.Info.Entry.Origin() {
		return nil, nil
	}
	then, err := rowOf(ctx, c.Previous.File, u)
	switch {
	case err != nil, then == nil && now == nil:
		return nil, err
	case then == nil:
		return &changes{Note: "The earlier crawl did not meet this URL."}, nil
	case now == nil:
		return &changes{Note: "The earlier crawl met this URL: " + answerOf(then).Tags[0].Text + "."}, nil
	}
	found := &changes{Note: "Its answer, indexability, level and texts are as they were."}
	before := compared(then)
	for i, after := range compared(now) {
		if before[i] != after && (i == 0 || then.State == page.Fetched && now.State == page.Fetched) {
			found.Rows = append(found.Rows, change{after[0], before[i][1], after[1]})
		}
	}
	return found, nil
}

// compared lists the names and values that are set against each other, the answer first.
func compared(r *store.Row) [][2]string {
	var indexability, level string
	if r.Judged {
		indexability = report.Indexability(r)
	}
	if r.Level >= 0 {
		level = strconv.Itoa(r.Level)
	}
	return [][2]string{
		{"Answer", answerOf(r).Tags[0].Text}, {"Indexability", indexability}, {"Level", level}, {"Title", r.Title}, {"Description", r.Description},
		{"H1", r.H1}, {"Canonical", string(r.Canonical)}, {"Words", termtext.Number(r.Words)},
	}
}
