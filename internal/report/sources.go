package report

import (
	"context"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Source is where a link stands.
type Source struct {
	URL      weburl.URL `json:"url"`
	Type     string     `json:"type"`
	Anchor   string     `json:"anchor"`
	Position string     `json:"position"`
	Follow   bool       `json:"follow"`
}

// sourcesOf names up to limit of the URLs that refer to one, those nearest the entry page first.
func sourcesOf(ctx context.Context, c *analyze.Crawl, target *store.Row, limit int) ([]Source, error) {
	referrers, err := c.File.NearestSources(ctx, target.ID, limit)
	if err != nil {
		return nil, err
	}
	sources := []Source{}
	for _, from := range referrers {
		source, err := linkBetween(ctx, c, from, target)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	return sources, nil
}

// linkBetween describes the link from one URL to another: of several, the kind that the crawl took.
func linkBetween(ctx context.Context, c *analyze.Crawl, from page.ID, to *store.Row) (Source, error) {
	row, err := c.File.Row(ctx, from)
	if err != nil {
		return Source{}, err
	}
	links, err := c.Links.Between(ctx, from, to.ID)
	if err != nil {
		return Source{}, err
	}
	if len(links) == 0 {
		return Source{URL: row.URL}, nil
	}
	merit := func(l page.Link) (points int) {
		for _, good := range []bool{l.Type == to.Via, l.Follow(), l.Anchor != ""} {
			if points *= 2; good {
				points++
			}
		}
		return points
	}
	l := slices.MaxFunc(links, func(a, b page.Link) int { return merit(a) - merit(b) })
	return Source{URL: row.URL, Type: l.Type.String(), Anchor: l.Anchor, Position: l.Position.String(), Follow: l.Follow()}, nil
}
