package assistant

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// indexPatience is below the minute after which clients give a call up.
const indexPatience = 50 * time.Second

type searchInput struct {
	Crawl  string `json:"crawl" jsonschema:"The crawl's id."`
	Query  string `json:"query" jsonschema:"Words that a page must all have. Quotes ask for a phrase, and -word leaves out the pages that have it."`
	Only   string `json:"only,omitempty" jsonschema:"Search only the URL group with this name."`
	Limit  int    `json:"limit,omitempty" jsonschema:"The most results to list: 10, or up to 50."`
	Offset int    `json:"offset,omitempty" jsonschema:"How many results to pass over."`
}

// searched is an answer without what only a search box needs.
type searched struct {
	Total       int                 `json:"total"`
	Results     []hit               `json:"results"`
	Suggestion  string              `json:"suggestion,omitempty"`
	Groups      []search.GroupCount `json:"groups,omitempty"`
	OtherGroups int                 `json:"other_groups,omitempty"`
}

type hit struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Snippet string `json:"snippet"`
}

func (s *server) searchTools() {
	add(s, reading("search_pages", "Search a crawl's text", "Find the indexable pages that are about some words, the best first, each with a snippet. "+
		"It searches main text, titles, headings and link texts, with stemming."), s.search)
}

func (s *server) search(ctx context.Context, in searchInput) (*searched, error) {
	switch state, err := s.m.PrepareSearch(ctx, in.Crawl, indexPatience); {
	case errors.Is(err, projects.ErrNotFound):
		return nil, fmt.Errorf("%w; list_crawls has the ids", err)
	case err != nil:
		return nil, err
	case !state.Ready:
		return nil, fmt.Errorf("the index is being built, with %d of %d pages done; ask again", state.Done, state.Total)
	}
	answer, _, err := s.m.Search(ctx, in.Crawl, search.Request{Text: in.Query, Group: in.Only, Limit: within(in.Limit, search.DefaultLimit, 50), Offset: max(in.Offset, 0)})
	if err != nil {
		return nil, err
	}
	found := &searched{Total: answer.Total, Results: []hit{}, Suggestion: answer.Suggestion}
	found.Groups, found.OtherGroups = workspace.LeadingGroups(answer.Groups, in.Only)
	for _, r := range answer.Results {
		found.Results = append(found.Results, hit{r.URL, r.Title, r.Snippet})
	}
	return found, nil
}
