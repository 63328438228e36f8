package api

import (
	"context"
	"io"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/static"
)

type searchQuery struct {
	CrawlPath
	Text   string `query:"q" required:"true" doc:"The words. Quotes ask for a phrase, and -word leaves out the pages that have it."`
	Only   string `query:"only" doc:"Search only the URL group with this name."`
	Limit  int    `query:"limit" default:"10" minimum:"1" maximum:"100" doc:"The most results to return."`
	Offset int    `query:"offset" minimum:"0" doc:"How many results to pass over."`
	Prefix bool   `query:"prefix" doc:"Take the last word for unfinished."`
}

type searchExport struct {
	CrawlPath
	Base    string `query:"base_url" doc:"The URL or path that results lead to, in place of the folder where the crawl began."`
	Offline bool   `query:"offline" doc:"Lead results to the files of a copy of the site on a disk."`
}

func (s *server) searchRoutes() {
	handle(s, "GET /crawls/{crawl}/search", "searchPages", 0, "Search the text of the crawl's indexable pages. The first search waits for the index to be built.",
		func(ctx context.Context, in *searchQuery) (*search.Answer, error) {
			answer, _, err := s.m.Search(ctx, in.Crawl, search.Request{Text: in.Text, Group: in.Only, Limit: in.Limit, Offset: in.Offset, Prefix: in.Prefix})
			return answer, located("query", err)
		})
	handleFile(s, "GET /crawls/{crawl}/search/download", "downloadSearch", "Download a search box that needs no server, as a zip.", []string{zipType},
		func(ctx context.Context, in *searchExport, begin beginFile) error {
			o := static.Options{Base: in.Base, Offline: in.Offline}
			return located("query", s.m.WriteSearch(ctx, in.Crawl, o, func(name string) io.Writer { return begin(name, zipType) }))
		})
}
