package report

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
)

// Overview is the summary with what is shown beside it.
type Overview struct {
	*Summary
	// Analyses is null unless they were asked for or the crawl has groups.
	Analyses *Analyses `json:"analyses"`
	// Comparison is null without a previous crawl.
	Comparison *Comparison `json:"comparison"`
	// ClusterProject is the crawl's project if a cluster has it, where other commands reach it.
	ClusterProject string `json:"-"`
}

// OverviewOptions say what an overview holds.
type OverviewOptions struct {
	// Listed is the length of each list.
	Listed int
	Full   bool
	// Previous may be nil.
	Previous *analyze.Crawl
	// Summary, unless nil, is the crawl's, worked out before.
	Summary *Summary
}

// NewOverview summarises a crawl.
func NewOverview(ctx context.Context, c *analyze.Crawl, o OverviewOptions) (overview *Overview, err error) {
	if overview = (&Overview{Summary: o.Summary}); o.Summary == nil {
		if overview.Summary, err = Summarize(ctx, c, o.Listed); err != nil {
			return nil, err
		}
	}
	if o.Full || c.Lens.Groups != nil {
		if overview.Analyses, err = Analyse(ctx, c, o.Listed); err != nil {
			return nil, err
		}
	}
	if o.Previous != nil {
		overview.Comparison, err = Compare(ctx, o.Previous, c, CompareOptions{Listed: o.Listed})
	}
	return overview, err
}
