package report

import (
	"cmp"
	"context"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// maxChainSteps is more than any browser follows.
const maxChainSteps = 50

// RedirectChains describes the redirects. A chain or loop is counted at each URL by which the site enters it.
type RedirectChains struct {
	// Total counts the URLs that redirect.
	Total int `json:"total"`
	// Chains take two or more redirects, the longest first.
	Chains excerpt.List[RedirectChain] `json:"chains"`
	Loops  excerpt.List[RedirectChain] `json:"loops"`
}

// RedirectChain is the way from a URL through its redirects.
type RedirectChain struct {
	// Hops counts the redirects; in a loop, until a URL comes again.
	Hops int `json:"hops"`
	// Inlinks counts the <a> links to its first URL.
	Inlinks int `json:"inlinks"`
	// Steps are its URLs, from the first to where it ends or repeats itself, and at most 50.
	Steps []Hop `json:"steps"`
}

// Hop is a URL on the way of a redirect.
type Hop struct {
	URL weburl.URL `json:"url"`
	// Answer is its status, why it failed, "skipped" or "pending".
	Answer string `json:"answer"`
}

// AnswerOf says in a word what came of a URL: its status, why it failed, "skipped" or "pending".
func AnswerOf(r *store.Row) string {
	if requested(r) {
		return statusName(r)
	}
	return string(r.State)
}

// chainStart is the little that is needed of a row to rank its chain.
type chainStart struct {
	url                      weburl.URL
	id, parent, final        page.ID
	hops, inlinks, referrers int
}

type chainCounter struct {
	total int
	// long holds the URLs that take more than one hop, and arrivals counts the redirects to each URL.
	long     []chainStart
	arrivals map[page.ID]int
}

func newChainCounter() *chainCounter { return &chainCounter{arrivals: map[page.ID]int{}} }

func (c *chainCounter) add(r *store.Row) {
	if r.Redirect == 0 {
		return
	}
	if c.total++; r.Redirect != r.ID {
		c.arrivals[r.Redirect]++
	}
	if r.Final == 0 || r.Hops > 1 {
		c.long = append(c.long, chainStart{r.URL, r.ID, r.Parent, r.Final, r.Hops, r.Inlinks, r.Referrers})
	}
}

func (c *chainCounter) result(ctx context.Context, crawl *analyze.Crawl, listed int) (result RedirectChains, err error) {
	worst := func(a, b chainStart) int {
		return cmp.Or(cmp.Compare(b.hops, a.hops), cmp.Compare(b.inlinks, a.inlinks), cmp.Compare(a.url, b.url))
	}
	chains, loops := newExcerpter(listed, worst), newExcerpter(listed, worst)
	for _, r := range c.long {
		switch entered := r.parent == 0 || r.referrers > c.arrivals[r.id]; {
		case entered && r.final == 0:
			loops.add(r)
		case entered:
			chains.add(r)
		}
	}
	result.Total = c.total
	if result.Chains, err = followChains(ctx, crawl, chains.result()); err == nil {
		result.Loops, err = followChains(ctx, crawl, loops.result())
	}
	return result, err
}

func followChains(ctx context.Context, c *analyze.Crawl, starts excerpt.List[chainStart]) (all excerpt.List[RedirectChain], err error) {
	all = excerpt.List[RedirectChain]{Total: starts.Total, Items: []RedirectChain{}}
	for _, start := range starts.Items {
		r, err := c.File.Row(ctx, start.id)
		if err != nil {
			return all, err
		}
		chain, seen := RedirectChain{Hops: r.Hops, Inlinks: r.Inlinks}, map[page.ID]bool{}
		for {
			chain.Steps = append(chain.Steps, Hop{r.URL, AnswerOf(r)})
			if r.Redirect == 0 || seen[r.ID] || len(chain.Steps) == maxChainSteps {
				break
			}
			seen[r.ID] = true
			if r, err = c.File.Row(ctx, r.Redirect); err != nil {
				return all, err
			}
		}
		chain.Hops = max(chain.Hops, len(chain.Steps)-1)
		all.Items = append(all.Items, chain)
	}
	return all, nil
}
