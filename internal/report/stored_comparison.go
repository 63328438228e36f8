package report

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/compare"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// StoredChanges is the longest that the lists of a stored comparison get.
const StoredChanges = 1000

// storedLengths are those that the screens, the HTML report and the summary ask for. The checks take turns in a list
// of findings, so a short one is not the start of a long one.
func storedLengths() []int { return []int{StoredChanges, 50, 10} }

// storedComparison is a comparison with what its JSON leaves out.
type storedComparison struct {
	Comparison *Comparison
	// ByCheck is in the order of findingLists.
	ByCheck []map[string]int
}

func (c *Comparison) findingLists() []*compare.FindingList {
	return []*compare.FindingList{&c.Findings.New, &c.Findings.Fixed, &c.Findings.NotRechecked, &c.Findings.NewlyChecked}
}

// comparisonName holds all that a comparison depends on beyond the key of the newer crawl's models.
func comparisonName(older, newer *analyze.Crawl, listed int) string {
	then, now := describeWhole(older), describeWhole(newer)
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %q %q %s %s %t", older.ModelKey(), older.Info.Settings, newer.Info.Settings, then.Ending, now.Ending, then.File == now.File))
	return fmt.Sprintf("%s%d changes %x", analyze.Compared, listed, sum)
}

// ComparisonStored reports whether the newer crawl holds its comparison with the older one.
func ComparisonStored(ctx context.Context, older, newer *analyze.Crawl) (bool, error) {
	_, found, err := analyze.Stored[[]byte](ctx, newer, comparisonName(older, newer, slices.Min(storedLengths())))
	return found, err
}

// ComparisonModels compares two crawls, for the newer one to store.
func ComparisonModels(ctx context.Context, older, newer *analyze.Crawl) (models []store.Model, err error) {
	c, pair, err := compareCrawls(ctx, older, newer, CompareOptions{Listed: StoredChanges})
	if err != nil {
		return nil, err
	}
	c.Old, c.New = About{}, About{}
	stored := storedComparison{Comparison: c}
	for _, list := range c.findingLists() {
		stored.ByCheck = append(stored.ByCheck, list.ByCheck)
	}
	for _, listed := range storedLengths() {
		cut(listed, &c.URLs.Added.Listed, &c.URLs.Gone.Listed, &c.URLs.NotReached.Listed, &c.URLs.NewlyReached.Listed)
		cut(listed, &c.URLs.Changed.Listed)
		if slices.ContainsFunc(c.findingLists(), func(l *compare.FindingList) bool { return len(l.Listed) > listed }) {
			if c.Findings, err = pair.Findings(ctx, listed); err != nil {
				return nil, err
			}
		}
		m, err := newer.NewModel(comparisonName(older, newer, listed), stored)
		if err != nil {
			return nil, err
		}
		models = append(models, m)
	}
	return models, nil
}

// readComparison is nil unless a stored one serves.
func readComparison(ctx context.Context, older, newer *analyze.Crawl, o CompareOptions) (*Comparison, error) {
	if len(o.MapHosts) > 0 {
		return nil, nil
	}
	stored, found, err := analyze.Stored[storedComparison](ctx, newer, comparisonName(older, newer, o.Listed))
	if !found {
		return nil, err
	}
	c := stored.Comparison
	for i, list := range c.findingLists() {
		list.ByCheck = stored.ByCheck[i]
	}
	c.Old, c.New = describeWhole(older), describeWhole(newer)
	return c, nil
}
