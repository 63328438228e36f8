package report

import (
	"context"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
)

// A large crawl stores its models with the longest lists that a screen or the HTML report shows. A shorter list is
// the start of the stored one, and a longer one is computed.
const (
	storedItems    = 100
	storedExamples = 200
)

// The names of the stored models.
const (
	summaryModel  = "summary"
	auditModel    = "audit"
	analysesModel = "analyses"
	sightModel    = "sight"
)

// Makers work out the models of this package that a large crawl stores.
func Makers() []analyze.Maker {
	return []analyze.Maker{
		keepSummary, analyze.Keeping(sightModel, readSight),
		analyze.Keeping(analysesModel, func(ctx context.Context, c *analyze.Crawl) (*Analyses, error) { return analyse(ctx, c, storedItems) }),
	}
}

// keepSummary stores the long lists of findings apart, as a summary shows few.
func keepSummary(ctx context.Context, c *analyze.Crawl, keep func(string, any)) error {
	s, err := summarize(ctx, c, storedItems, storedExamples)
	if err != nil {
		return err
	}
	keep(auditModel, s.Audit)
	s.Crawl, s.Audit = About{}, withExamples(s.Audit, auditExamples)
	keep(summaryModel, s)
	return nil
}

// storedSummary is nil unless there is one with lists of this length.
func storedSummary(ctx context.Context, c *analyze.Crawl, listed int) (*Summary, error) {
	if listed > storedItems {
		return nil, nil
	}
	s, found, err := analyze.Stored[*Summary](ctx, c, summaryModel)
	if !found {
		return nil, err
	}
	s.Crawl, s.Audit = describeWhole(c), withExamples(s.Audit, min(listed, sourcesListed))
	cut(listed, &s.Links.MostLinked, &s.Links.LeastLinked, &s.Links.BestScored)
	cut(listed, &s.Links.ExternalHosts)
	cut(listed, &s.LoadTimes.Slowest)
	cut(listed, &s.Titles.MostRepeated, &s.Descriptions.MostRepeated)
	cut(listed, &s.Broken.Targets)
	cut(listed, &s.Traps)
	cut(listed, &s.Sitemaps.Files.Items)
	if s.NeedsRendering != nil {
		if s.NeedsRendering.Command, err = renderCommand(c); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// storedAnalyses is nil unless there are some with lists of this length.
func storedAnalyses(ctx context.Context, c *analyze.Crawl, listed int) (*Analyses, error) {
	if listed > storedItems {
		return nil, nil
	}
	a, found, err := analyze.Stored[*Analyses](ctx, c, analysesModel)
	if !found {
		return nil, err
	}
	cut(listed, &a.Anchors.Items)
	cut(listed, &a.Redirects.Chains.Items, &a.Redirects.Loops.Items)
	cut(listed, &a.ExactDuplicates.Items, &a.NearDuplicates.Items)
	cut(listed, &a.Parameters.Items)
	cut(listed, &a.Groups.Items, &a.Directories.Items)
	for i := range a.Anchors.Items {
		cut(listed, &a.Anchors.Items[i].Texts.Items)
	}
	for _, sets := range [][]DuplicateSet{a.ExactDuplicates.Items, a.NearDuplicates.Items} {
		for i := range sets {
			cut(max(listed, leastDuplicates), &sets[i].Pages.Items)
		}
	}
	return a, nil
}

// ReadAudit is audit.Read, from what is stored if that serves.
func ReadAudit(ctx context.Context, c *analyze.Crawl, examples int) (*audit.Result, error) {
	if examples <= storedExamples {
		if result, found, err := analyze.Stored[*audit.Result](ctx, c, auditModel); err != nil {
			return nil, err
		} else if found {
			return withExamples(result, examples), nil
		}
	}
	return audit.Read(ctx, c, examples)
}

func withExamples(whole *audit.Result, examples int) *audit.Result {
	result := *whole
	result.Checks = slices.Clone(whole.Checks)
	for i := range result.Checks {
		cut(examples, &result.Checks[i].Examples)
	}
	return &result
}

func cut[T any](length int, lists ...*[]T) {
	for _, list := range lists {
		*list = (*list)[:min(len(*list), length)]
	}
}
