package searching

import (
	"cmp"
	"strconv"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/highlight"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

const perPage = 20

// found is a page of results.
type found struct {
	Total, From, To int
	Results         []result
	// Suggestion is a better spelling, and the others are addresses. Each may be empty.
	Suggestion, Suggested, Previous, Next string
	// Groups begin with the choice of all. There are none where there is nothing to choose.
	Groups      []choice
	OtherGroups int
}

type result struct {
	URL            weburl.URL
	Group          string
	Title, Snippet []highlight.Piece
}

type choice struct {
	Name, Href string
	Count      int
	Current    bool
}

func (v *view) address(text, group string, page int) string {
	query := []string{"q", text}
	if group != "" && v.Only == "" {
		query = append(query, "group", group)
	}
	if page > 1 {
		query = append(query, "page", strconv.Itoa(page))
	}
	return v.To("/search", query...)
}

func (v *view) describe(a *search.Answer, page int) *found {
	before := (page - 1) * perPage
	f := &found{Total: a.Total, From: before + 1, To: before + len(a.Results), Suggestion: a.Suggestion, Suggested: v.address(a.Suggestion, v.Group, 1)}
	for _, r := range a.Results {
		u := weburl.URL(r.URL)
		f.Results = append(f.Results, result{u, r.Group, highlight.Pieces(cmp.Or(r.Title, u.Display()), r.TitleMarks), highlight.Pieces(r.Snippet, r.SnippetMarks)})
	}
	if page > 1 {
		f.Previous = v.address(v.Query, v.Group, min(page-1, (a.Total+perPage-1)/perPage))
	}
	if f.To < a.Total {
		f.Next = v.address(v.Query, v.Group, page+1)
	}
	if v.Only != "" || len(a.Groups) == 0 {
		return f
	}
	f.Groups = []choice{{Name: "All", Href: v.address(v.Query, "", 1), Current: v.Group == ""}}
	for _, g := range a.Groups {
		f.Groups[0].Count += g.Count
	}
	leading, others := workspace.LeadingGroups(a.Groups, v.Group)
	f.OtherGroups = others
	for _, g := range leading {
		f.Groups = append(f.Groups, choice{g.Name, v.address(v.Query, g.Name, 1), g.Count, g.Name == v.Group})
	}
	return f
}
