package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/compare"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// CompareOptions steer a comparison.
type CompareOptions struct {
	// MapHosts makes pairs of hosts one, in either direction.
	MapHosts []setup.HostMap
	// Listed is the length of each list of URLs or findings, and 0 for all of them.
	Listed int
}

// Comparison is what changed between two crawls.
type Comparison struct {
	Old About `json:"old"`
	New About `json:"new"`
	// Comparable is false when the crawls did not cover the same ground, so that no trend says much.
	Comparable bool                 `json:"comparable"`
	Warnings   []ComparisonWarning  `json:"warnings"`
	Settings   []compare.Difference `json:"settings"`
	// Trends has every figure of the summaries. Checks has every check, in the order of the new audit.
	Trends   []Trend           `json:"trends"`
	Checks   []CheckTrend      `json:"checks"`
	URLs     *compare.URLs     `json:"urls"`
	Findings *compare.Findings `json:"findings"`
}

// ComparisonWarning is a reason to read a comparison with care.
type ComparisonWarning struct {
	// Code is different-sites, old-partial, new-partial, old-missed-pages, new-missed-pages, setups-differ,
	// rendering-differs, same-crawl, new-is-older or pages-deindexed.
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Trend returns the trend with a key, or the zero value.
func (c *Comparison) Trend(key string) Trend {
	if at := slices.IndexFunc(c.Trends, func(t Trend) bool { return t.Key == key }); at >= 0 {
		return c.Trends[at]
	}
	return Trend{}
}

// Compare compares two crawls. Open the old one through the new one's view, as workspace.OpenBeside does.
func Compare(ctx context.Context, older, newer *analyze.Crawl, o CompareOptions) (*Comparison, error) {
	if c, err := readComparison(ctx, older, newer, o); c != nil || err != nil {
		return c, err
	}
	return compareCrawls(ctx, older, newer, o)
}

func compareCrawls(ctx context.Context, older, newer *analyze.Crawl, o CompareOptions) (*Comparison, error) {
	pair, err := compare.Match(ctx, older, newer, o.MapHosts)
	if err != nil {
		return nil, err
	}
	then, err := newFigures(ctx, older)
	if err != nil {
		return nil, err
	}
	now, err := newFigures(ctx, newer)
	if err != nil {
		return nil, err
	}
	c := &Comparison{Old: then.Crawl, New: now.Crawl}
	if c.Settings, err = pair.Differences(); err != nil {
		return nil, err
	}
	// The findings take the most room to work out, so they come while the other lists take none.
	if c.Findings, err = pair.Findings(ctx, o.Listed); err != nil {
		return nil, err
	}
	if c.URLs, err = pair.URLs(ctx, o.Listed, Indexability); err != nil {
		return nil, err
	}
	c.Warnings = compareWarnings(c.Old, c.New, pair.SameSite(), c.Settings)
	deindexed := deindexedWarning(pair)
	c.Warnings = append(deindexed, c.Warnings...)
	if newer.Info.Started.Before(older.Info.Started) && c.Old.URL.Origin() == c.New.URL.Origin() {
		c.Warnings = append(c.Warnings, ComparisonWarning{"new-is-older",
			"The new crawl began before the old one, so every change reads backwards. Name the earlier crawl first."})
	}
	c.Comparable = c.Old.Complete && c.New.Complete && pair.SameSite() &&
		!slices.ContainsFunc(c.Settings, func(d compare.Difference) bool { return d.Reach })
	if c.Comparable {
		ofOld, ofNew := pair.Coverage()
		c.weighGap(ofOld, "new-missed-pages", "The new crawl could not read %s that the old one read: they failed, were refused, or lie behind such pages.")
		c.weighGap(ofNew, "old-missed-pages", "The old crawl could not read %s that the new one read: they failed, were refused, or lie behind such pages.")
	}
	c.Trends = figureTrends(then, now, c.Comparable)
	c.doubtAuditTrends(len(deindexed) > 0)
	c.Checks = checkTrends(then.Audit, now.Audit, pair, c)
	return c, nil
}

// toleratedGap is the share of pages that a complete crawl may miss before its figures stop comparing. A large
// site nearly always has a few that time out.
const toleratedGap = 0.05

func (c *Comparison) weighGap(pages compare.Coverage, code, format string) {
	if pages.Missed > 0 {
		c.Warnings = append(c.Warnings, ComparisonWarning{code, fmt.Sprintf(format, termtext.Count(pages.Missed, "page"))})
		c.Comparable = c.Comparable && float64(pages.Missed) <= toleratedGap*float64(pages.Read)
	}
}

// alarmingLoss is the share of indexable pages whose loss is more than a site's usual turnover.
const alarmingLoss = 0.25

// deindexedWarning has a warning if a large share of the pages left search, and is otherwise empty.
func deindexedWarning(pair *compare.Pair) []ComparisonWarning {
	indexable, lost := pair.Deindexed()
	// In the smallest sites any one page is a large share.
	if lost == 0 || lost == 1 && indexable > 1 || float64(lost) < alarmingLoss*float64(indexable) {
		return []ComparisonWarning{}
	}
	return []ComparisonWarning{{"pages-deindexed", fmt.Sprintf(
		"%s of %s stopped being indexable, by a noindex, canonical, redirect or error. "+
			"Such pages drop out of search and their content is not audited, so fewer findings or a higher health score are no improvement.",
		termtext.Number(lost), termtext.Count(indexable, "indexable page"))}}
}

// compareWarnings says where two crawls did not cover the same ground.
func compareWarnings(older, newer About, sameSite bool, settings []compare.Difference) []ComparisonWarning {
	warnings := []ComparisonWarning{}
	warn := func(applies bool, code, format string, args ...any) {
		if applies {
			warnings = append(warnings, ComparisonWarning{code, fmt.Sprintf(format, args...)})
		}
	}
	warn(older.File == newer.File, "same-crawl", "The old and the new crawl are one and the same; crawlgauge list shows the others.")
	warn(!sameSite, "different-sites", "The crawls are of different sites, so their URLs do not match. If one is a copy of the other, add --map-host %s=%s.",
		older.URL.Host(), newer.URL.Host())
	warn(!older.Complete, "old-partial", "The old crawl is partial (%s), so what it lacks may have been there all along.", older.Ending)
	warn(!newer.Complete, "new-partial", "The new crawl is partial (%s), so what it lacks may still be there.", newer.Ending)
	const shown = 40
	var differences []string
	for _, d := range settings {
		if d.Setting == "render" {
			rendered := map[bool]string{true: "old", false: "new"}[d.New == ""]
			warn(true, "rendering-differs", "Only the %s crawl was rendered, so the other lacks the text and links that JavaScript adds, "+
				"and a difference need not be a change of the site. Crawl both with --render, or both without.", rendered)
			continue
		}
		values := fmt.Sprintf("%s, now %s", termtext.Fit(cmp.Or(d.Old, "not set"), shown), termtext.Fit(cmp.Or(d.New, "not set"), shown))
		if d.Old == d.New {
			values = "changed"
		}
		differences = append(differences, fmt.Sprintf("--%s (%s)", d.Setting, values))
	}
	warn(len(differences) > 0, "setups-differ", "The setups differ, which may explain some of the changes: %s.", strings.Join(differences, "; "))
	return warnings
}

// Sum returns the trend of the counts whose keys have a prefix, together. They must agree on what is better.
func (c *Comparison) Sum(prefix string) Trend {
	sum := Trend{Old: new(0.0), New: new(0.0)}
	for _, t := range c.Trends {
		if strings.HasPrefix(t.Key, prefix) && t.Change != nil {
			sum.Unit, sum.Up = t.Unit, t.Up
			*sum.Old += *t.Old
			*sum.New += *t.New
		}
	}
	return sum.judged(c.Comparable)
}
