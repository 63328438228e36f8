package report

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/compare"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// A comparison is stored with short lists too, which are quicker to read.
const (
	fewChanges = 50
	// StoredChanges is the longest that the lists of a stored comparison get.
	StoredChanges = 1000
)

// storedComparison is a comparison with what its JSON leaves out, in the order of findingLists.
type storedComparison struct {
	Comparison *Comparison
	ByCheck    [4]map[string]int
	Ranks      [4][]int
}

func (c *Comparison) findingLists() []*compare.FindingList {
	return []*compare.FindingList{&c.Findings.New, &c.Findings.Fixed, &c.Findings.NotRechecked, &c.Findings.NewlyChecked}
}

// cut shortens the lists to what comparing with that length gives.
func (c *Comparison) cut(listed int) {
	cut(listed, &c.URLs.Added.Items, &c.URLs.Gone.Items, &c.URLs.NotReached.Items, &c.URLs.NewlyReached.Items)
	cut(listed, &c.URLs.Changed.Items)
	for _, list := range c.findingLists() {
		kept, ranks := list.Items[:0], list.Ranks[:0]
		for i, rank := range list.Ranks {
			if rank < listed {
				kept, ranks = append(kept, list.Items[i]), append(ranks, rank)
			}
		}
		list.Items, list.Ranks = kept, ranks
	}
}

// comparisonName holds all that a comparison depends on beyond the key of the newer crawl's models.
func comparisonName(older, newer *analyze.Crawl, listed int) string {
	then, now := describeWhole(older), describeWhole(newer)
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %q %q %s %s %t", older.ModelKey(), older.Info.Settings, newer.Info.Settings, then.Ending, now.Ending, then.File == now.File))
	return fmt.Sprintf("%s%d changes %x", analyze.Compared, listed, sum)
}

// ComparisonStored reports whether the newer crawl holds its comparison with the older one.
func ComparisonStored(ctx context.Context, older, newer *analyze.Crawl) (bool, error) {
	_, found, err := analyze.Stored[[]byte](ctx, newer, comparisonName(older, newer, fewChanges))
	return found, err
}

// ComparisonModels compares two crawls, for the newer one to store.
func ComparisonModels(ctx context.Context, older, newer *analyze.Crawl) (models []store.Model, err error) {
	c, err := compareCrawls(ctx, older, newer, CompareOptions{Listed: StoredChanges})
	if err != nil {
		return nil, err
	}
	c.Old, c.New = About{}, About{}
	for _, listed := range []int{StoredChanges, fewChanges} {
		c.cut(listed)
		stored := storedComparison{Comparison: c}
		for i, list := range c.findingLists() {
			stored.ByCheck[i], stored.Ranks[i] = list.ByCheck, list.Ranks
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
	length := fewChanges
	if o.Listed > fewChanges {
		length = StoredChanges
	}
	if o.Listed <= 0 || o.Listed > length || len(o.MapHosts) > 0 {
		return nil, nil
	}
	stored, found, err := analyze.Stored[storedComparison](ctx, newer, comparisonName(older, newer, length))
	if !found {
		return nil, err
	}
	c := stored.Comparison
	for i, list := range c.findingLists() {
		list.ByCheck, list.Ranks = stored.ByCheck[i], stored.Ranks[i]
	}
	c.Old, c.New = describeWhole(older), describeWhole(newer)
	c.cut(o.Listed)
	return c, nil
}
