package report

import (
	"cmp"
	"context"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// sourcesListed is how many of the places where a broken link stands are named.
const sourcesListed = 3

// Broken counts the link targets that lead nowhere, by table.
type Broken struct {
	Pages     int `json:"pages"`
	Resources int `json:"resources"`
	External  int `json:"external"`
	// Unverified counts the URLs that turned the crawler away, which may well work for people.
	Unverified int `json:"unverified"`
	// Targets lists those that most pages refer to.
	Targets []BrokenTarget `json:"targets"`
}

// Total counts all broken targets.
func (b Broken) Total() int { return b.Pages + b.Resources + b.External }

// BrokenTarget is a URL that leads nowhere.
type BrokenTarget struct {
	URL  weburl.URL `json:"url"`
	Kind page.Kind  `json:"kind"`
	// Answer is its status, why it failed, or "loop".
	Answer string `json:"answer"`
	// Referrers counts the URLs that refer to it, and Sources names the first of them.
	Referrers int      `json:"referrers"`
	Sources   []Source `json:"sources"`
}

type brokenCounter struct {
	Broken
	worst *top[*store.Row]
}

func newBrokenCounter(listed int) *brokenCounter {
	return &brokenCounter{worst: newTop(listed, func(a, b *store.Row) int {
		return cmp.Or(cmp.Compare(b.Referrers, a.Referrers), cmp.Compare(a.URL, b.URL))
	})}
}

func (c *brokenCounter) add(r *store.Row) {
	if analyze.Unverified(r) {
		c.Unverified++
	}
	if !analyze.Broken(r) && !entersLoop(r) {
		return
	}
	switch r.Kind {
	case page.KindPage:
		c.Pages++
	case page.KindResource:
		c.Resources++
	default:
		c.External++
	}
	c.worst.add(r)
}

// entersLoop reports whether a URL redirects without end, and is more than a hop of that loop.
func entersLoop(r *store.Row) bool {
	return r.Redirect != 0 && r.Final == 0 && !r.Flags.Has(page.Guessed) && (r.Inlinks > 0 || r.Via != page.LinkRedirect)
}

func (c *brokenCounter) result(ctx context.Context, crawl *analyze.Crawl) (Broken, error) {
	c.Targets = []BrokenTarget{}
	for _, r := range c.worst.items {
		sources, err := sourcesOf(ctx, crawl, r, sourcesListed)
		if err != nil {
			return Broken{}, err
		}
		answer := statusName(r)
		if entersLoop(r) {
			answer = "loop"
		}
		c.Targets = append(c.Targets, BrokenTarget{URL: r.URL, Kind: r.Kind, Answer: answer, Referrers: r.Referrers, Sources: sources})
	}
	return c.Broken, nil
}
