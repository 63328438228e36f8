package report

import (
	"cmp"
	"context"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Links describes the <a> links.
type Links struct {
	Internal int `json:"internal"`
	External int `json:"external"`
	// InternalPerPage and ExternalPerPage count the pages by how many links they have.
	InternalPerPage []Tally `json:"internal_per_page"`
	ExternalPerPage []Tally `json:"external_per_page"`
	// ByTargetStatus counts the links between internal pages by what their target answered.
	ByTargetStatus []Tally `json:"by_target_status"`
	// MostLinked and BestScored are among all pages, LeastLinked among the indexable ones.
	MostLinked  []Target `json:"most_linked"`
	LeastLinked []Target `json:"least_linked"`
	BestScored  []Target `json:"best_scored"`
	// ExternalHosts counts the links to each of the most linked other sites.
	ExternalHosts []Tally `json:"external_hosts"`
}

// Target is a page with the links to it.
type Target struct {
	URL           weburl.URL `json:"url"`
	Inlinks       int        `json:"inlinks"`
	UniqueInlinks int        `json:"unique_inlinks"`
	// LinkScore is null for what is no page that answered 200.
	LinkScore *float64 `json:"link_score"`
}

type linkCounter struct {
	Links
	listed                    int
	internalPer, externalPer  *histogram
	byStatus, hosts           map[string]int
	most, least, bestByScores *top[Target]
}

func newLinkCounter(listed int) *linkCounter {
	byURL := func(a, b Target) int { return cmp.Compare(a.URL, b.URL) }
	fewer := func(a, b Target) int {
		return cmp.Or(cmp.Compare(a.UniqueInlinks, b.UniqueInlinks), cmp.Compare(a.Inlinks, b.Inlinks))
	}
	return &linkCounter{
		listed: listed, byStatus: map[string]int{}, hosts: map[string]int{},
		internalPer:  newHistogram(InternalLinkBands()),
		externalPer:  newHistogram(ExternalLinkBands()),
		most:         newTop(listed, func(a, b Target) int { return cmp.Or(fewer(b, a), byURL(a, b)) }),
		least:        newTop(listed, func(a, b Target) int { return cmp.Or(fewer(a, b), byURL(a, b)) }),
		bestByScores: newTop(listed, func(a, b Target) int { return cmp.Or(cmp.Compare(*b.LinkScore, *a.LinkScore), byURL(a, b)) }),
	}
}

func (c *linkCounter) add(r *store.Row) {
	if r.Kind == page.KindExternal && r.Inlinks > 0 {
		c.hosts[r.URL.Host()] += r.Inlinks
	}
	if r.Kind != page.KindPage {
		return
	}
	if r.HTML {
		c.Internal += r.OutlinksInternal
		c.External += r.OutlinksExternal
		c.internalPer.add(r.OutlinksInternal)
		c.externalPer.add(r.OutlinksExternal)
	}
	target := Target{URL: r.URL, Inlinks: r.Inlinks, UniqueInlinks: r.UniqueInlinks}
	if r.Score >= 0 {
		target.LinkScore = new(r.Score)
		c.bestByScores.add(target)
	}
	if r.Indexable && r.Level != 0 {
		c.least.add(target)
	}
	if r.Inlinks == 0 {
		return
	}
	c.most.add(target)
	c.byStatus[AnswerOf(r)] += r.Inlinks
}

func (c *linkCounter) result() Links {
	c.InternalPerPage, c.ExternalPerPage, c.ByTargetStatus = c.internalPer.bands, c.externalPer.bands, tallies(c.byStatus, byName)
	c.MostLinked, c.LeastLinked, c.BestScored = c.most.items, c.least.items, c.bestByScores.items
	c.ExternalHosts = tallies(c.hosts, byCount)[:min(len(c.hosts), c.listed)]
	return c.Links
}

// Answers counts some of the URLs shown by what came of them.
func Answers(ctx context.Context, c *analyze.Crawl, counted func(*store.Row) bool) ([]Tally, error) {
	counts := map[string]int{}
	err := c.EachRow(ctx, func(r *store.Row) {
		if counted(r) && c.Lens.Shows(r.ID) {
			counts[AnswerOf(r)]++
		}
	})
	return tallies(counts, byName), err
}

// InternalLinkBands are the bands of Links.InternalPerPage.
func InternalLinkBands() []Band {
	return []Band{{0, "0"}, {1, "1-10"}, {11, "11-30"}, {31, "31-100"}, {101, "101-300"}, {301, "301+"}}
}

// ExternalLinkBands are the bands of Links.ExternalPerPage.
func ExternalLinkBands() []Band {
	return []Band{{0, "0"}, {1, "1-2"}, {3, "3-5"}, {6, "6-10"}, {11, "11-30"}, {31, "31+"}}
}
