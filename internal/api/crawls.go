package api

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

type previousInput struct {
	Previous string `json:"previous" doc:"The id of the crawl to compare with, or empty for none."`
}

func (s *server) crawlRoutes() {
	handle(s, "GET /crawls", "listCrawls", 0, "List the crawls, newest first.",
		func(ctx context.Context, _ *struct{}) (*workspace.Listing, error) { return s.crawls.List(ctx) })
	handle(s, "GET /crawls/{crawl}", "getCrawl", 0, "Get a crawl with its headline figures.",
		func(ctx context.Context, in *CrawlPath) (*projects.Crawl, error) { return s.m.Crawl(ctx, in.Crawl) })
	handle(s, "PATCH /crawls/{crawl}", "setComparison", 0, "Choose the crawl that this one is compared with.",
		func(ctx context.Context, in *struct {
			CrawlPath
			Body previousInput
		}) (*projects.Crawl, error) {
			if err := s.m.SetPrevious(ctx, in.Crawl, in.Body.Previous); err != nil {
				return nil, located("body", err, "previous")
			}
			return s.m.Crawl(ctx, in.Crawl)
		})
	handleEmpty(s, "DELETE /crawls/{crawl}", "deleteCrawl", "Delete a crawl.",
		func(ctx context.Context, in *CrawlPath) error { return s.m.DeleteCrawl(ctx, in.Crawl) })
	handle(s, "GET /crawls/{crawl}/settings", "getCrawlSettings", 0, "Get the settings that a crawl was made with.",
		func(ctx context.Context, in *CrawlPath) (*projects.Settings, error) {
			return pointer(s.m.CrawlSettings(ctx, in.Crawl))
		})
}
