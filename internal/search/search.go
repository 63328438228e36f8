package search

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/search/query"
	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// SnippetWidth is the length of a snippet in characters: about two lines of a result.
const SnippetWidth = 180

// Search answers a request. It fails only when the context ends, or the index is closed or damaged.
func (x *Index) Search(ctx context.Context, r Request) (answer *Answer, err error) {
	err = x.with(ctx, func(db *database) error {
		m := &matcher{db: db, pages: x.info.Pages}
		for _, language := range x.info.Languages {
			m.languages = append(m.languages, words.Language(language))
		}
		answer, err = x.answer(ctx, m, r)
		return err
	})
	return answer, x.explain(err)
}

func (x *Index) answer(ctx context.Context, m *matcher, r Request) (*Answer, error) {
	q := query.Parse(r.Text, r.Prefix)
	all, err := m.match(ctx, q)
	if err != nil {
		return nil, err
	}
	found := x.inGroup(all, r.Group)
	a := &Answer{Total: len(found), Results: []Result{}, Completions: []string{}, Groups: []GroupCount{}}
	for _, g := range x.info.Groups {
		if count := len(all.between(g.First, g.First+g.Count)); count > 0 {
			a.Groups = append(a.Groups, GroupCount{g.Name, count})
		}
	}
	offset, limit := min(max(r.Offset, 0), len(found)), min(cmp.Or(max(r.Limit, 0), DefaultLimit), MaxLimit)
	highlighter, err := m.highlighter(ctx, q)
	if err != nil {
		return nil, err
	}
	for _, one := range found.best(offset + limit)[offset:] {
		err := m.db.each(ctx, selectDocuments+" WHERE number = ?", func(rows *sql.Rows) error {
			d, err := x.scanDocument(rows)
			a.Results = append(a.Results, resultOf(d, highlighter))
			return err
		}, one.document)
		if err != nil {
			return nil, err
		}
	}
	if r.Prefix && len(found) > 0 {
		a.Completions, err = m.complete(ctx, q, found)
	}
	if err == nil && len(all) <= StrayPages {
		a.Suggestion, err = x.suggest(ctx, m, q, r, len(all))
	}
	if err != nil {
		return nil, err
	}
	return a, nil
}

func (x *Index) inGroup(all hits, name string) hits {
	if name == "" {
		return all
	}
	at := slices.IndexFunc(x.info.Groups, func(g Group) bool { return g.Name == name })
	if at < 0 {
		return nil
	}
	g := x.info.Groups[at]
	return all.between(g.First, g.First+g.Count)
}

// resultOf shows the description in place of the text when only that has a match, or neither has.
func resultOf(d Document, h *query.Highlighter) Result {
	language := words.Language(d.Lang)
	r := Result{URL: d.URL, Title: d.Title, Group: d.Group, TitleMarks: append([]Mark{}, h.Marks(d.Title, language)...)}
	if d.SnippetWidth == 0 {
		r.SnippetMarks = []Mark{}
		return r
	}
	snippet, marks := h.Snippet(d.Body(), language, d.SnippetWidth)
	if len(marks) == 0 && d.Description != "" {
		snippet, marks = h.Snippet(d.Description, language, d.SnippetWidth)
	}
	r.Snippet, r.SnippetMarks = snippet, append([]Mark{}, marks...)
	return r
}
